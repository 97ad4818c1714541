import { shortId } from '../format/text.js';
import { TRIAL_STATES } from '../format/vocabulary.js';
import { follows } from './causality.js';
import { TRIAL, trialId } from './citing.js';
import { decisionsOf, rootsOf, rulings } from './courses.js';
import { derived, type Investigation } from './investigation.js';
import { reviewStateOf, reviewStates } from './reviews.js';
import { edgesOn } from './standing.js';
import { NONE } from './store/store.js';
import { FINDING, HYPOTHESIS, LINK, type Move, QUESTION, type Trial } from './tables.js';
import { replacements, withdrawals } from './withdrawal.js';

/** Withdrawn or contested. Superseded is not fallen. */
export const isFallen = (tree: Investigation, move: Move): boolean =>
  withdrawals(tree).cause[move] !== NONE || reviewStateOf(tree, move) === 'contested';

export const trialBroke = ({ trials }: Investigation, trial: Trial): boolean =>
  ['failed', 'interrupted'].includes(TRIAL_STATES[trials.state.at(trial)]!);

/** A long chain of fallen moves would otherwise make these lists quadratic. */
const MOST_CAUSES = 10;

/** The findings that had spoken to a question or a hypothesis by the time of an event. */
const spokeBefore = (tree: Investigation, move: Move, event: number): Move[] =>
  edgesOn(tree, move)
    .filter((link) => tree.links.event.at(link) < event)
    .map((link) => tree.links.from.at(link));

const isSpokenOf = ({ moves }: Investigation, move: Move): boolean =>
  moves.kind.at(move) === QUESTION || moves.kind.at(move) === HYPOTHESIS;

/** For each move at risk, what has fallen upstream of it: names of moves, and trials that broke. */
export const risks = derived((tree): Map<Move, string[]> => {
  const { links, citations, moves } = tree;
  const { cause } = withdrawals(tree);
  const atRisk = new Map<Move, string[]>();
  const pending: [Move, string][] = [];
  const rest = [LINK.requires, LINK['based-on']].flatMap((verb) => links.where(links.live, verb));
  const anyFell = rest.length > 0 && (reviewStates(tree).size > 0 || cause.some((event) => event !== NONE));
  for (const link of anyFell ? rest : []) {
    const [from, to] = [links.from.at(link), links.to.at(link)];
    if (isFallen(tree, to)) pending.push([from, tree.nameOf(to)]);
    if (!isSpokenOf(tree, to)) continue;
    for (const finding of spokeBefore(tree, to, links.said.at(link))) {
      if (isFallen(tree, finding)) pending.push([from, tree.nameOf(finding)]);
    }
  }
  for (const row of citations.where(citations.what, TRIAL)) {
    const [move, trial] = [citations.move.at(row), citations.target.at(row)];
    if (moves.kind.at(move) !== FINDING || !trialBroke(tree, trial)) continue;
    pending.push([move, `trial ${shortId(trialId(tree, trial))}`]);
  }
  for (const [move, fell] of pending) {
    const causes = atRisk.get(move) ?? [];
    if (causes.length === MOST_CAUSES || causes.includes(fell)) continue;
    atRisk.set(move, [...causes, fell]);
    for (const verb of ['requires', 'based-on'] as const) {
      for (const resting of tree.sourcesOf(move, verb)) pending.push([resting, fell]);
    }
  }
  return atRisk;
});

/** What a decision is based on that has been reworded or replaced since. */
export function changedBasis(tree: Investigation, decision: Move): Move[] {
  const { links, moves } = tree;
  const replaced = replacements(tree);
  const reworded = (basis: Move) => moves.version.at(basis) !== moves.event.at(basis);
  const changed = (link: number, basis: Move) =>
    replaced[basis] !== NONE || (reworded(basis) && !follows(tree, links.said.at(link), moves.version.at(basis)));
  return tree
    .linksFrom(decision)
    .filter((link) => links.live.at(link) === LINK['based-on'] && changed(link, links.to.at(link)))
    .map((link) => links.to.at(link));
}

/** A decision that names no basis is taken to rest on what it hangs under and is about, as those stood then. */
function impliedFalls(tree: Investigation, decision: Move): string[] {
  if (tree.targetsOf(decision, 'based-on').length > 0) return [];
  const { cause } = withdrawals(tree);
  const made = tree.moves.version.at(decision);
  const near = [...tree.targetsOf(decision, 'under'), ...tree.scopeOf(decision)];
  const basis = near.flatMap((move) => (isSpokenOf(tree, move) ? spokeBefore(tree, move, made) : [move]));
  return tree.namesOf([...new Set(basis.filter((move) => cause[move]! > made))].slice(0, MOST_CAUSES));
}

/** Each decision whose basis fell, with what fell. */
export const shakenDecisions = derived((tree): Map<Move, string[]> => {
  const atRisk = risks(tree);
  const lastFall = withdrawals(tree).cause.reduce((a, b) => Math.max(a, b), NONE);
  const shaken = new Map<Move, string[]>();
  for (const decision of decisionsOf(tree)) {
    const fell =
      atRisk.get(decision) ?? (lastFall > tree.moves.version.at(decision) ? impliedFalls(tree, decision) : []);
    if (fell.length > 0) shaken.set(decision, fell);
  }
  return shaken;
});

/** Whether the decision still rules something that it is about. */
export const isInForce = (tree: Investigation, decision: Move): boolean =>
  rootsOf(tree, decision).some((root) => rulings(tree)[root] === decision);
