import { closeSync, openSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseCommit } from '../format/commit.js';
import { ifPossible } from '../format/possible.js';
import { WHOLE_HISTORY } from './journal-commits.js';
import type { Repository } from './repository.js';

// What shallow and partial clones lack of a journal.

const shallowFile = (repo: Repository) => join(repo.commonDir, 'shallow');

const boundaryOf = (repo: Repository): string[] =>
  ifPossible(() => readFileSync(shallowFile(repo), 'utf8').split('\n').filter(Boolean)) ?? [];

/** The journal commits whose parents a shallow fetch has hidden. */
export async function cutsInJournals(repo: Repository): Promise<string[]> {
  const objects = await Promise.all(boundaryOf(repo).map((id) => repo.objects.read(id)));
  return objects.flatMap((object) => (object && parseCommit(object.id, object.bytes.toString()).head ? object.id : []));
}

/** The trees and blobs that a commit reaches and this repository lacks. */
export async function missingBeneath(repo: Repository, tip: string): Promise<string[]> {
  const args = ['--no-replace-objects', 'rev-list', '--objects', '--quiet', '--missing=print', tip, '--'];
  return (await repo.run(args, { env: WHOLE_HISTORY })).stdout.toString().match(/(?<=^\?)\w+/gm) ?? [];
}

/**
 * Takes the commits off the shallow boundary if their history is still here, as it is just after `git pull --depth 1`.
 * Left on it, gc would prune that history. Git has no command for this that needs no remote.
 */
export async function uncut(repo: Repository, cuts: string[]): Promise<boolean> {
  const walk = ['--no-replace-objects', 'rev-list', '--quiet', ...cuts, '--'];
  if ((await repo.run(walk, { env: WHOLE_HISTORY })).status !== 0) return false;
  const [file, lock] = [shallowFile(repo), `${shallowFile(repo)}.lock`];
  closeSync(openSync(lock, 'wx'));
  const rest = boundaryOf(repo).filter((id) => !cuts.includes(id));
  try {
    writeFileSync(lock, rest.map((id) => `${id}\n`).join(''));
  } catch (error) {
    rmSync(lock);
    throw error;
  }
  if (rest.length > 0) renameSync(lock, file);
  else for (const path of [file, lock]) rmSync(path, { force: true });
  return true;
}
