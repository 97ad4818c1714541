import type { Move } from '../reasoning/tables.js';

const ROLES = ['move', 'again', 'fold'] as const;
export const [FIRST, AGAIN, FOLD] = [0, 1, 2] as const;

export interface OutlineRow {
  move: Move;
  depth: number;
  /** `again`: met before, through another parent. `fold`: the count and reason under a pruned line's root. */
  role: (typeof ROLES)[number];
}

/** Rows as integers: at 100,000, an object for each takes longer than a key in the TUI may. */
export class OutlineRows {
  length = 0;
  /** For each row its move, then its depth and role together. */
  private cells: Int32Array;

  constructor(expected = 0) {
    this.cells = new Int32Array(2 * expected);
  }

  static flat(moves: Move[]): OutlineRows {
    const rows = new OutlineRows(moves.length);
    for (const move of moves) rows.add(move, 0, FIRST);
    return rows;
  }

  add(move: Move, depth: number, role: number): void {
    const at = 2 * this.length++;
    if (at === this.cells.length) this.grow();
    this.cells[at] = move;
    this.cells[at + 1] = (depth << 2) | role;
  }

  moveAt(index: number): Move {
    return this.cells[2 * index]!;
  }

  depthAt(index: number): number {
    return this.cells[2 * index + 1]! >> 2;
  }

  roleAt(index: number): OutlineRow['role'] {
    return ROLES[this.cells[2 * index + 1]! & 3]!;
  }

  at(index: number): OutlineRow {
    return { move: this.moveAt(index), depth: this.depthAt(index), role: this.roleAt(index) };
  }

  slice(first = 0, end = this.length): OutlineRow[] {
    const rows = [];
    for (let index = first; index < Math.min(end, this.length); index++) rows.push(this.at(index));
    return rows;
  }

  /** The positions of the rows, in the order in which their moves were made. */
  byMove(): Int32Array {
    let moves = 0;
    for (let index = 0; index < this.length; index++) moves = Math.max(moves, this.moveAt(index) + 1);
    const [next, order] = [new Int32Array(moves + 1), new Int32Array(this.length)];
    for (let index = 0; index < this.length; index++) next[this.moveAt(index) + 1]!++;
    for (let move = 0; move < moves; move++) next[move + 1]! += next[move]!;
    for (let index = 0; index < this.length; index++) order[next[this.moveAt(index)]!++] = index;
    return order;
  }

  private grow(): void {
    const grown = new Int32Array(2 * this.cells.length + 64);
    grown.set(this.cells);
    this.cells = grown;
  }
}
