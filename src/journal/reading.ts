import { brokenChain, Chain, lacksBody } from '../format/chain.js';
import { type JournalCommit, KEPT_FOLDER, parseCommit } from '../format/commit.js';
import type { Entry } from '../format/event.js';
import { Refusal } from '../format/refusal.js';
import { readJournalCommits, readJournalCommitsSync } from '../git/journal-commits.js';
import type { Repository } from '../git/repository.js';
import { Investigation } from '../reasoning/investigation.js';
import { absorb, replay } from '../reasoning/replay.js';
import { NONE } from '../reasoning/store/store.js';
import type { Replayed } from './cache.js';

/** What reading needs from wherever a journal is: a repository, or a pack in memory. */
export interface JournalSource {
  /** Hands over each commit that `tip` reaches and `base` does not: in any order, and fastest if parents first. */
  commits(tip: string, base: string | undefined, take: (commit: JournalCommit) => void): Promise<void>;
  /** The head that a commit's trailer names; nothing if the commit is absent. */
  headOf(commit: string): Promise<string | undefined>;
  /** The bytes at `kept/<digest>` in a commit; nothing if they are absent or larger than `most`. */
  kept(commit: string, digest: string, most: number): Promise<Uint8Array | undefined>;
}

export const sourceIn = (repo: Repository): JournalSource => ({
  commits: (tip, base, take) => readJournalCommits(repo, tip, base, take),
  async headOf(commit) {
    const object = await repo.objects.read(commit);
    return object && parseCommit(commit, object.bytes.toString()).head;
  },
  async kept(commit, digest, most) {
    const info = await repo.objects.info(`${commit}:${KEPT_FOLDER}/${digest}`);
    return info?.type === 'blob' && info.size <= most ? (await repo.objects.read(info.id))?.bytes : undefined;
  },
});

export interface Read {
  entries: Entry[];
  commits: number;
  /** Whether `tip` descends from the tip already known. */
  descends: boolean;
}

async function finish(chain: Chain, source: JournalSource, known?: Replayed): Promise<Read> {
  const heads = new Map<string, string>();
  for (const commit of chain.boundary()) {
    const head = commit === known?.tip ? known.tree.head : known?.tip && (await source.headOf(commit));
    if (!head || known?.tree.log.find(head) === NONE) {
      throw new Refusal(
        'shallow-journal',
        `the journal's history is cut off at commit ${commit}, as a shallow fetch leaves it`,
        'Fetch the rest with: git somatize pull',
      );
    }
    heads.set(commit, head);
  }
  return { entries: chain.finish(heads), commits: chain.commits, descends: heads.has(known?.tip ?? '') };
}

/** The checked events that `tip` has beyond `known`. It never gives part of a journal. */
export async function readBeyond(source: JournalSource, tip: string, known?: Replayed): Promise<Read> {
  const chain = new Chain();
  await source.commits(tip, known?.tip, (commit) => chain.add(commit));
  return finish(chain, source, known);
}

const BATCH = 64;

export interface Whole {
  tree: Investigation;
  commits: number;
  /** The events whose body is absent. */
  bodiless: string[];
}

/** Replays a whole journal while git is still reading it, so that neither waits and few events are held at once. */
export async function readWhole(source: JournalSource, tip: string): Promise<Whole> {
  const [chain, tree] = [new Chain(), new Investigation()];
  const bodiless: string[] = [];
  const takeIn = (entries: Entry[]) => {
    for (const entry of entries) if (lacksBody(entry)) bodiless.push(entry.hash);
    return absorb(tree, entries) - entries.length;
  };
  // A batch that cannot be taken in yet, or that displaces many events, makes the next one larger. So the cost stays linear.
  let batch = BATCH;
  await source.commits(tip, undefined, (commit) => {
    chain.add(commit);
    if (chain.pending >= batch) batch = chain.boundary().length > 0 ? batch * 2 : BATCH + takeIn(chain.finish());
  });
  if (chain.commits === 0) throw brokenChain({ commit: tip }, 'it is not a commit');
  takeIn((await finish(chain, source)).entries);
  return { tree, commits: chain.commits, bodiless };
}

export function replaySync(repo: Repository, tip: string, seed: number): Investigation {
  const chain = new Chain();
  readJournalCommitsSync(repo, tip, (commit) => chain.add(commit));
  return replay(chain.finish(), seed);
}
