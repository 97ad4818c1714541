import { messageOf, Refusal } from '../format/refusal.js';
import { counted, shellWord } from '../format/text.js';
import { WHOLE_HISTORY } from '../git/journal-commits.js';
import { deleteRefs } from '../git/ref-lists.js';
import { addSetting } from '../git/settings.js';
import { fetchFrom, type Manner } from '../git/transport.js';
import { BUILD } from '../journal/build.js';
import { isWritable } from '../journal/files.js';
import type { Journal } from '../journal/journal.js';
import type { Merged } from '../journal/merge.js';
import { PINS } from '../journal/refs.js';
import { WHOLE_DEPTH, WITH_BLOBS } from './completing.js';
import { type Seen, seenOf } from './memory.js';
import { addNews } from './news.js';
import { refreshNotes } from './notes.js';
import { OURS, refspecOf, type Remote, sharedTreesKey, trackingRefOf, treeNameOf } from './remotes.js';
import type { Site } from './site.js';
import { treesIn, withTrees } from './trees.js';

/** Only another tip, or another version, changes these. */
const LASTING = ['broken-chain', 'newer-format'];
const RETRY_AFTER = 60_000;

const REWRITTEN = 'was rewritten or cut back';
export const DELETED = 'was deleted';

export function journalOf(remote: Remote, ref: string): string {
  const name = treeNameOf(ref);
  return `${remote.name}'s ${name === undefined ? 'journal' : `tree ${name}`}`;
}

/** How to get past a tip that was left out. */
function mendFor(remote: Remote, ref: string, { code, tip }: NonNullable<Seen['refused']>): string {
  if (code === 'newer-format') return 'Upgrade git-somatize.';
  if (code !== 'broken-chain') return `Try again with: git somatize pull ${shellWord(remote.name)}`;
  const replace = `git push --force-with-lease=${ref}:${tip} ${shellWord(remote.name)} ${ref}`;
  return `Replace it from a clone in which git somatize verify passes, and the others will send again what they have: ${replace}`;
}

export const warnOfLoss = ({ notice }: Site, remote: Remote, ref: string, how: string): void =>
  notice(`warning: ${journalOf(remote, ref)} ${how}; this clone keeps every event, and a push restores them there`);

/** Records that the remote's copy of a tree is at a tip which this clone holds. */
export async function markSeen(journal: Journal, remote: Remote, tip: string, lost?: string): Promise<void> {
  seenOf(journal.repo, trackingRefOf(remote, journal.ref)).set({ tip, head: await journal.source.headOf(tip), lost });
}

async function takeIn(site: Site, journal: Journal, remote: Remote, tip: string, seen: Seen = {}): Promise<Merged> {
  const { repo } = site;
  const last = seen.tip;
  if ((await repo.objects.info(tip))?.type !== 'commit') throw new Refusal('broken-chain', 'it is not a commit', '');
  const [name, ours] = [treeNameOf(journal.ref), await journal.tip()];
  // A tree that began here stays private, even if the remote has one of the same name.
  if (name !== undefined && !ours) await addSetting(repo, sharedTreesKey(remote.name), name);
  const isSetBack = async (from: string) =>
    (await repo.run(['merge-base', '--is-ancestor', from, tip], { env: WHOLE_HISTORY })).status === 1 &&
    // Another process here may have sent a later tip meanwhile.
    (await repo.objects.idOf(trackingRefOf(remote, journal.ref))) === tip;
  const merged = await journal.merge(tip);
  const rewritten = merged.outcome !== 'advanced' && last !== undefined && last !== tip && (await isSetBack(last));
  if (rewritten) warnOfLoss(site, remote, journal.ref, REWRITTEN);
  await markSeen(journal, remote, tip, rewritten ? REWRITTEN : last === tip ? seen.lost : undefined);
  if (merged.added.length === 0) return merged;
  const tree = await journal.read();
  const { log, commits } = tree;
  const added = merged.added.map((hash) => log.find(hash)).sort((a, b) => a - b);
  addNews(journal, tree, added);
  const ofKind = (kind?: string) => added.filter((event) => log.kindOf(event) === kind);
  const [ignored, unpinned] = [ofKind(), ofKind('unpin')];
  if (ignored.length > 0) {
    site.notice(
      `${counted(ignored.length, 'event')} from ${remote.name} kept and ignored; git somatize status says why`,
    );
  }
  await deleteRefs(repo, new Set(unpinned.map((event) => PINS + commits.word.at(log.subject.at(event)))));
  await refreshNotes(site, journal);
  return merged;
}

/** Verifies and merges what the last fetch brought of one tree. A tip that is refused is remembered, and left out. */
export async function mergeFetched(site: Site, journal: Journal, remote: Remote): Promise<Merged> {
  const trackingRef = trackingRefOf(remote, journal.ref);
  const memory = seenOf(site.repo, trackingRef);
  const seen = memory.get();
  const tip = await site.repo.objects.idOf(trackingRef);
  if (!tip) {
    if (seen?.tip) warnOfLoss(site, remote, journal.ref, DELETED);
    memory.set(seen?.tip || seen?.lost ? { lost: DELETED } : undefined);
    return { outcome: 'current', added: [] };
  }
  // A fault in our own journal is not the remote's.
  await journal.read();
  try {
    return await takeIn(site, journal, remote, tip, seen);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const again = LASTING.includes(error.code) ? undefined : site.now() + RETRY_AFTER;
    const reason = error.message + (error.code === 'newer-format' ? '; upgrade git-somatize' : '');
    const refused = {
      tip,
      code: error.code,
      cause: reason,
      build: BUILD,
      again,
      offline: site.offline && again !== undefined,
    };
    memory.set({ ...seen, refused });
    const cause = `${journalOf(remote, journal.ref)} was left out: ${reason}`;
    throw new Refusal(error.code, cause, mendFor(remote, journal.ref, refused), error.details);
  }
}

export const warnOf = ({ notice }: Site, error: unknown): void =>
  notice(`warning: ${messageOf(error)} (git somatize doctor says what to do)`);

/** For a command that was not asked to merge, and must go on. */
export async function mergeArrived(site: Site, journal: Journal, remote: Remote): Promise<void> {
  if (!isWritable(site.repo.commonDir)) {
    return site.notice(`warning: this repository is read-only, so ${journalOf(remote, journal.ref)} was not merged`);
  }
  await mergeFetched(site, journal, remote).catch((error) => warnOf(site, error));
}

/** Fetches the remote's journals whole, even into a shallow or partial clone. */
export function fetchJournals({ repo }: Site, remote: Remote, manner: Manner): Promise<void> {
  const flags = [
    '--prune',
    ...(repo.shallow ? [WHOLE_DEPTH] : []),
    ...(repo.config.flag(`remote.${remote.name}.promisor`) ? [WITH_BLOBS] : []),
    // Otherwise git would offer the remote every branch and pin, none of which can help.
    ...[`${OURS}tree*`, `${remote.namespace}tree*`].map((glob) => `--negotiation-tip=${glob}`),
  ];
  return fetchFrom(repo, remote.name, [refspecOf(remote)], manner, { flags });
}

/** Does something with the tree in use, and with each that was fetched from the remote. */
export async function eachFetchedTree(site: Site, remote: Remote, use: (journal: Journal) => Promise<void>) {
  await withTrees(site, [site.journal.ref, ...(await treesIn(site, remote))], async (journals) => {
    for (const journal of journals) await use(journal);
  });
}
