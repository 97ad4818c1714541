import { agendaOf } from '../reasoning/agenda.js';
import { foldRoots, prunedMoves } from '../reasoning/courses.js';
import type { Investigation } from '../reasoning/investigation.js';
import { allMoves } from '../reasoning/rows.js';
import { coverOf, placement } from '../reasoning/shape.js';
import { edgesOn, speakers, type Standing, standingOf } from '../reasoning/standing.js';
import type { Move } from '../reasoning/tables.js';
import type { View } from './account.js';

export const HEADINGS = {
  worked: 'What worked',
  failed: 'What did not',
  depends: 'What depends',
  disputed: 'What is disputed',
  open: 'What is open',
  void: 'What no longer counts',
};
export type Outcome = keyof typeof HEADINGS;

const OUTCOME_OF: Record<Standing, Outcome> = {
  answered: 'worked',
  validated: 'worked',
  'partly-validated': 'worked',
  refuted: 'failed',
  'partly-refuted': 'failed',
  depends: 'depends',
  disputed: 'disputed',
  open: 'open',
  partly: 'open',
};

export const movesIn = (tree: Investigation, { from }: Pick<View, 'from'>): Move[] =>
  from === undefined ? allMoves(tree) : coverOf(placement(tree), [from]);

export interface Reason {
  move: Move;
  /** Its course, or what it says. */
  word: string;
}

/** Why a move came out as it did: the decision that folds it, then the weightiest finding that counts for each verb. */
export function reasonsFor(tree: Investigation, move: Move): Reason[] {
  const { from, partly } = tree.links;
  const [counts, decision] = [speakers(tree), foldRoots(tree).get(move)];
  const reasons = new Map<string, Reason>();
  for (const link of edgesOn(tree, move).sort((a, b) => partly.at(a) - partly.at(b))) {
    const verb = tree.verbOf(link);
    if (reasons.has(verb) || !counts(from.at(link))) continue;
    reasons.set(verb, { move: from.at(link), word: partly.at(link) === 1 ? `partly ${verb}` : verb });
  }
  return [...(decision === undefined ? [] : [{ move: decision, word: tree.courseOf(decision)! }]), ...reasons.values()];
}

/** The moves that tell how the investigation went, by outcome. An outcome with none is left out. */
export function overviewOf(tree: Investigation, view: View): [Outcome, Move[]][] {
  const [counts, pruned, folds] = [speakers(tree), prunedMoves(tree), foldRoots(tree)];
  const unread = new Set(agendaOf(tree).no_finding);
  const outcomeOf = (move: Move): Outcome | undefined => {
    if (!counts(move)) return 'void';
    const standing = standingOf(tree, move);
    const outcome = standing ? OUTCOME_OF[standing] : unread.has(move) ? 'open' : undefined;
    // A line that was given up is not open, and one that worked in full still did.
    if (folds.has(move) && (!outcome || outcome === 'open' || standing === 'partly-validated')) return 'failed';
    return outcome === 'open' && pruned[move] ? undefined : outcome;
  };
  const groups = new Map(Object.keys(HEADINGS).map((outcome) => [outcome as Outcome, [] as Move[]]));
  for (const move of movesIn(tree, view)) groups.get(outcomeOf(move)!)?.push(move);
  return [...groups].filter(([, moves]) => moves.length > 0);
}
