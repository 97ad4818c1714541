/**
 * Gives a function for a working array of at least some length, which is the same array each time where it can be. A new
 * one costs a page fault wherever it is touched, and that is more than a short walk does.
 */
export function reusable(): (length: number) => Int32Array {
  let cells = new Int32Array(0);
  return (length) => (cells.length < length ? (cells = new Int32Array(2 * length)) : cells);
}

const marks = reusable();

/** Zeros to mark moves in. The next call overwrites them. */
export const blankMarks = (count: number): Int32Array => marks(count).fill(0, 0, count);
