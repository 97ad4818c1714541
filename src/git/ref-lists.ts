import type { Repository } from './repository.js';

/** The id of each ref that a pattern matches: a glob, a whole name, or a name's leading folders. */
export async function listRefs(repo: Repository, ...patterns: string[]): Promise<Map<string, string>> {
  const rows = await repo.records(['for-each-ref', '--format=%(refname) %(objectname)', '--', ...patterns]);
  return new Map(rows.map((row) => row.split(' ') as [string, string]));
}

export async function deleteRefs(repo: Repository, refs: Iterable<string>): Promise<void> {
  const updates = Array.from(refs, (ref) => ({ ref, to: null }));
  if (updates.length > 0) await repo.refs.update(updates);
}

/** Keeps a partial clone from fetching an object just because it was asked whether it has it. */
const LOCALLY = { GIT_NO_LAZY_FETCH: '1' };

/**
 * Those of the commits that are here and that nothing in `reach` contains: ids, which need not be here, and `rev-list`
 * options such as `--tags`.
 */
export async function outOfReach(repo: Repository, commits: string[], reach: string[]): Promise<string[]> {
  if (commits.length === 0) return [];
  const options = reach.filter((each) => each.startsWith('--'));
  const input = [...commits, ...reach.filter((each) => !each.startsWith('--')).map((id) => `^${id}`), ''].join('\n');
  // A replaced or grafted parent would make a commit look published that never was.
  const args = ['--no-replace-objects', 'rev-list', '--ignore-missing', '--stdin', '--not', ...options, '--'];
  const outside = new Set(await repo.records(args, { input, env: { ...LOCALLY, GIT_GRAFT_FILE: '' } }));
  return commits.filter((commit) => outside.has(commit));
}
