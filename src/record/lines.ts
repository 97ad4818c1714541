import { readSync } from 'node:fs';
import { LIMITS } from '../format/limits.js';

const NEWLINE = 0x0a;
/** Small enough that the garbage of one block dies young. */
const BLOCK = 64 * 1024;

/** Reads a file that may still be growing, in blocks of whole lines and in constant memory. */
export class LineReader {
  private offset = 0;
  private inLongLine = false;
  private readonly buffer = Buffer.allocUnsafe(LIMITS.line);

  constructor(private readonly descriptor: number) {}

  /**
   * What was added since the last call. A last line without its newline waits for it, unless the writer has `ended`.
   * A line over the limit is cut short, so it is read as torn.
   */
  *blocks(ended: boolean): Generator<string> {
    for (;;) {
      let bytes = this.read(BLOCK);
      if (bytes.length === BLOCK && !bytes.includes(NEWLINE)) bytes = this.read(LIMITS.line);
      if (bytes.length === 0) return;
      if (this.inLongLine) {
        const end = bytes.indexOf(NEWLINE) + 1;
        this.inLongLine = end === 0;
        this.offset += end || bytes.length;
        continue;
      }
      const whole = bytes.lastIndexOf(NEWLINE) + 1;
      this.inLongLine = whole === 0 && bytes.length === LIMITS.line;
      if (whole === 0 && !ended && !this.inLongLine) return;
      this.offset += whole || bytes.length;
      yield new TextDecoder().decode(bytes.subarray(0, whole || bytes.length));
    }
  }

  private read(most: number): Buffer {
    return this.buffer.subarray(0, readSync(this.descriptor, this.buffer, 0, most, this.offset));
  }
}
