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
import { replacements, trialStands, withdrawals } from './withdrawal.js';

/** Withdrawn, contested, or imported as failed. Superseded is not fallen. */
export const fallenIn = derived((tree): Set<Move> => {
  const contested = [...reviewStates(tree)].flatMap(([move, state]) => (state === 'contested' ? move : []));
  return new Set([...withdrawals(tree).keys(), ...contested, ...tree.moves.failed.rowsWith(1)]);
});

export const isFallen = (tree: Investigation, move: Move): boolean => fallenIn(tree).has(move);

interface Fall {
  fallen: Set<Move>;
  /** Those, and what they spoke to. Only what rests on one of these can be shaken. */
  unsteady: Move[];
}

const fallOf = (tree: Investigation, fallen: Set<Move>): Fall => ({
  fallen,
  unsteady: [...fallen, ...spokenOfBy(tree, fallen)],
});

const wholeFall = derived((tree) => fallOf(tree, fallenIn(tree)));

/** The links by which something requires or is based on one of the moves, in that order and then as first written. */
function restingOn({ moves, links }: Investigation, bases: Move[]): number[] {
  const resting = [];
  for (const move of bases) {
    for (let link = moves.lastLinkTo.at(move); link !== NONE; link = links.earlierTo.at(link)) {
      const verb = links.live.at(link);
      if (verb === LINK.requires || verb === LINK['based-on']) resting.push(link);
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

/** For each move at risk from the fall of these moves or the loss of those trials, the names of the causes. */
function risksFrom(
  tree: Investigation,
  { fallen, unsteady }: Fall,
  broken: Trial[],
  isLost: (trial: Trial) => boolean,
) {
  const { links, citations, moves } = tree;
  const atRisk = new Map<Move, string[]>();
  const pending: [Move, string][] = [];
  for (const link of restingOn(tree, unsteady)) {
    const [from, to] = [links.from.at(link), links.to.at(link)];
    if (fallen.has(to)) pending.push([from, tree.nameOf(to)]);
    if (!hasStanding(tree, to)) continue;
    for (const finding of spokeBefore(tree, to, links.said.at(link))) {
      if (fallen.has(finding)) pending.push([from, tree.nameOf(finding)]);
    }
  }
  for (const row of citationsOfTrials(tree, broken)) {
    const [move, trial] = [citations.move.at(row), citations.target.at(row)];
    if (moves.kind.at(move) === FINDING) pending.push([move, `trial ${shortId(trialId(tree, trial))}`]);
  }
  for (const move of quotingOthers(tree)) {
    const lost = tree.lists.items(moves.compares.at(move)).filter(isLost);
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
}

/** For each move at risk, what has fallen upstream of it: names of moves, and trials that broke. */
export const risks = derived((tree) =>
  risksFrom(tree, wholeFall(tree), brokenTrials(tree), (trial) => !trialStands(tree, trial)),
);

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
function impliedFalls(tree: Investigation, decision: Move, among?: Set<Move>): string[] {
  const causes = withdrawals(tree);
  const made = tree.moves.version.at(decision);
  if (causes.size === 0 || tree.targetsOf(decision, 'based-on').length > 0) return [];
  const near = [...tree.targetsOf(decision, 'under'), ...tree.scopeOf(decision)];
  const basis = near.flatMap((move) => (hasStanding(tree, move) ? spokeBefore(tree, move, made) : [move]));
  const fell = basis.filter((move) => (causes.get(move) ?? NONE) > made && among?.has(move) !== false);
  return tree.namesOf([...new Set(fell)].slice(0, MOST_CAUSES));
}

/** What has fallen of all that a decision rested on, or of that `among` some moves and the risks that they bring. */
export const fallenBasisOf = (tree: Investigation, decision: Move, atRisk = risks(tree), among?: Set<Move>): string[] =>
  atRisk.get(decision) ?? impliedFalls(tree, decision, among);

function decisionsShaken(tree: Investigation, { fallen, unsteady }: Fall, atRisk: Map<Move, string[]>) {
  const suspects = decisionsNear(tree, unsteady);
  for (const move of atRisk.keys()) if (tree.moves.kind.at(move) === DECISION) suspects.add(move);
  const shaken = new Map<Move, string[]>();
  for (const decision of Int32Array.from(suspects).sort()) {
    const fell = fallenBasisOf(tree, decision, atRisk, fallen);
    if (fell.length > 0) shaken.set(decision, fell);
  }
  return shaken;
}

/** Each decision whose basis fell, with what fell. */
export const shakenDecisions = derived((tree) => decisionsShaken(tree, wholeFall(tree), risks(tree)));

/** `risks` and `shakenDecisions`, as far as they are owed to some of what has fallen. It costs only what that reaches. */
export function shakenBy(tree: Investigation, fallen: Set<Move>) {
  const fall = fallOf(tree, fallen);
  const isLost = (trial: Trial) => fallen.has(tree.trials.attempt.at(trial)) && !trialStands(tree, trial);
  const atRisk = fallen.size > 0 ? risksFrom(tree, fall, [], isLost) : new Map<Move, string[]>();
  return { atRisk, decisions: decisionsShaken(tree, fall, atRisk) };
}

/** Whether the decision still rules something that it is about. */
export const isInForce = (tree: Investigation, decision: Move): boolean =>
  rootsOf(tree, decision).some((root) => rulingOn(tree, root) === decision);
