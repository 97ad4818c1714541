import { shortId } from '../format/text.js';
import { CHECKS, TRIAL_STATES } from '../format/vocabulary.js';
import { follows } from './causality.js';
import { citationsOfTrials, stateOf, trialId } from './citing.js';
import { decisionsNear, rootsOf, rulingOn } from './courses.js';
import { derived, type Investigation } from './investigation.js';
import { reviewStates } from './reviews.js';
import { edgesOn, hasStanding, spokenOfBy } from './standing.js';
import { NONE } from './store/store.js';
import { DECISION, FINDING, LINK, type Move, type Trial } from './tables.js';
import { replacements, trialCause, withdrawals } from './withdrawal.js';

/** Withdrawn, contested, or imported as failed. Superseded is not fallen. */
export const fallenIn = derived((tree): Set<Move> => {
  const contested = [...reviewStates(tree)].flatMap(([move, state]) => (state === 'contested' ? move : []));
  return new Set([...withdrawals(tree).keys(), ...contested, ...tree.moves.failed.rowsWith(1)]);
});

export const isFallen = (tree: Investigation, move: Move): boolean => fallenIn(tree).has(move);

/** What has fallen, and what that spoke to. Only what rests on one of these can be shaken. */
const unsteady = derived((tree): Move[] => [...new Set([...fallenIn(tree), ...spokenOfBy(tree, fallenIn(tree))])]);

/** The links by which something requires or is based on one of the moves, in that order and then as first written. */
function restingOn({ moves, links }: Investigation, bases: Move[]): number[] {
  const resting = [];
  for (const move of bases) {
    for (let link = moves.lastLinkTo.at(move); link !== NONE; link = links.earlierTo.at(link)) {
      if (links.live.at(link) === LINK.requires || links.live.at(link) === LINK['based-on']) resting.push(link);
    }
  }
  return resting.sort((a, b) => links.live.at(a) - links.live.at(b) || a - b);
}

const BROKEN = ['failed', 'interrupted'] as const;

export const trialBroke = (tree: Investigation, trial: Trial): boolean =>
  BROKEN.some((state) => state === stateOf(tree, trial));

function brokenTrials(tree: Investigation): Trial[] {
  const { trials, orphans } = tree;
  const states = orphans.size > 0 ? ([...BROKEN, 'running'] as const) : BROKEN;
  return states
    .flatMap((state) => trials.state.rowsWith(TRIAL_STATES.indexOf(state)))
    .filter((trial) => trialBroke(tree, trial));
}

/** The checked findings that quote the trials of other attempts. */
const quotingOthers = derived(
  ({ moves, trials }): Move[] => {
    const checked = trials.length > 0 ? moves.check.rowsWith(CHECKS.indexOf('checked')) : [];
    const compares = checked.length > 0 ? moves.compares.data : [];
    return checked.filter((move) => compares[move] !== NONE);
  },
  ['move', 'reword'],
);

/** A long chain of fallen moves would otherwise make these lists quadratic. */
const MOST_CAUSES = 10;

/** The findings that had spoken to a question or a hypothesis by the time of an event. */
const spokeBefore = (tree: Investigation, move: Move, event: number): Move[] =>
  edgesOn(tree, move)
    .filter((link) => tree.links.event.at(link) < event)
    .map((link) => tree.links.from.at(link));

/** For each move at risk, what has fallen upstream of it: names of moves, and trials that broke. */
export const risks = derived((tree): Map<Move, string[]> => {
  const { links, citations, moves } = tree;
  const atRisk = new Map<Move, string[]>();
  const pending: [Move, string][] = [];
  const fallen = fallenIn(tree);
  for (const link of restingOn(tree, unsteady(tree))) {
    const [from, to] = [links.from.at(link), links.to.at(link)];
    if (fallen.has(to)) pending.push([from, tree.nameOf(to)]);
    if (!hasStanding(tree, to)) continue;
    for (const finding of spokeBefore(tree, to, links.said.at(link))) {
      if (fallen.has(finding)) pending.push([from, tree.nameOf(finding)]);
    }
  }
  for (const row of citationsOfTrials(tree, brokenTrials(tree))) {
    const [move, trial] = [citations.move.at(row), citations.target.at(row)];
    if (moves.kind.at(move) === FINDING) pending.push([move, `trial ${shortId(trialId(tree, trial))}`]);
  }
  for (const move of quotingOthers(tree)) {
    const lost = tree.lists.items(moves.compares.at(move)).filter((trial) => trialCause(tree, trial) !== NONE);
    for (const trial of lost) pending.push([move, tree.nameOf(tree.trials.attempt.at(trial))]);
  }
  for (const [move, fell] of pending) {
    const causes = atRisk.get(move) ?? [];
    if (causes.length === MOST_CAUSES || causes.includes(fell)) continue;
    atRisk.set(move, [...causes, fell]);
    for (const verb of ['requires', 'based-on'] as const) {
      for (const above of tree.sourcesOf(move, verb)) pending.push([above, fell]);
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
    replaced.has(basis) || (reworded(basis) && !follows(tree, links.said.at(link), moves.version.at(basis)));
  return tree
    .linksFrom(decision)
    .filter((link) => links.live.at(link) === LINK['based-on'] && changed(link, links.to.at(link)))
    .map((link) => links.to.at(link));
}

/** A decision that names no basis is taken to rest on what it hangs under and is about, as those stood then. */
function impliedFalls(tree: Investigation, decision: Move): string[] {
  const causes = withdrawals(tree);
  const made = tree.moves.version.at(decision);
  if (causes.size === 0 || tree.targetsOf(decision, 'based-on').length > 0) return [];
  const near = [...tree.targetsOf(decision, 'under'), ...tree.scopeOf(decision)];
  const basis = near.flatMap((move) => (hasStanding(tree, move) ? spokeBefore(tree, move, made) : [move]));
  return tree.namesOf([...new Set(basis.filter((move) => (causes.get(move) ?? NONE) > made))].slice(0, MOST_CAUSES));
}

/** What has fallen of all that a decision rested on. */
export const fallenBasisOf = (tree: Investigation, decision: Move): string[] =>
  risks(tree).get(decision) ?? impliedFalls(tree, decision);

/** Each decision whose basis fell, with what fell. */
export const shakenDecisions = derived((tree): Map<Move, string[]> => {
  const atRisk = [...risks(tree).keys()].filter((move) => tree.moves.kind.at(move) === DECISION);
  const suspects = new Set([...atRisk, ...decisionsNear(tree, unsteady(tree))]);
  return new Map(
    [...suspects]
      .sort((a, b) => a - b)
      .map((decision) => [decision, fallenBasisOf(tree, decision)] as const)
      .filter(([, fell]) => fell.length > 0),
  );
});

/** Whether the decision still rules something that it is about. */
export const isInForce = (tree: Investigation, decision: Move): boolean =>
  rootsOf(tree, decision).some((root) => rulingOn(tree, root) === decision);
