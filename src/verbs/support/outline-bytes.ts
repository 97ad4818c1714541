import type { OutlineRow, OutlineRows } from '../../drawing/outline-rows.js';

/** Deeper rows give their depth instead, or a long chain's outline would be quadratic. */
const MOST_INDENTED = 24;
const [PIECE, USUAL_LINE] = [1 << 16, 160];

/**
 * The outline's lines, indented. They are made in the order of the moves, which reads the tables in sequence, and held
 * as bytes: 100,000 strings cost more to collect than to make.
 */
export function outlineBytes(rows: OutlineRows, lineOf: (row: OutlineRow) => string): Iterable<Buffer> {
  const [starts, ends] = [new Float64Array(rows.length), new Float64Array(rows.length)];
  const order = rows.byMove();
  let bytes = Buffer.allocUnsafe(rows.length * USUAL_LINE);
  let size = 0;
  let longest = 0;
  for (let at = 0; at < order.length; at++) {
    const row = rows.at(order[at]!);
    const line = row.depth > MOST_INDENTED ? `[${row.depth}] ${lineOf(row)}\n` : `${lineOf(row)}\n`;
    // A UTF-16 unit takes three bytes at most.
    longest = Math.max(longest, 3 * line.length);
    if (size + longest > bytes.length) bytes = Buffer.concat([bytes.subarray(0, size)], 2 * (size + longest));
    starts[order[at]!] = size;
    ends[order[at]!] = size += bytes.write(line, size);
  }
  const room = PIECE + 2 * MOST_INDENTED + longest;
  // Each piece is put together behind the lines, where copying needs no second buffer.
  if (size + room > bytes.length) bytes = Buffer.concat([bytes.subarray(0, size)], size + room);

  function fill(first: number): [next: number, end: number] {
    bytes.fill(' ', size, size + PIECE + 2 * MOST_INDENTED);
    let [index, end] = [first, size];
    for (; index < rows.length && end < size + PIECE; index++) {
      end += 2 * Math.min(rows.depthAt(index), MOST_INDENTED);
      bytes.copyWithin(end, starts[index]!, ends[index]);
      end += ends[index]! - starts[index]!;
    }
    return [index, end];
  }

  return (function* () {
    for (let [index, end] = [0, 0]; index < rows.length;) {
      [index, end] = fill(index);
      yield bytes.subarray(size, end);
    }
  })();
}
