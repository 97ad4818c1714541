import { Refusal } from '../format/refusal.js';
import { gitFailed } from './process.js';
import type { Repository } from './repository.js';

export interface Blamed {
  /** How many of the lines each commit last changed, most first. */
  commits: Map<string, number>;
  uncommitted: number;
}

/** `lines` is a range such as `12,20`. The path is taken as it is, never as a pattern or an option. */
export async function blame(repo: Repository, path: string, lines: string | undefined): Promise<Blamed> {
  const range = lines ? ['-L', lines] : [];
  const args = ['--no-optional-locks', 'blame', '--incremental', ...range, '--', path];
  const { status, stdout, stderr } = await repo.run(args);
  if (status !== 0) {
    const { code, message } = gitFailed(args, stderr);
    throw new Refusal(code, message, 'Give one file that git tracks, and lines that it has: FILE or FILE:LINE.');
  }
  const counts = new Map<string, number>();
  let uncommitted = 0;
  for (const [, commit, size] of stdout.toString().matchAll(/^([0-9a-f]{40,64}) \d+ \d+ (\d+)$/gm)) {
    if (/^0+$/.test(commit!)) uncommitted += Number(size);
    else counts.set(commit!, (counts.get(commit!) ?? 0) + Number(size));
  }
  return { commits: new Map([...counts].sort((a, b) => b[1] - a[1])), uncommitted };
}

/** The commits between one and HEAD that descend from it, oldest first. */
export const descendantsOf = (repo: Repository, commit: string): Promise<string[]> =>
  repo.records(['rev-list', '--ancestry-path', '--topo-order', '--reverse', `${commit}..HEAD`, '--']);
