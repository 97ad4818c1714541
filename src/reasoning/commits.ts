import { upTo } from '../format/lists.js';
import { type Verdict, VERDICTS } from '../format/vocabulary.js';
import { isCited } from './citing.js';
import type { Investigation } from './investigation.js';
import { listed, NONE } from './store/store.js';
import { INVALID } from './withdrawal.js';

/** A commit's own last verdict. */
export function verdictOn({ commits }: Investigation, commit: string): Verdict | undefined {
  const row = commits.find(commit);
  return row === NONE ? undefined : VERDICTS[commits.verdict.at(row)];
}

/** The notes, verdicts and other events about a commit, in order. */
export function eventsAboutCommit({ commits, log }: Investigation, commit: string): number[] {
  const row = commits.find(commit);
  return row === NONE ? [] : listed(commits.lastEvent.at(row), log.earlier);
}

/** Whether its pin was removed for good. */
export function isUnpinned({ commits }: Investigation, commit: string): boolean {
  const row = commits.find(commit);
  return row !== NONE && commits.unpinned.at(row) !== NONE;
}

/** Every commit that an event mentions, in the order of first mention. */
export const mentionedCommits = ({ commits }: Investigation): string[] =>
  upTo(commits.length).map((row) => commits.word.at(row));

/** The commits that something cites, leaving out the `first` that were mentioned. */
export const citedCommits = (tree: Investigation, first = 0): string[] =>
  upTo(tree.commits.length, first).flatMap((row) => (isCited(tree, row) ? tree.commits.word.at(row) : []));

export const invalidCommits = ({ commits }: Investigation): string[] =>
  commits.verdict.rowsWith(INVALID).map((row) => commits.word.at(row));

/** The id of a commit's content, where the journal has it: for snapshots and for rewritten commits. */
export function recordedContent({ commits, labels }: Investigation, commit: string): string | undefined {
  const row = commits.find(commit);
  return row === NONE || commits.content.at(row) === NONE ? undefined : labels.word.at(commits.content.at(row));
}

/** For a snapshot of uncommitted work, the commit it was made on. */
export function baseOf({ commits }: Investigation, commit: string): string | undefined {
  const row = commits.find(commit);
  return row === NONE || commits.base.at(row) === NONE ? undefined : commits.word.at(commits.base.at(row));
}

/** Follows rewrites from a commit, through chains and squashes, nearest first. */
function rewritten(tree: Investigation, commit: string, along: 'from' | 'to'): string[] {
  const { commits, rewrites } = tree;
  const first = commits.find(commit);
  const reached = new Set(first === NONE ? [] : [first]);
  const near = along === 'to' ? rewrites.from : rewrites.to;
  for (const row of reached) for (const rewrite of near.rowsWith(row)) reached.add(rewrites[along].at(rewrite));
  return [...reached].slice(1).map((row) => commits.word.at(row));
}

export const predecessorsOf = (tree: Investigation, commit: string): string[] => rewritten(tree, commit, 'from');
export const successorsOf = (tree: Investigation, commit: string): string[] => rewritten(tree, commit, 'to');

export interface Relative {
  commit: string;
  /** What it is to the commit asked about. */
  is: 'snapshot' | 'predecessor';
  /** Whether its content is known to be the same. */
  same: boolean;
}

/**
 * The cited or judged commits that stand for this one or nearly do: what it was rewritten from, snapshots made on it,
 * and snapshots of the very content that it went on to hold. `content` is the id of its git tree, if git has it.
 */
export function citedRelativesOf(tree: Investigation, commit: string, content: string | undefined): Relative[] {
  const { commits, labels } = tree;
  const [own, label] = [commits.find(commit), content === undefined ? NONE : labels.find(content)];
  const snapshots = new Set([
    ...(own === NONE ? [] : commits.base.rowsWith(own)),
    ...(label === NONE ? [] : commits.content.rowsWith(label).filter((row) => commits.base.at(row) !== NONE)),
  ]);
  const relative = (is: Relative['is']) => (other: string) => ({
    commit: other,
    is,
    same: content !== undefined && recordedContent(tree, other) === content,
  });
  return [
    ...predecessorsOf(tree, commit).map(relative('predecessor')),
    ...[...snapshots].map((row) => commits.word.at(row)).map(relative('snapshot')),
  ].filter(
    (each) => each.commit !== commit && (isCited(tree, commits.find(each.commit)) || verdictOn(tree, each.commit)),
  );
}

/**
 * For each commit that inherits doubt, the nearest invalid commit it comes from. A sound verdict stops the doubt.
 * `ancestry` gives commits with their parents, parents first.
 */
export function inheritedDoubt(tree: Investigation, ancestry: Iterable<[string, string[]]>): Map<string, string> {
  const { commits } = tree;
  const invalid = new Set(invalidCommits(tree));
  const sound = new Set(commits.verdict.rowsWith(VERDICTS.indexOf('sound')).map((row) => commits.word.at(row)));
  const doubt = new Map<string, string>();
  for (const [commit, parents] of ancestry) {
    if (sound.has(commit)) continue;
    const source = parents.map((parent) => (invalid.has(parent) ? parent : doubt.get(parent))).find(Boolean);
    if (source) doubt.set(commit, source);
  }
  return doubt;
}
