import { sha256 } from '#sha256';
import { LIMITS } from '../format/limits.js';
import { Refusal } from '../format/refusal.js';
import type { Investigation } from '../reasoning/investigation.js';
import { keptBy } from '../reasoning/lookup.js';
import { NONE } from '../reasoning/store/store.js';
import type { JournalSource } from './reading.js';

/** A journal that can be read, in a repository or from a URL. */
export interface JournalReader {
  readonly source: JournalSource;
  /** The commit that the tree's ref points to now. */
  tip(): Promise<string | undefined>;
  /** The investigation as it is now. The next read or write may change it in place, and renumber its moves. */
  read(): Promise<Investigation>;
  /** Runs a reading of the source, fetching what a shallow or partial clone lacks if it turns out to be needed. */
  whole<T>(tip: string, reading: () => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

/** The bytes kept under a digest, or nothing if the journal does not hold them. */
export async function readKept(
  source: JournalSource,
  tree: Investigation,
  digest: string,
): Promise<Uint8Array | undefined> {
  const event = keptBy(tree, digest);
  const bytes = event === NONE ? undefined : await source.kept(tree.log.carrier.at(event), digest, LIMITS.kept);
  if (!bytes || sha256(bytes) === digest) return bytes;
  const commit = tree.log.carrier.at(event);
  throw new Refusal(
    'broken-chain',
    `the journal is broken at commit ${commit}: the value kept as ${digest} was changed`,
    'Take the journal from a clone in which git somatize verify passes.',
    { commit, event: tree.log.hashOf(event) },
  );
}
