import type { Repository } from './repository.js';

/** Checks a commit out in an empty folder, as a linked worktree on no branch. No hook is run for it. */
export async function addWorktree(repo: Repository, folder: string, commit: string): Promise<void> {
  await repo.text(['-c', 'core.hooksPath=/dev/null', 'worktree', 'add', '--quiet', '--detach', '--', folder, commit]);
}

/** Whatever was written there goes with it. Links are removed, not followed. */
export async function removeWorktree(repo: Repository, folder: string): Promise<boolean> {
  return (await repo.run(['worktree', 'remove', '--force', '--', folder], { detached: true })).status === 0;
}
