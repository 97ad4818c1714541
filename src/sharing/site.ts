import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Repository } from '../git/repository.js';
import type { Manner } from '../git/transport.js';
import type { Journal } from '../journal/journal.js';
import type { Investigation } from '../reasoning/investigation.js';

/** What sharing needs of a session. */
export interface Site {
  repo: Repository;
  /** The tree in use. */
  journal: Journal;
  /** No connection may be opened, and no hook installed. */
  offline: boolean;
  notice(text: string): void;
  now(): number;
  /** Whether the author holds a blind order in this investigation. */
  isSealed(tree: Investigation): Promise<boolean>;
}

/** A time limit in seconds, unless `somatize.timeout` gives another. */
export function within(repo: Repository, seconds: number, asks: Manner['asks']): Manner {
  const given = Number(repo.config.get('somatize.timeout'));
  return { asks, deadline: performance.now() + 1000 * Math.min(given > 0 ? given : seconds, 86_400) };
}

/** For a fetch that a command needs and the user did not ask for. */
export const unasked = (repo: Repository): Manner => within(repo, 120, 'nobody');

/** For a hook, which keeps the user's own push or pull waiting. */
export const inHook = (repo: Repository): Manner => within(repo, 10, 'askpass');

/** Where the hooks' scripts are copied to. */
export const scriptsFolder = ({ commonDir }: Repository): string => join(commonDir, 'somatize', 'hooks');

/** Whether `init`, or the first write in a clone, has been run here. Notes are kept from then on. */
export const hasSetUp = (repo: Repository): boolean => existsSync(scriptsFolder(repo));
