import type { Point } from './geometry.js';
import type { Ink } from './model.js';

const BLANK = 0x2800;
/** The bit of each dot in a braille cell, by row and then column. */
const DOTS = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];

/** A grid of terminal cells, each two dots wide and four high. */
export class Braille {
  private readonly dots: Uint8Array;
  private readonly inks: (Ink | undefined)[] = [];

  constructor(
    readonly columns: number,
    readonly rows: number,
  ) {
    this.dots = new Uint8Array(columns * rows);
  }

  stroke(points: Point[], ink: Ink): void {
    for (const [index, [x, y]] of points.entries()) {
      const [fromX, fromY] = points[index - 1] ?? [x, y];
      const steps = Math.max(1, Math.ceil(Math.max(Math.abs(x - fromX), Math.abs(y - fromY))));
      for (let step = 1; step <= steps; step++) {
        this.dot(
          Math.round(fromX + ((x - fromX) * step) / steps),
          Math.round(fromY + ((y - fromY) * step) / steps),
          ink,
        );
      }
    }
  }

  cell(column: number, row: number): { text: string; ink?: Ink } {
    const index = row * this.columns + column;
    return this.dots[index]
      ? { text: String.fromCharCode(BLANK + this.dots[index]), ink: this.inks[index] }
      : { text: ' ' };
  }

  private dot(x: number, y: number, ink: Ink): void {
    const index = (y >> 2) * this.columns + (x >> 1);
    // A cell has one colour, so faint dots left beside a strong line would read as part of it.
    if (this.inks[index]?.faint && !ink.faint) this.dots[index] = 0;
    this.dots[index]! |= DOTS[(y & 3) * 2 + (x & 1)]!;
    this.inks[index] = ink;
  }
}
