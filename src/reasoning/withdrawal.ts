import { firstLine, shortId } from '../format/text.js';
import { VERDICTS } from '../format/vocabulary.js';
import { citedBy, COMMIT, TRIAL, trialsOf } from './citing.js';
import { derived, type Investigation } from './investigation.js';
import { descend } from './shape.js';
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

/** The moves that cite something which fell, or that ran on it. Nothing else can fall by its own citations. */
function suspects(tree: Investigation, invalid: number[]): Move[] {
  const { commits, citations, trials } = tree;
  const fell = (trial: Trial) => trialCause(tree, trial) !== NONE;
  return [
    ...invalid
      .flatMap((commit) => listed(commits.lastCitation.at(commit), citations.earlierOfCommit))
      .map((row) => citations.move.at(row)),
    ...citations
      .where(citations.what, TRIAL)
      .flatMap((row) => (fell(citations.target.at(row)) ? citations.move.at(row) : [])),
    ...[...new Array(trials.length).keys()].filter(fell).map((trial) => trials.attempt.at(trial)),
  ];
}

const findingCauses = (tree: Investigation, finding: Move): number[] => [
  ...citedBy(tree, finding, COMMIT).map((commit) => commitCause(tree, commit)),
  ...citedBy(tree, finding, TRIAL).map((trial) => trialCause(tree, trial)),
];

/** It starts from what was judged or withdrawn, so it costs in proportion to what falls. */
export const withdrawals = derived((tree): Withdrawals => {
  const { moves, commits, log } = tree;
  const kind = moves.kind.data;
  const cause = moves.withdrawal.data.slice(0, moves.length);
  const beneath = new Uint8Array(moves.length);
  const [invalid, byHand] = [commits.where(commits.verdict, INVALID), log.ofKind('withdraw')];
  const latest = [...invalid.map((commit) => commits.judged.at(commit)), ...byHand].reduce(
    (a, b) => Math.max(a, b),
    NONE,
  );
  if (latest === NONE) return { cause, beneath, latest };

  const touched = new Set([...suspects(tree, invalid), ...byHand.map((event) => moves.addedBy(log.subject.at(event)))]);
  touched.delete(NONE);
  for (const move of touched) {
    if (cause[move] !== NONE) continue;
    cause[move] = kind[move] === ATTEMPT ? attemptCause(tree, move) : findingCauses(tree, move).reduce(either, NONE);
  }

  const fallen = [...touched].filter((move) => kind[move] === ATTEMPT && cause[move] !== NONE);
  const reached = new Uint8Array(moves.length);
  for (const attempt of fallen) {
    descend(tree, [attempt], (move) => beneath[move] === 0 && ++beneath[move] === 1);
    // A finding that cites nothing goes with the first attempt above it, so the next attempt stops this walk.
    descend(tree, [attempt], (move) => {
      if (reached[move] || kind[move] === ATTEMPT) return false;
      reached[move] = 1;
      if (kind[move] === FINDING && cause[move] === NONE && findingCauses(tree, move).length === 0)
        cause[move] = cause[attempt]!;
      return true;
    });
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
