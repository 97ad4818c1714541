import { join } from 'node:path';
import { ifPossible } from '../../format/possible.js';
import { Refusal } from '../../format/refusal.js';
import { BUILD } from '../../journal/build.js';
import type { Repository } from '../../git/repository.js';
import { filesOf } from '../../git/trees.js';
import { loadChecksummed, saveChecksummed } from '../../journal/files.js';
import type { Hashes } from './dvc/hashes.js';
import { declaresStages, type Graph } from './graph.js';

/** Gives the graph of a commit, or null where there is none, and remembers it in the cache. */
export class Prober {
  readonly command: string | undefined;
  private readonly graphs = new Map<string, Promise<Graph | null>>();
  private hashes: Hashes | undefined;

  constructor(
    private readonly repo: Repository,
    { runsCommand }: { runsCommand: boolean },
  ) {
    this.command = (runsCommand && repo.config.get('somatize.probe')) || undefined;
  }

  graphOf(commit: string): Promise<Graph | null> {
    if (!this.graphs.has(commit)) this.graphs.set(commit, this.load(commit));
    return this.graphs.get(commit)!;
  }

  /** Saves listing a commit's files, when those of its neighbour already show that it has no graph. */
  hasNone(commit: string): void {
    this.graphs.set(commit, Promise.resolve(null));
  }

  private async load(commit: string): Promise<Graph | null> {
    const { repo, command } = this;
    const path = join(repo.commonDir, 'somatize', 'cache', 'probes', `${commit}${command ? '.command' : ''}`);
    const stored = loadChecksummed<{ build: string; command?: string; graph: Graph | null }>(path);
    if (stored?.build === BUILD && stored.command === command) return stored.graph;
    const graph = command
      ? await (await import('./command.js')).probeByCommand(repo, command, commit)
      : await this.probeDvc(commit);
    ifPossible(() => saveChecksummed(path, { build: BUILD, command, graph }));
    return graph;
  }

  private async probeDvc(commit: string): Promise<Graph | null> {
    const listing = await filesOf(this.repo, commit);
    if (!listing.some(({ path }) => declaresStages(path))) return null;
    const [{ probeDvc }, { Hashes }] = await Promise.all([import('./dvc/probe.js'), import('./dvc/hashes.js')]);
    const read = async (id: string) => {
      const blob = await this.repo.objects.read(id);
      if (blob) return blob.bytes;
      throw new Refusal(
        'missing-object',
        `this clone lacks the file ${id} of ${commit}`,
        'Fetch it, or compare files alone with --files.',
      );
    };
    return probeDvc({ listing, read: (ids) => Promise.all(ids.map(read)) }, (this.hashes ??= new Hashes()));
  }
}
