import { isDigest, isObjectId } from '../format/kinds.js';
import { ascending } from '../format/lists.js';
import { Refusal } from '../format/refusal.js';
import {
  CITABLE,
  type Citation,
  type MoveKind,
  TRIAL_STATES,
  type TrialState,
  withArticle,
} from '../format/vocabulary.js';
import type { Investigation } from './investigation.js';
import { enlist, listed, NONE } from './store/store.js';
import type { Move, Trial } from './tables.js';

// Positions in CITABLE.
export const [COMMIT, ARTIFACT, TRIAL, SOURCE] = [0, 1, 2, 3] as const;

export const trialWithId = ({ log, trials }: Investigation, id: string): Trial => log.rowMadeBy(trials, log.find(id));

export const trialId = ({ log, trials }: Investigation, trial: Trial): string => log.hashOf(trials.event.at(trial));

/** How a trial ended, if its end never reached the journal. */
export const fateOf = (tree: Investigation, trial: Trial) =>
  tree.orphans.size > 0 && tree.trials.outcome.at(trial) === NONE ? tree.orphans.get(trialId(tree, trial)) : undefined;

export const stateOf = (tree: Investigation, trial: Trial): TrialState =>
  fateOf(tree, trial)?.state ?? TRIAL_STATES[tree.trials.state.at(trial)]!;

/** Refuses a citation that this kind of move cannot make, or that points at nothing. */
export function checkCitation(tree: Investigation, name: string, kind: MoveKind, { what, id }: Citation): void {
  if (kind !== 'attempt' && kind !== 'finding' && !(kind === 'hypothesis' && what === 'source')) {
    throw new Refusal(
      'wrong-pairing',
      `${name} is ${withArticle(kind)}, which cites no ${what}`,
      'Cite it from an attempt or a finding.',
    );
  }
  const formed = {
    commit: isObjectId,
    artifact: isDigest,
    trial: () => trialWithId(tree, id) !== NONE,
    source: () => /^[^\n]{1,2000}$/.test(id),
  }[what](id);
  if (!formed) throw new Refusal('bad-citation', `that is no ${what}`, `Give the ${what}'s full id, on one line.`);
}

export function citesByHand(tree: Investigation, move: Move, { what, id }: Citation): boolean {
  if (tree.moves.lastCitation.at(move) === NONE) return false;
  const target = what === 'trial' ? trialWithId(tree, id) : (what === 'commit' ? tree.commits : tree.labels).find(id);
  return tree.citations.has(move, CITABLE.indexOf(what), target);
}

export function cite(tree: Investigation, move: Move, { what, id }: Citation): void {
  if (citesByHand(tree, move, { what, id })) return;
  const { citations, commits, moves } = tree;
  const kind = CITABLE.indexOf(what);
  const target = kind === TRIAL ? trialWithId(tree, id) : (kind === COMMIT ? commits : tree.labels).intern(id);
  const row = citations.add();
  citations.key.put(row, citations.keyOfNumbers(move, kind, target));
  citations.move.put(row, move);
  citations.what.put(row, kind);
  citations.target.put(row, target);
  enlist(row, citations.earlierOfMove, moves.lastCitation, move);
  if (kind === COMMIT) enlist(row, citations.earlierOfTarget, commits.lastCitation, target);
  if (kind === TRIAL) enlist(row, citations.earlierOfTarget, tree.trials.lastCitation, target);
}

/** The rows that a move cites by hand, of one sort, in the order cited. */
export function citedBy({ moves, citations }: Investigation, move: Move, what: number): number[] {
  const targets = [];
  for (let row = moves.lastCitation.at(move); row !== NONE; row = citations.earlierOfMove.at(row)) {
    if (citations.what.at(row) === what) targets.push(citations.target.at(row));
  }
  return targets.reverse();
}

/** An attempt's own trials and those it cites; for a finding, the trials it was seen in. */
export function trialsOf(tree: Investigation, move: Move): Trial[] {
  const own = listed(tree.moves.lastTrial.at(move), tree.trials.earlierOfAttempt);
  const cited = citedBy(tree, move, TRIAL);
  if (own.length === 0 || cited.length === 0) return own.length === 0 ? cited : own;
  return [...new Set([...own, ...cited])];
}

/** The commits that a move cites by hand, then those that its trials ran on. */
export function commitsOf(tree: Investigation, move: Move): string[] {
  const ran = trialsOf(tree, move).map((trial) => tree.trials.commit.at(trial));
  const rows = new Set([...citedBy(tree, move, COMMIT), ...ran.filter((commit) => commit !== NONE)]);
  return [...rows].map((row) => tree.commits.word.at(row));
}

/** Everything a move cites. An attempt also cites its trials and their commits. */
export function citationsOf(tree: Investigation, move: Move): Citation[] {
  const { moves, citations, commits, labels } = tree;
  const byHand = listed(moves.lastCitation.at(move), citations.earlierOfMove).map((row): Citation => {
    const [what, target] = [citations.what.at(row), citations.target.at(row)];
    const id = what === TRIAL ? trialId(tree, target) : (what === COMMIT ? commits : labels).word.at(target);
    return { what: CITABLE[what]!, id };
  });
  if (moves.lastTrial.at(move) === NONE) return byHand;
  return [
    ...commitsOf(tree, move).map((id): Citation => ({ what: 'commit', id })),
    ...byHand.filter(({ what }) => what === 'artifact' || what === 'source'),
    ...trialsOf(tree, move).map((trial): Citation => ({ what: 'trial', id: trialId(tree, trial) })),
  ];
}

/** The moves that cite exactly this commit, by hand or through a trial of their own, in the order of making. */
export function movesCiting({ commits, citations, trials }: Investigation, commit: string): Move[] {
  const row = commits.find(commit);
  if (row === NONE) return [];
  const moves = new Set([
    ...listed(commits.lastCitation.at(row), citations.earlierOfTarget).map((each) => citations.move.at(each)),
    ...listed(commits.lastTrial.at(row), trials.earlierOfCommit).map((trial) => trials.attempt.at(trial)),
  ]);
  return ascending(moves);
}

/** The rows of the citations of these trials, in the order made. */
export function citationsOfTrials({ trials, citations }: Investigation, cited: Iterable<Trial>): number[] {
  const rows = [];
  for (const trial of cited) {
    for (let row = trials.lastCitation.at(trial); row !== NONE; row = citations.earlierOfTarget.at(row)) rows.push(row);
  }
  return rows.sort((a, b) => a - b);
}

/** Whether anything cites the commit in that row. */
export const isCited = ({ commits }: Investigation, row: number): boolean =>
  commits.lastCitation.at(row) !== NONE || commits.lastTrial.at(row) !== NONE;
