import { upTo } from '../format/lists.js';
import { firstLine, shortId } from '../format/text.js';
import { VERDICTS } from '../format/vocabulary.js';
import { citationsOfTrials, citedBy, COMMIT, TRIAL, trialsOf } from './citing.js';
import { derived, type Investigation } from './investigation.js';
import { blankMarks } from './scratch.js';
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

export const trialStands = (tree: Investigation, trial: Trial): boolean => trialCause(tree, trial) === NONE;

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

/** The moves whose fall an event may have brought about or undone, not counting those that only hang beneath them. */
function touchedBy(tree: Investigation, event: number): Move[] {
  const { commits, citations, trials, moves, links, log } = tree;
  const subject = log.subject.at(event);
  const resting = (runs: Trial[]) => [
    ...runs.map((trial) => trials.attempt.at(trial)),
    ...citationsOfTrials(tree, runs).map((row) => citations.move.at(row)),
  ];
  switch (log.kindOf(event)) {
    case 'move':
    case 'cite':
      return [subject];
    case 'hang':
    case 'retract':
      return [links.from.at(subject)];
    case 'trial':
      return [trials.attempt.at(subject)];
    case 'verdict':
      return [
        ...listed(commits.lastCitation.at(subject), citations.earlierOfTarget).map((row) => citations.move.at(row)),
        ...resting(listed(commits.lastTrial.at(subject), trials.earlierOfCommit)),
      ];
    case 'withdraw':
    case 'restore': {
      const move = log.rowMadeBy(moves, subject);
      if (move === NONE) return resting([log.rowMadeBy(trials, subject)]);
      return [move, ...resting(listed(moves.lastTrial.at(move), trials.earlierOfAttempt))];
    }
    default:
      return [];
  }
}

const looksUpward = (tree: Investigation, move: Move): boolean =>
  tree.moves.kind.at(move) === FINDING &&
  (tree.moves.lastCitation.at(move) === NONE ||
    citedBy(tree, move, COMMIT).length + citedBy(tree, move, TRIAL).length === 0);

type Causes = ReadonlyMap<Move, number>;

/** The causes once these events are taken into account. It costs only what they touch. */
function updated(tree: Investigation, earlier: Causes, events: number[]): Causes {
  const { moves } = tree;
  const isAttempt = (move: Move) => moves.kind.at(move) === ATTEMPT;
  const touched = new Set(events.flatMap((event) => touchedBy(tree, event)));
  // A finding that cites nothing goes with the first attempt on each path above it, so an attempt ends both walks.
  descend(tree, [...touched], (move) => !isAttempt(move) && !touched.has(move) && Boolean(touched.add(move)));
  let changed: Map<Move, number> | undefined;
  const causeOf = (move: Move) => (changed ?? earlier).get(move) ?? NONE;
  function settle(move: Move, cause: number): void {
    if (cause === causeOf(move)) return;
    // A copy, since a caller may hold the earlier causes to compare.
    changed ??= new Map(earlier);
    if (cause === NONE) changed.delete(move);
    else changed.set(move, cause);
  }
  const lookingUp = [];
  for (const move of touched) {
    const cause = either(moves.withdrawal.at(move), ownCause(tree, move));
    if (cause === NONE && looksUpward(tree, move)) lookingUp.push(move);
    else settle(move, cause);
  }
  if (lookingUp.length > 0 && (changed ?? earlier).size > 0) {
    const above = greatestAbove(
      tree,
      (move) => (isAttempt(move) ? causeOf(move) : NONE),
      (_, move) => isAttempt(move),
      blankMarks(moves.length),
    );
    for (const move of lookingUp) settle(move, above(move));
  }
  return changed ?? earlier;
}

const known = derived((tree) => {
  const { commits, log } = tree;
  const verdicts = commits.verdict.rowsWith(INVALID).map((commit) => commits.judged.at(commit));
  return { causes: updated(tree, new Map(), [...verdicts, ...log.ofKind('withdraw')]), events: log.length };
}, []);

/** Each withdrawn move, with the event that withdrew it. */
export function withdrawals(tree: Investigation): Causes {
  const last = known(tree);
  if (last.events < tree.log.length) {
    const since = upTo(tree.log.length, last.events);
    Object.assign(last, { causes: updated(tree, last.causes, since), events: tree.log.length });
  }
  return last.causes;
}

/** Gives a function that tells whether a move stands, yet hangs (however far down) beneath an attempt that fell. */
export const underInvalidIn = derived((tree): ((move: Move) => boolean) => {
  const causes = withdrawals(tree);
  if (causes.size === 0) return () => false;
  const fallen = new Int8Array(tree.moves.length).fill(NONE);
  for (const move of causes.keys()) if (tree.moves.kind.at(move) === ATTEMPT) fallen[move] = 1;
  const fallenAbove = greatestAbove(
    tree,
    (move) => fallen[move]!,
    (mark) => mark !== NONE,
  );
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

/** The move or the trial that an event made. */
export function nameMadeBy(tree: Investigation, event: number): string {
  const move = tree.log.rowMadeBy(tree.moves, event);
  return move === NONE ? `trial ${shortId(tree.log.hashOf(event))}` : tree.nameOf(move);
}

/** A cause in words: what was judged or withdrawn, and the reason given. */
export function causeInWords(tree: Investigation, cause: number, withReason = true): string {
  const { log, commits } = tree;
  const subject = log.subject.at(cause);
  const reason = withReason && firstLine(log.textOf(cause));
  const what =
    log.kindOf(cause) === 'verdict'
      ? `commit ${shortId(commits.word.at(subject))} is invalid`
      : `${nameMadeBy(tree, subject)} was withdrawn`;
  return reason ? `${what}: ${reason}` : what;
}

/** Why what the move says no longer counts, if it does not. */
export function whySilenced(tree: Investigation, move: Move): string | undefined {
  const cause = withdrawals(tree).get(move);
  if (cause !== undefined) return causeInWords(tree, cause);
  const link = replacements(tree).get(move);
  return link === undefined ? undefined : `${tree.nameOf(tree.links.from.at(link))} ${tree.verbOf(link)} it`;
}
