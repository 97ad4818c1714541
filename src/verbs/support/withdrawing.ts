import { Refusal } from '../../format/refusal.js';
import { withArticle } from '../../format/vocabulary.js';
import { findTrial } from '../../reasoning/lookup.js';
import { NONE } from '../../reasoning/store/store.js';
import { nameMadeBy } from '../../reasoning/withdrawal.js';
import type { Writing } from './writing.js';

export interface Withdrawable {
  name: string;
  id: string;
  /** Whether it is withdrawn by hand. */
  withdrawn: boolean;
}

/** The finding, attempt or trial that was named. */
export function withdrawable(writing: Writing, typed: string, verb: 'withdraw' | 'restore'): Withdrawable {
  const { tree, session } = writing;
  const { moves, trials } = tree;
  const trial = session.findMove(tree, typed) === NONE ? findTrial(tree, typed) : NONE;
  const move = trial === NONE ? writing.move(typed) : NONE;
  const kind = move === NONE ? 'trial' : tree.kindOf(move);
  if (verb === 'withdraw' && !['finding', 'attempt', 'trial'].includes(kind)) {
    throw new Refusal(
      'wrong-pairing',
      `${typed} is ${withArticle(kind)}, and only a finding, an attempt or a trial is withdrawn`,
      'To drop a line, use: git somatize decide abandon',
    );
  }
  const [table, row] = move === NONE ? [trials, trial] : [moves, move];
  const made = table.event.at(row);
  return { name: nameMadeBy(tree, made), id: tree.log.hashOf(made), withdrawn: table.withdrawal.at(row) !== NONE };
}
