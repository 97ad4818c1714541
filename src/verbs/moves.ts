import { outline } from '../drawing/outline.js';
import type { OutlineRow, OutlineRows } from '../drawing/outline-rows.js';
import { indentOf, NO_MOVES, rowWriter } from '../drawing/words.js';
import { readBack } from '../reasoning/rows.js';
import { settleAll } from '../reasoning/standing.js';
import { asOf } from '../reasoning/views.js';
import { flag, moveArgument, text } from './support/fields.js';
import type { Session } from './support/session.js';
import { defineVerb } from './support/verb.js';

/**
 * The lines are made in the order of the moves and then put in place, since that reads the tables in sequence. They are
 * held as bytes: 100,000 strings cost more to collect than to make.
 */
function bytesOf(rows: OutlineRows, lineOf: (row: OutlineRow) => string): Uint8Array {
  const [starts, ends] = [new Float64Array(rows.length), new Float64Array(rows.length)];
  let [bytes, size] = [Buffer.allocUnsafe(rows.length * 340), 0];
  for (const index of rows.byMove()) {
    const line = lineOf(rows.at(index));
    // A character takes three bytes at most, and the second half of the buffer is for the result.
    const needed = 2 * (size + 3 * line.length);
    if (needed > bytes.length) bytes = Buffer.concat([bytes.subarray(0, size)], 2 * needed);
    starts[index] = size;
    ends[index] = size += bytes.write(line, size);
  }
  for (let index = 0, at = size; index < rows.length; at += ends[index]! - starts[index++]!) {
    bytes.copyWithin(at, starts[index]!, ends[index]);
  }
  return bytes.subarray(size, 2 * size);
}

async function asked(session: Session, { name, at }: { name: string | undefined; at: string | undefined }) {
  const now = await session.read();
  const tree = at === undefined ? now : asOf(now, at.trim());
  return { tree, from: name === undefined ? undefined : session.move(tree, name) };
}

export default defineVerb({
  summary: 'Read the reasoning as an outline',
  details:
    'Abandoned lines come folded, with how many moves they hide and why. --json gives everything, whatever is folded.',
  examples: ['moves', 'moves why-recall --all-lines', 'moves --at 2026-03-31'],
  input: {
    name: moveArgument('show only this move and what is beneath it'),
    allLines: flag('unfold the abandoned lines'),
    at: text('as it was on a date, or when an event was the head', { value: 'DATE|HASH' }),
  },
  journalOnly: true,
  run: async (session, input) => readBack((await asked(session, input)).tree, session.treeName, session.now()),
  async print(session, input, paint) {
    const { tree, from } = await asked(session, input);
    if (tree.moves.length === 0) return input.at === undefined ? NO_MOVES : 'There were no moves then.';
    if (from === undefined) settleAll(tree);
    const write = rowWriter(tree, session.now(), paint);
    const rows = outline(tree, { from, folds: () => !input.allLines });
    return bytesOf(rows, (row) => `${indentOf(row.depth)}${write(row)}\n`);
  },
});
