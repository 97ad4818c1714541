import type { Repository } from './repository.js';
import { presentCommits } from './revisions.js';

/** Those of the commits that changed a file, or something in a folder. The path is taken as it is, never as a pattern. */
export async function commitsTouching(repo: Repository, commits: string[], path: string): Promise<string[]> {
  const input = (await presentCommits(repo, commits)).map((commit) => `${commit}\n`).join('');
  return repo.records(
    ['--literal-pathspecs', 'diff-tree', '--stdin', '-r', '--root', '--no-patch', '--format=%H', '--', path],
    { input },
  );
}
