import { firstLine, shortId } from '../format/text.js';
import { VERDICTS } from '../format/vocabulary.js';
import { citationsOfTrials, citedBy, COMMIT, TRIAL, trialsOf } from './citing.js';
import { derived, type Investigation } from './investigation.js';
import { descend, greatestAbove } from './shape.js';
import { listed, NONE } from './store/store.js';
import { ATTEMPT, FINDING, LINK, type Move, type Trial } from './tables.js';

export const INVALID = VERDICTS.indexOf('invalid');

// A cause is the verdict or withdraw event that brought something down, or none.

const either = (cause: number, other: number): number => (cause === NONE ? other : cause);

const commitCause = ({ commits }: Investigation, commit: number): number =>
  commit !== NONE && commits.verdict.at(commit) === INVALID ? commits.judged.at(commit) : NONE;

/** A trial falls with its commit, or when it or its attempt is withdrawn by hand. */
export function trialCause(tree: Investigation, trial: Trial): number {
  const { trials, moves } = tree;
  const byHand = either(trials.withdrawal.at(trial), moves.withdrawal.at(trials.attempt.at(trial)));
  return either(byHand, commitCause(tree, trials.commit.at(trial)));
}

/** What brought down the first commit that the move cites by hand and that fell. */
function citedCommitCause(tree: Investigation, move: Move): number {
  const { moves, citations } = tree;
  let cause = NONE;
  for (let row = moves.lastCitation.at(move); row !== NONE; row = citations.earlierOfMove.at(row)) {
    if (citations.what.at(row) === COMMIT) cause = either(commitCause(tree, citations.target.at(row)), cause);
  }
  return cause;
}

/** Why an attempt or a finding fell by what it cites or ran, if it did. */
function ownCause(tree: Investigation, move: Move): number {
  const invalid = citedCommitCause(tree, move);
  if (invalid !== NONE) return invalid;
  const trials = trialsOf(tree, move).map((trial) => trialCause(tree, trial));
  if (tree.moves.kind.at(move) !== ATTEMPT) return trials.reduce(either, NONE);
  return trials.includes(NONE) ? NONE : trials.reduce((a, b) => Math.max(a, b), NONE);
}

/** The moves that were withdrawn by hand, or cite or ran what was judged or withdrawn. Nothing else can fall by itself. */
function suspects(tree: Investigation, invalid: number[], byHand: number[]): Set<Move> {
  const { commits, citations, trials, moves, log } = tree;
  const found = new Set<Move>();
  const runs: Trial[] = [];
  for (const commit of invalid) {
    for (const row of listed(commits.lastCitation.at(commit), citations.earlierOfTarget))
      found.add(citations.move.at(row));
    for (const trial of listed(commits.lastTrial.at(commit), trials.earlierOfCommit)) runs.push(trial);
  }
  const named = byHand.map((event) => log.rowMadeBy(moves, log.subject.at(event)));
  named.forEach((move, index) => {
    if (move === NONE) runs.push(log.rowMadeBy(trials, log.subject.at(byHand[index]!)));
    else for (const trial of listed(moves.lastTrial.at(move), trials.earlierOfAttempt)) runs.push(trial);
  });
  const fallen = runs.filter((trial) => trialCause(tree, trial) !== NONE).sort((a, b) => a - b);
  for (const row of citationsOfTrials(tree, fallen)) found.add(citations.move.at(row));
  for (const trial of fallen) found.add(trials.attempt.at(trial));
  for (const move of named) if (move !== NONE) found.add(move);
  return found;
}

const looksUpward = (tree: Investigation, move: Move): boolean =>
  tree.moves.kind.at(move) === FINDING &&
  (tree.moves.lastCitation.at(move) === NONE ||
    citedBy(tree, move, COMMIT).length + citedBy(tree, move, TRIAL).length === 0);

/** It starts from the verdicts and withdrawals, so it costs only what falls. */
function causesIn(tree: Investigation): Map<Move, number> {
  const { moves, commits, log } = tree;
  const causes = new Map<Move, number>();
  const touched = suspects(tree, commits.verdict.rowsWith(INVALID), log.ofKind('withdraw'));
  for (const move of touched) {
    const cause = either(moves.withdrawal.at(move), ownCause(tree, move));
    if (cause !== NONE) causes.set(move, cause);
  }

  const reached = new Set<Move>();
  for (const attempt of touched) {
    const cause = moves.kind.at(attempt) === ATTEMPT ? causes.get(attempt) : undefined;
    if (cause === undefined) continue;
    // A finding that cites nothing goes with the first attempt above it, so the next attempt stops this walk.
    descend(tree, [attempt], (move) => {
      if (moves.kind.at(move) === ATTEMPT || reached.has(move)) return false;
      reached.add(move);
      if (!causes.has(move) && looksUpward(tree, move)) causes.set(move, cause);
      return true;
    });
  }
  return causes;
}

function plainlyStands(tree: Investigation, move: Move, causes: Map<Move, number>): boolean {
  if (!looksUpward(tree, move)) return ownCause(tree, move) === NONE;
  return tree.targetsOf(move, 'under').every((parent) => tree.moves.kind.at(parent) === ATTEMPT && !causes.has(parent));
}

const known = derived(
  (tree) => ({ causes: causesIn(tree), moves: tree.moves.length }),
  ['hang', 'retract', 'cite', 'trial', 'withdraw', 'restore', 'verdict'],
);

/** Each withdrawn move, with the event that withdrew it. A new move that plainly stands changes none of that. */
export function withdrawals(tree: Investigation): Map<Move, number> {
  const last = known(tree);
  while (last.moves < tree.moves.length && plainlyStands(tree, last.moves, last.causes)) last.moves++;
  if (last.moves < tree.moves.length) Object.assign(last, { causes: causesIn(tree), moves: tree.moves.length });
  return last.causes;
}

/** Gives a function that tells whether a move stands, yet hangs (however far down) beneath an attempt that fell. */
export const underInvalidIn = derived((tree): ((move: Move) => boolean) => {
  const causes = withdrawals(tree);
  if (causes.size === 0) return () => false;
  const fallen = new Int8Array(tree.moves.length).fill(NONE);
  for (const move of causes.keys()) if (tree.moves.kind.at(move) === ATTEMPT) fallen[move] = 1;
  const fallenAbove = greatestAbove(tree, (move) => fallen[move]!);
  return (move) => fallenAbove(move) !== NONE && !causes.has(move);
});

/** Each replaced move, with the link by which a move that still stands supersedes or corrects it. */
export const replacements = derived((tree): Map<Move, number> => {
  const { links } = tree;
  const replacing = [LINK.supersedes, LINK.corrects].flatMap((verb) => links.live.rowsWith(verb));
  const standing = replacing.filter((link) => !withdrawals(tree).has(links.from.at(link)));
  return new Map(standing.map((link) => [links.to.at(link), link]));
});

export type Lifecycle = 'active' | 'withdrawn' | 'superseded';

export function lifecycleOf(tree: Investigation, move: Move): Lifecycle {
  if (withdrawals(tree).has(move)) return 'withdrawn';
  return replacements(tree).has(move) ? 'superseded' : 'active';
}

/** A cause in words: what was judged or withdrawn, and the reason given. */
export function causeInWords(tree: Investigation, cause: number, withReason = true): string {
  const { log, commits, moves } = tree;
  const subject = log.subject.at(cause);
  const reason = withReason && firstLine(log.textOf(cause));
  const withdrawn = () => {
    const move = log.rowMadeBy(moves, subject);
    return move === NONE ? `trial ${shortId(log.hashOf(subject))}` : tree.nameOf(move);
  };
  const what =
    log.kindOf(cause) === 'verdict'
      ? `commit ${shortId(commits.word.at(subject))} is invalid`
      : `${withdrawn()} was withdrawn`;
  return reason ? `${what}: ${reason}` : what;
}

/** Why what the move says no longer counts, if it does not. */
export function whySilenced(tree: Investigation, move: Move): string | undefined {
  const cause = withdrawals(tree).get(move);
  if (cause !== undefined) return causeInWords(tree, cause);
  const link = replacements(tree).get(move);
  return link === undefined ? undefined : `${tree.nameOf(tree.links.from.at(link))} ${tree.verbOf(link)} it`;
}
