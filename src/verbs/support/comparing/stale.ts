import { filesOf } from '../../../git/trees.js';
import { outdatedIn } from '../../../record/probe/graph.js';
import { Prober } from '../../../record/probe/prober.js';
import type { Session } from '../session.js';

/** The DVC stages that are stale at each of these commits, for those that have any. It runs no probe command. */
export async function staleAt({ repository: repo }: Session, commits: string[]): Promise<Map<string, string[]>> {
  const stale = new Map<string, string[]>();
  if (!repo || commits.length === 0) return stale;
  // Listing the files of every commit would be slow, so lock files are looked for where HEAD has them, and at the top.
  const atHead = await filesOf(repo, 'HEAD').catch(() => []);
  const locks = [
    ...new Set(['dvc.lock', ...atHead.map(({ path }) => path).filter((path) => path.endsWith('/dvc.lock'))]),
  ];
  const isLocked = async (commit: string) =>
    (await Promise.all(locks.map((lock) => repo.objects.info(`${commit}:${lock}`).catch(() => undefined)))).some(
      Boolean,
    );
  const locked = await Promise.all(commits.map(isLocked));
  const prober = new Prober(repo, { runsCommand: false });
  for (const commit of commits.filter((_, index) => locked[index])) {
    const graph = await prober.graphOf(commit).catch(() => null);
    if (graph && outdatedIn(graph).length > 0) stale.set(commit, outdatedIn(graph));
  }
  return stale;
}
