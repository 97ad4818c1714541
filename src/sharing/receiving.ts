import { Refusal } from '../format/refusal.js';
import type { Manner } from '../git/transport.js';
import { DEFAULT_TREE } from '../journal/refs.js';
import { eachFetchedTree, fetchJournals, mergeFetched } from './merging.js';
import { refreshNotes } from './notes.js';
import { type Remote, treeNameOf } from './remotes.js';
import type { Site } from './site.js';

export interface TreeReceived {
  tree: string;
  outcome: 'current' | 'advanced' | 'merged';
  /** Null for a seat with a blind order, who must not learn how much others have done. */
  events: number | null;
  moves: number | null;
}

export interface Received {
  remote: string;
  trees: TreeReceived[];
}

/** Merges every tree that was fetched from the remote. One that is refused does not hold back the others. */
export async function mergeAll(site: Site, remote: Remote): Promise<Received> {
  const trees: TreeReceived[] = [];
  let failure: Refusal | undefined;
  await eachFetchedTree(site, remote, async (journal) => {
    try {
      const { outcome, added } = await mergeFetched(site, journal, remote);
      if (added.length === 0) await refreshNotes(site, journal);
      const tree = await journal.read();
      const sealed = await site.isSealed(tree);
      const kinds = added.map((hash) => tree.log.kindOf(tree.log.find(hash)));
      const count = (wanted: (kind?: string) => boolean) => (sealed ? null : kinds.filter(wanted).length);
      trees.push({
        tree: treeNameOf(journal.ref) ?? DEFAULT_TREE,
        outcome,
        events: count((kind) => kind !== 'merge'),
        moves: count((kind) => kind === 'move'),
      });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      failure ??= error;
    }
  });
  if (failure) throw failure;
  return { remote: remote.name, trees };
}

export async function receiveFrom(site: Site, remote: Remote, manner: Manner): Promise<Received> {
  await fetchJournals(site, remote, manner);
  return mergeAll(site, remote);
}
