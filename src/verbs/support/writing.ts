import { findCredential } from '../../format/credentials.js';
import { exceeds, LIMITS, tooLarge } from '../../format/limits.js';
import { Refusal } from '../../format/refusal.js';
import { resolveCommit } from '../../git/revisions.js';
import type { Draft } from '../../journal/draft.js';
import { isUnpinned } from '../../reasoning/commits.js';
import type { Investigation } from '../../reasoning/investigation.js';
import type { Move } from '../../reasoning/tables.js';
import type { Session } from './session.js';

/** Text as it will be stored. */
export function proseFrom(message: string | undefined): string {
  if (exceeds(message ?? '', 2 * LIMITS.text)) throw textTooLarge();
  const text = (message ?? '')
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .join('\n')
    .trim()
    .toWellFormed();
  if (text === '')
    throw new Refusal(
      'empty-text',
      'the text is empty',
      'Give it with -m TEXT, -F FILE or on standard input; from a program, as "message".',
    );
  if (exceeds(text, LIMITS.text)) throw textTooLarge();
  refuseCredential(text);
  return text;
}

export const textTooLarge = (): Refusal =>
  tooLarge('the text', LIMITS.text, 'Say the gist here, and store the rest with: git somatize keep FILE');

export function refuseCredential(text: string): void {
  const credential = findCredential(text);
  if (!credential) return;
  throw new Refusal(
    'credential',
    `the text holds what looks like a credential (${credential})`,
    'Take it out. A journal is shared and never forgets.',
  );
}

/** A body for text that may be left out. */
export const optionalText = (message: string | undefined) =>
  message === undefined ? undefined : { text: proseFrom(message) };

/** A write as a verb sees it: the draft, and what turns people's names into the journal's ids. */
export class Writing {
  readonly tree: Investigation;
  /** Set by `apply`, whose lines have no results to work out. */
  bulk = false;
  /** The id that `@` means from here on. */
  latest: string | undefined;
  /** Told once the write has succeeded. */
  readonly notices: string[] = [];
  private readonly commits = new Map<string, Promise<string>>();

  constructor(
    readonly session: Session,
    readonly draft: Draft,
  ) {
    this.tree = draft.tree;
  }

  move(name: string): Move {
    return name === '@' && this.latest ? this.tree.moveWithId(this.latest) : this.session.move(this.tree, name);
  }

  moves(names: string[]): Move[] {
    return [...new Set(names.map((name) => this.move(name)))];
  }

  /** For a payload, which leaves an empty list out. */
  ids(names: string[]): string[] | undefined {
    return names.length > 0 ? this.moves(names).map((move) => this.tree.idOf(move)) : undefined;
  }

  /** Resolves a revision, and pins its commit. */
  async citable(revision: string): Promise<string> {
    if (!this.commits.has(revision)) this.commits.set(revision, resolveCommit(this.session.repo, revision));
    const commit = await this.commits.get(revision)!;
    this.pin(commit);
    return commit;
  }

  /** Keeps a commit of this repository alive, unless it was unpinned for good. */
  pin(commit: string): void {
    if (!isUnpinned(this.tree, commit)) this.draft.pins.add(commit);
  }

  /** Starts a comparison of before and after, unless nobody will ask for its result. */
  watch<T>(watcher: (tree: Investigation, giveWay: () => Promise<unknown>) => () => T): () => T {
    return this.bulk ? (undefined as never) : watcher(this.tree, () => new Promise(setImmediate));
  }
}
