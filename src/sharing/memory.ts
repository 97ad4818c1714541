import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ifPossible } from '../format/possible.js';
import type { Repository } from '../git/repository.js';
import { replaceFile } from '../journal/files.js';

/** Where sharing keeps what it remembers. The hooks look here too. */
export const memoryPath = (repo: Repository, name: string): string =>
  join(repo.commonDir, 'somatize', 'sharing', name.replace(/^refs\//, ''));

/** One small fact that saves work or words. Losing it loses no reasoning, and sends none. */
export class Memory<T> {
  private readonly path: string;

  constructor(repo: Repository, name: string) {
    this.path = memoryPath(repo, name);
  }

  get(): T | undefined {
    return ifPossible(() => JSON.parse(readFileSync(this.path, 'utf8')) as T) ?? undefined;
  }

  set(value: T | undefined): void {
    if (value === undefined) ifPossible(() => rmSync(this.path, { force: true }));
    else ifPossible(() => replaceFile(this.path, JSON.stringify(value)));
  }
}

/** How far this clone has come with asking its remote for a journal. */
export interface Asked {
  /** While the remote has not answered: how often it was tried, and when to try again. */
  failures?: number;
  again?: number;
  /** The remote whose journal was adopted, until the first write installs the hooks. */
  adopted?: string;
  /** The remote answered, and had no journal. */
  none?: boolean;
  /** Set by `uninstall`: only `init` shares again. */
  declined?: boolean;
}

export const askedOf = (repo: Repository) => new Memory<Asked>(repo, 'asked');

export const fetchHeadOf = ({ gitDir }: Repository): string => join(gitDir, 'FETCH_HEAD');

const lastFetched = (repo: Repository) => ifPossible(() => statSync(fetchHeadOf(repo)).mtimeMs) ?? 0;
const followedOf = (repo: Repository) => new Memory<number>(repo, 'followed');

/** Whether the user has fetched or pulled since `markFollowed`. */
export const hasFetched = (repo: Repository): boolean => lastFetched(repo) > (followedOf(repo).get() ?? 0);

export function markFollowed(repo: Repository): void {
  if (hasFetched(repo)) followedOf(repo).set(lastFetched(repo));
}

/** What is known of a remote's copy of a tree. */
export interface Seen {
  /** The last tip that was merged or sent, and its head. */
  tip?: string;
  head?: string;
  /** How the remote lost events that it once had, until they are sent again. */
  lost?: string;
  /** A later tip that was left out. Another build tries it again. */
  refused?: {
    tip: string;
    code: string;
    cause: string;
    build: string;
    /** If the cause may pass: when to try again, and whether a session that may connect should do so at once. */
    again?: number;
    offline?: boolean;
  };
}

export const seenOf = (repo: Repository, trackingRef: string) => new Memory<Seen>(repo, trackingRef);
