import type { Entry } from '../format/event.js';
import { type EventKind, isDigest, isObjectId, type Payload } from '../format/kinds.js';
import { Refusal } from '../format/refusal.js';
import {
  type Check,
  CHECKS,
  COURSES,
  DIFFERENCES,
  MOVE_KINDS,
  type MoveKind,
  TRIAL_STATES,
  VERDICTS,
  withArticle,
} from '../format/vocabulary.js';
import { checkCitation, cite, trialWithId } from './citing.js';
import type { Investigation } from './investigation.js';
import { addLink, checkPairing, mention, place, placeDecision, writeLink } from './linking.js';
import { type Column, enlist, NONE } from './store/store.js';
import { ATTEMPT, type Move } from './tables.js';

export const senseless = (why: string): Refusal =>
  new Refusal('senseless-event', why, 'docs/format.md says what each kind of event holds.');

function moveOf(tree: Investigation, id: string): Move {
  const move = tree.moveWithId(id);
  if (move === NONE) throw senseless('it names a move that does not exist');
  return move;
}

const movesOf = (tree: Investigation, ids: string[] | undefined): Move[] =>
  ids ? (ids.length > 1 ? [...new Set(ids)] : ids).map((id) => moveOf(tree, id)) : [];

function trialOf(tree: Investigation, id: string): number {
  const trial = trialWithId(tree, id);
  if (trial === NONE) throw senseless('it names a trial that does not exist');
  return trial;
}

/** Files the event in the history of its subject. */
function file({ log, store }: Investigation, table: { lastEvent: Column }, row: number, subject = row): number {
  enlist(store.event, log.earlier, table.lastEvent, row);
  log.subject.put(store.event, subject);
  return row;
}

const aboutMove = (tree: Investigation, id: string): Move => file(tree, tree.moves, moveOf(tree, id));

function aboutCommit(tree: Investigation, id: string): number {
  if (!isObjectId(id)) throw senseless('it is not about a commit');
  return file(tree, tree.commits, tree.commits.intern(id));
}

function checkCourse(name: string, kind: MoveKind, course: string | undefined): void {
  if (course === undefined || kind === 'decision') return;
  throw new Refusal(
    'wrong-pairing',
    `${name} is ${withArticle(kind)}, which has no course`,
    'Only a decision has one.',
  );
}

function giveName(tree: Investigation, move: Move, name: string): Refusal | undefined {
  const { moves } = tree;
  const old = moves.naming.at(move) === NONE ? undefined : tree.bareNameOf(move);
  moves.naming.set(move, NONE);
  const left = old === undefined ? [] : tree.named(old, 2);
  if (left.length === 1) moves.shared.set(left[0]!, NONE);
  const holder = tree.named(name, 1)[0];
  const clash =
    holder === undefined
      ? undefined
      : new Refusal(
          'name-taken',
          `the name ${tree.bareNameOf(holder)} is taken by ${withArticle(tree.kindOf(holder))}`,
          `Choose another name, or change that move with: git somatize reword ${tree.nameOf(holder)}`,
        );
  moves.naming.set(move, tree.namings.insert(name, move));
  moves.shared.set(move, clash ? 1 : NONE);
  if (clash) moves.shared.set(holder!, 1);
  return clash;
}

function setCheck(tree: Investigation, move: Move, check: Check, compares: string[] = []): void {
  const trials = compares.map((id) => trialWithId(tree, id)).filter((trial) => trial !== NONE);
  tree.moves.check.set(move, CHECKS.indexOf(check));
  tree.moves.compares.set(move, tree.lists.insert(trials));
}

function setWithdrawal(tree: Investigation, id: string, event: number): void {
  const move = tree.moveWithId(id);
  const [table, row] = move === NONE ? [tree.trials, trialOf(tree, id)] : [tree.moves, move];
  table.withdrawal.set(file(tree, table, row, table.event.at(row)), event);
}

/**
 * Applies an event. One that makes no sense throws, and is ignored. One that only a merge could have let in is applied,
 * and returns its clash. A writer refuses both, so there is one set of rules.
 */
type Effect<Kind extends EventKind> = (
  tree: Investigation,
  payload: Payload<Kind>,
  entry: Entry,
  event: number,
) => Refusal | void;

const logged = () => {};

export const EFFECTS: { [Kind in EventKind]: Effect<Kind> } = {
  move(tree, payload, _, event) {
    const { kind, name, course, check, compares, failed, cites = [] } = payload;
    const { moves } = tree;
    const under = movesOf(tree, payload.under);
    const scope = movesOf(tree, payload.scope);
    const basis = movesOf(tree, payload.based_on);
    checkCourse(name, kind, course);
    if (kind === 'decision' && !course) throw senseless('a decision needs a course');
    for (const target of basis) checkPairing(tree, name, kind, 'based-on', target);
    for (const citation of cites) checkCitation(tree, name, kind, citation);
    const move = file(tree, moves, moves.add());
    moves.kind.put(move, MOVE_KINDS.indexOf(kind));
    moves.wording.put(move, event);
    moves.version.put(move, event);
    moves.scope.put(move, tree.lists.insert(scope));
    if (course) moves.course.put(move, COURSES.indexOf(course));
    setCheck(tree, move, check ?? 'unverified', compares);
    if (failed) moves.failed.put(move, 1);
    // Nothing is beneath a new move, so none of these can close a cycle.
    for (const parent of under) addLink(tree, move, 'under', parent);
    if (course && under.length === 0) for (const root of scope) addLink(tree, move, 'beside', root);
    if (course) mention(tree, move, [...under, ...scope]);
    for (const target of basis) addLink(tree, move, 'based-on', target);
    for (const citation of cites) cite(tree, move, citation);
    return giveName(tree, move, name);
  },

  reword(tree, { scope, course, check, compares, failed }, { ref, payload }, event) {
    const { moves } = tree;
    const move = moveOf(tree, ref);
    const roots = movesOf(tree, scope);
    checkCourse(tree.nameOf(move), tree.kindOf(move), course);
    moves.version.set(file(tree, moves, move), event);
    if (payload.body_sha !== undefined) moves.wording.set(move, event);
    if (payload.body_sha !== undefined) moves.failed.set(move, failed ? 1 : NONE);
    if (course) moves.course.set(move, COURSES.indexOf(course));
    if (check) setCheck(tree, move, check, compares);
    if (!scope) return undefined;
    moves.scope.set(move, tree.lists.insert(roots));
    mention(tree, move, roots);
    return placeDecision(tree, move);
  },

  rename: (tree, { name }, { ref }) => giveName(tree, aboutMove(tree, ref), name),

  hang(tree, { under }, { ref }) {
    const [child, parent] = [moveOf(tree, ref), moveOf(tree, under)];
    const { link, clash } = place(tree, child, 'under', parent);
    mention(tree, child, [parent]);
    file(tree, tree.moves, child, link);
    return clash ?? placeDecision(tree, child);
  },

  says(tree, { says, to, partly, scope }, { ref }) {
    const from = moveOf(tree, ref);
    const target = moveOf(tree, to);
    const roots = movesOf(tree, scope);
    checkPairing(tree, tree.nameOf(from), tree.kindOf(from), says, target);
    if (from === target) {
      throw new Refusal('wrong-pairing', `"${says}" cannot join ${tree.nameOf(from)} to itself`, 'Name another move.');
    }
    const link = writeLink(tree, [from, says, target], 'holds');
    tree.links.partly.set(link, partly ? 1 : NONE);
    tree.links.scope.set(link, tree.lists.insert(roots));
    file(tree, tree.moves, from, link);
  },

  retract(tree, { says, to }, { ref }) {
    const from = moveOf(tree, ref);
    file(tree, tree.moves, from, writeLink(tree, [from, says, moveOf(tree, to)], 'retracted'));
    return says === 'under' ? placeDecision(tree, from) : undefined;
  },

  cite(tree, citation, { ref }) {
    const move = moveOf(tree, ref);
    checkCitation(tree, tree.nameOf(move), tree.kindOf(move), citation);
    cite(tree, file(tree, tree.moves, move), citation);
  },

  withdraw: (tree, _, { ref }, event) => setWithdrawal(tree, ref, event),
  restore: (tree, _, { ref }) => setWithdrawal(tree, ref, NONE),

  note: (tree, _, { ref }) => void aboutCommit(tree, ref),

  verdict(tree, { verdict }, { ref }, event) {
    const commit = aboutCommit(tree, ref);
    tree.commits.judged.set(commit, event);
    tree.commits.verdict.set(commit, VERDICTS.indexOf(verdict));
  },

  rewrite(tree, { to, tree: content }, { ref }) {
    const { commits, rewrites } = tree;
    const from = aboutCommit(tree, ref);
    const row = rewrites.add();
    rewrites.from.put(row, from);
    rewrites.to.put(row, commits.intern(to));
    if (content) commits.content.set(from, tree.labels.intern(content));
  },

  unpin: (tree, _, { ref }, event) => tree.commits.unpinned.set(aboutCommit(tree, ref), event),

  keep({ labels, log }, _, { ref }, event) {
    if (!isDigest(ref)) throw senseless('it is not about a digest');
    const label = labels.intern(ref);
    log.subject.put(event, label);
    if (labels.kept.at(label) === NONE) labels.kept.set(label, event);
  },

  trial(tree, { commit, base, tree: content, uses = [], repeats, differs = 'same_code', reported }, { ref }) {
    const { trials, commits, labels, moves } = tree;
    const attempt = moveOf(tree, ref);
    const repeated = repeats === undefined ? NONE : trialOf(tree, repeats);
    if (moves.kind.at(attempt) !== ATTEMPT) {
      const is = `${tree.nameOf(attempt)} is ${withArticle(tree.kindOf(attempt))}`;
      throw new Refusal('wrong-pairing', `${is}, and only an attempt has trials`, 'Choose another name.');
    }
    const trial = trials.add();
    file(tree, moves, attempt, trial);
    trials.attempt.put(trial, attempt);
    trials.state.put(trial, TRIAL_STATES.indexOf('running'));
    trials.uses.put(trial, tree.lists.insert(uses.map((use) => labels.intern(use))));
    trials.reported.put(trial, reported ? 1 : NONE);
    trials.repeats.put(trial, repeated);
    trials.differs.put(trial, DIFFERENCES.indexOf(differs));
    enlist(trial, trials.earlierOfAttempt, moves.lastTrial, attempt);
    if (!commit) return;
    const row = commits.intern(commit);
    trials.commit.put(trial, row);
    enlist(trial, trials.earlierOfCommit, commits.lastTrial, row);
    if (base) commits.base.set(row, commits.intern(base));
    if (content) commits.content.set(row, labels.intern(content));
  },

  outcome(tree, { state, agrees }, { ref }, event) {
    const { trials } = tree;
    const trial = file(tree, trials, trialOf(tree, ref));
    trials.state.set(trial, TRIAL_STATES.indexOf(state));
    trials.outcome.set(trial, event);
    trials.agrees.set(trial, agrees ? 1 : NONE);
  },

  review: (tree, _, { ref }) => void aboutMove(tree, ref),
  take: (tree, _, { ref }, event) => tree.moves.lease.set(aboutMove(tree, ref), event),
  release: (tree, _, { ref }) => tree.moves.lease.set(aboutMove(tree, ref), NONE),
  order: (tree, _, { ref }) => void aboutMove(tree, ref),
  'order-end': (tree, _, { ref }) => void aboutMove(tree, ref),
  policy: logged,
  foreign: logged,
  merge: logged,
};
