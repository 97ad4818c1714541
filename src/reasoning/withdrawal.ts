import { firstLine, shortId } from '../format/text.js';
import { VERDICTS } from '../format/vocabulary.js';
import { citedBy, COMMIT, TRIAL, trialsOf } from './citing.js';
import { derived, type Investigation } from './investigation.js';
import { hanging, hangingOrder } from './shape.js';
import { NONE } from './store/store.js';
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

function attemptCause(tree: Investigation, attempt: Move): number {
  const invalid = citedBy(tree, attempt, COMMIT).map((commit) => commitCause(tree, commit));
  const trials = trialsOf(tree, attempt).map((trial) => trialCause(tree, trial));
  const lastToFall = trials.includes(NONE) ? NONE : trials.reduce((a, b) => Math.max(a, b), NONE);
  return invalid.reduce(either, NONE) === NONE ? lastToFall : invalid.reduce(either);
}

export interface Withdrawals {
  /** For each move, the event that withdrew it. */
  cause: Int32Array;
  /** 1 for a move that hangs, however far down, beneath an attempt that fell. */
  beneath: Uint8Array;
  /** The last event that is withdrawing anything, or may be. */
  latest: number;
}

export const withdrawals = derived((tree): Withdrawals => {
  const { moves, commits, citations, log } = tree;
  const cause = moves.withdrawal.data.slice(0, moves.length);
  const beneath = new Uint8Array(moves.length);
  const verdicts = commits.where(commits.verdict, INVALID).map((commit) => commits.judged.at(commit));
  const latest = [...verdicts, ...log.ofKind('withdraw')].reduce((a, b) => Math.max(a, b), NONE);
  if (latest === NONE) return { cause, beneath, latest };

  // What each move's own citations bring down; for an attempt with trials, that is only where to look closer.
  const cited = new Int32Array(moves.length).fill(NONE);
  const citesRecord = new Uint8Array(moves.length);
  const [citer, what, target] = [citations.move.data, citations.what.data, citations.target.data];
  for (let row = 0; row < citations.length; row++) {
    if (what[row] !== COMMIT && what[row] !== TRIAL) continue;
    const move = citer[row]!;
    citesRecord[move] = 1;
    if (cited[move] === NONE) cited[move] = (what[row] === COMMIT ? commitCause : trialCause)(tree, target[row]!);
  }
  for (let trial = 0; trial < tree.trials.length; trial++) {
    const attempt = tree.trials.attempt.at(trial);
    if (cited[attempt] === NONE) cited[attempt] = trialCause(tree, trial);
  }

  // What the first attempt on each path upward says.
  const above = new Int32Array(moves.length).fill(NONE);
  const { start, children } = hanging(tree);
  const kind = moves.kind.data;
  const order = hangingOrder(tree);
  for (let index = 0; index < order.length; index++) {
    const move = order[index]!;
    if (cause[move] === NONE) {
      if (kind[move] === FINDING) cause[move] = citesRecord[move] ? cited[move]! : above[move]!;
      else if (kind[move] === ATTEMPT && cited[move] !== NONE) cause[move] = attemptCause(tree, move);
    }
    const passed = kind[move] === ATTEMPT ? cause[move]! : above[move]!;
    if (passed === NONE && !beneath[move]) continue;
    for (let at = start[move]!; at < start[move + 1]!; at++) {
      const child = children[at]!;
      beneath[child] = 1;
      if (above[child] === NONE) above[child] = passed;
    }
  }
  return { cause, beneath, latest };
});

/** For each move, the link by which a move that still stands supersedes or corrects it. */
export const replacements = derived((tree): Int32Array => {
  const { links, moves } = tree;
  const { cause } = withdrawals(tree);
  const replacedBy = new Int32Array(moves.length).fill(NONE);
  for (const verb of [LINK.supersedes, LINK.corrects]) {
    for (const link of links.where(links.live, verb)) {
      if (cause[links.from.at(link)] === NONE) replacedBy[links.to.at(link)] = link;
    }
  }
  return replacedBy;
});

export type Lifecycle = 'active' | 'withdrawn' | 'superseded';

export function lifecycleOf(tree: Investigation, move: Move): Lifecycle {
  if (withdrawals(tree).cause[move] !== NONE) return 'withdrawn';
  return replacements(tree)[move] === NONE ? 'active' : 'superseded';
}

/** A cause in words: what was judged or withdrawn, and the reason given. */
export function causeInWords(tree: Investigation, cause: number, withReason = true): string {
  const { log, commits, moves } = tree;
  const subject = log.subject.at(cause);
  const reason = withReason && firstLine(log.textOf(cause));
  const withdrawn = () => {
    const move = moves.addedBy(subject);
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
  const cause = withdrawals(tree).cause[move]!;
  if (cause !== NONE) return causeInWords(tree, cause);
  const link = replacements(tree)[move]!;
  return link === NONE ? undefined : `${tree.nameOf(tree.links.from.at(link))} ${tree.verbOf(link)} it`;
}
