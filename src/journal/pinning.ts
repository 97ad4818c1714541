import { DURABLY, type RefUpdate } from '../git/refs.js';
import type { Repository } from '../git/repository.js';
import { PINS } from './refs.js';

/** Git flushes each loose ref by itself, at about a millisecond apiece. */
const MOST_LOOSE = 64;

/** The updates that pin these commits. Many are pinned at once instead, and flushed together by packing them. */
export async function pinning(repo: Repository, commits: string[]): Promise<RefUpdate[]> {
  if (commits.length <= MOST_LOOSE) return commits.map((commit) => ({ ref: PINS + commit, to: commit }));
  const input = commits.map((commit) => `update ${PINS}${commit} ${commit}\n`).join('');
  await repo.text(['update-ref', '--stdin'], { input, detached: true });
  await repo.text([...DURABLY, 'pack-refs', '--all'], { detached: true });
  return [];
}
