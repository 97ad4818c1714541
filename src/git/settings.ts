import { setTimeout as pause } from 'node:timers/promises';
import { gitFailed } from './process.js';
import type { Repository } from './repository.js';

const NOT_THERE = 5;
const TRIES = 50;

async function change(repo: Repository, words: string[]): Promise<void> {
  const args = ['config', '--local', '--fixed-value', ...words];
  for (let tries = 1; ; tries++) {
    const { status, stderr } = await repo.run(args, { detached: true, env: { LC_ALL: 'C' } });
    if (status === 0 || status === NOT_THERE) return repo.rereadConfig();
    // Git does not wait for the config's lock.
    if (tries === TRIES || !stderr.includes('File exists')) throw gitFailed(args, stderr);
    await pause(Math.random() * 40);
  }
}

/** Gives a key one more value in the repository's own config. Two processes that do so at once add it once. */
export async function addSetting(repo: Repository, key: string, value: string): Promise<void> {
  if (!valuesOf(repo, key).includes(value)) await change(repo, ['--replace-all', '--', key, value, value]);
}

/** Removes one value of a key, or all of them. */
export async function removeSetting(repo: Repository, key: string, value?: string): Promise<void> {
  for (const each of valuesOf(repo, key)) {
    if ((value ?? each) === each) await change(repo, ['--unset-all', '--', key, each]);
  }
}

/** Git writes a key as it is given, and lists it with its last part in lower case. */
export const valuesOf = (repo: Repository, key: string): string[] =>
  repo.config.all(key.replace(/[^.]+$/, (name) => name.toLowerCase()));
