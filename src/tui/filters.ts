import { agendaOf } from '../reasoning/agenda.js';
import { derived, type Investigation } from '../reasoning/investigation.js';
import { leasesAt } from '../reasoning/leases.js';
import { isPerson } from '../reasoning/policy.js';
import { allMoves } from '../reasoning/rows.js';
import type { Move } from '../reasoning/tables.js';

export const FILTERS = {
  All: 'the whole outline',
  Open: 'questions and hypotheses that nothing has settled',
  Disputed: 'disputed hypotheses, and what a review contests',
  'At risk': 'what rests on something that fell or changed',
  Mine: 'what you wrote or have taken',
};

export type Filter = keyof typeof FILTERS;

export const FILTER_NAMES = Object.keys(FILTERS) as Filter[];

const together = (...lists: Move[][]): Move[] => [...new Set(Int32Array.from(lists.flat()).sort())];

/** The lists of `status`, under the filter that shows each. */
export const needingAttention = derived((tree): Partial<Record<Filter, Move[]>> => {
  const agenda = agendaOf(tree);
  return {
    Open: together(agenda.open_questions, agenda.open_hypotheses),
    Disputed: together(agenda.disputed, agenda.contested),
    'At risk': together(agenda.at_risk, agenda.basis_fell, agenda.basis_changed),
  };
});

export function movesBy(tree: Investigation, author: string | undefined, now: number): Move[] {
  if (author === undefined) return [];
  const isAuthor = isPerson(author);
  const taken = new Set(leasesAt(tree, now).flatMap(({ who, move }) => (isAuthor(who) ? [move] : [])));
  return allMoves(tree).filter((move) => isAuthor(tree.authorOf(move)) || taken.has(move));
}
