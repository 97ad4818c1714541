import type { Repository } from './repository.js';

export interface LastCommit {
  commit: string;
  /** Its message without the trailers. */
  message: string;
  /** The values of each trailer that was asked for. */
  trailers: string[][];
  /** The commit that it replaced, if it was made by an amend. */
  amended: string | undefined;
  /** Whether it copies or reverts another. */
  replayed: boolean;
}

/** The commit just made, and what HEAD's reflog says of how. */
export async function lastCommit(repo: Repository, keys: string[]): Promise<LastCommit> {
  const log = async (format: string, ...more: string[]) =>
    (
      await repo.text(['log', '--no-show-signature', '--encoding=UTF-8', `--format=${format}`, ...more, 'HEAD', '--'])
    ).split('\0');
  const values = keys.map((key) => `%(trailers:key=${key},valueonly,unfold)`);
  const [[commit, whole, block, ...trailers], [how, previous]] = await Promise.all([
    log(['%H', '%B', '%(trailers)', ...values].join('%x00'), '-1'),
    log('%H %gs%x00', '-g', '-2').then((rows) => rows.map((row) => row.trim())),
  ]);
  const end = block ? whole!.lastIndexOf(block) : -1;
  const action = how?.slice(commit!.length + 1) ?? '';
  return {
    commit: commit!,
    message: (end < 0 ? whole! : whole!.slice(0, end)).trim(),
    trailers: trailers.map((lines) => lines.split('\n').filter(Boolean)),
    amended: action.startsWith('commit (amend)') ? previous?.split(' ')[0] : undefined,
    replayed: /^(commit \(cherry-pick\)|cherry-pick|revert|rebase)/.test(action),
  };
}
