import { outline } from '../drawing/outline.js';
import { NO_MOVES, rowWriter } from '../drawing/words.js';
import { readBack } from '../reasoning/rows.js';
import { settleAll } from '../reasoning/standing.js';
import { asOf } from '../reasoning/views.js';
import { flag, moveArgument, text } from './support/fields.js';
import { outlineBytes } from './support/outline-bytes.js';
import type { Session } from './support/session.js';
import { defineVerb } from './support/verb.js';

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
    const rows = outline(tree, { from, folds: () => !input.allLines });
    return outlineBytes(rows, rowWriter(tree, session.now(), paint));
  },
});
