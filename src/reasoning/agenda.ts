import { ascending } from '../format/lists.js';
import { CHECKS } from '../format/vocabulary.js';
import { TRIAL } from './citing.js';
import { prunedMoves } from './courses.js';
import type { Investigation } from './investigation.js';
import { type ReviewState, reviewStates } from './reviews.js';
import { changedBasis, isInForce, risks, shakenDecisions } from './risk.js';
import { speakers, type Standing, STANDINGS, standings } from './standing.js';
import { ATTEMPT, DECISION, FINDING, HYPOTHESIS, LINK, type Move, QUESTION } from './tables.js';

/** What asks for attention, each list in the order of making. Abandoned and withdrawn moves ask for none. */
export function agendaOf(tree: Investigation) {
  const { moves, links, citations, trials } = tree;
  const [standing, pruned, counts] = [standings(tree), prunedMoves(tree), speakers(tree)];
  const isLive = (move: Move) => !pruned[move] && counts(move);
  const live = (kind: number) => moves.kind.rowsWith(kind).filter(isLive);
  const standingIn =
    (...wanted: Standing[]) =>
    (move: Move) =>
      wanted.includes(STANDINGS[standing[move]!]!);

  const hasFinding = new Uint8Array(moves.length);
  const [from, to, verb, kind] = [links.from.data, links.to.data, links.live.data, moves.kind.data];
  for (let link = 0; link < links.length; link++) {
    if (verb[link] === LINK.under && kind[from[link]!] === FINDING && counts(from[link]!)) hasFinding[to[link]!] = 1;
  }
  for (const row of citations.what.rowsWith(TRIAL)) {
    const citer = citations.move.at(row);
    if (kind[citer] === FINDING && counts(citer)) hasFinding[trials.attempt.at(citations.target.at(row))] = 1;
  }

  const hypotheses = live(HYPOTHESIS);
  const shaken = shakenDecisions(tree);
  const inForce = moves.kind.rowsWith(DECISION).filter((decision) => isInForce(tree, decision));
  const reviewedAs = (state: ReviewState) =>
    ascending(reviewStates(tree).keys()).filter((move) => reviewStates(tree).get(move) === state);
  return {
    basis_fell: inForce.filter((decision) => shaken.has(decision)),
    basis_changed: inForce.filter((decision) => !shaken.has(decision) && changedBasis(tree, decision).length > 0),
    disputed: hypotheses.filter(standingIn('disputed')),
    contested: reviewedAs('contested').filter(counts),
    needs_revalidation: reviewedAs('needs_revalidation').filter(isLive),
    at_risk: ascending(risks(tree).keys()).filter((move) => kind[move] !== DECISION && isLive(move)),
    unchecked: moves.check.rowsWith(CHECKS.indexOf('unchecked')).filter(isLive),
    open_questions: live(QUESTION).filter(standingIn('open', 'partly')),
    open_hypotheses: hypotheses.filter(standingIn('open')),
    no_finding: live(ATTEMPT).filter((attempt) => !hasFinding[attempt]),
  };
}

export type Agenda = ReturnType<typeof agendaOf>;
