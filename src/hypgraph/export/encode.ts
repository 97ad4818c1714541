import { LIMITS } from '../../format/limits.js';
import { harmlessJson } from '../../format/text.js';
import { bundleTooLarge } from '../writer.js';

const ROWS_AT_ONCE = 500;

/** One row a line, so that two exports can be compared. As one string, a large bundle would be in memory thrice. */
export function encoded(heading: object, lists: Record<string, object[]>): Buffer {
  const chunks: Buffer[] = [];
  let size = 0;
  const write = (text: string) => {
    chunks.push(Buffer.from(text));
    if ((size += chunks.at(-1)!.length) > LIMITS.input) throw bundleTooLarge();
  };
  write(harmlessJson(heading).slice(0, -1));
  for (const [name, rows] of Object.entries(lists)) {
    write(`,\n"${name}":[`);
    for (let from = 0; from < rows.length; from += ROWS_AT_ONCE) {
      const lines = rows.slice(from, from + ROWS_AT_ONCE).map(harmlessJson);
      write(`${from > 0 ? ',' : ''}\n${lines.join(',\n')}`);
    }
    write(']');
  }
  write('}\n');
  return Buffer.concat(chunks, size);
}
