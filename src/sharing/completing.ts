import { Refusal } from '../format/refusal.js';
import { cutsInJournals, missingBeneath, uncut } from '../git/incomplete.js';
import { fetchFrom } from '../git/transport.js';
import { refspecOf, type Remote, remotesSetUp } from './remotes.js';
import { type Site, unasked } from './site.js';

// `--unshallow`, and the largest depth, would deepen the code as well.
export const WHOLE_DEPTH = '--depth=1000000000';
// A partial clone's own filter applies unless another is given.
export const WITH_BLOBS = '--filter=blob:limit=1g';

const incomplete = (cause: string): Refusal =>
  new Refusal(
    'incomplete-journal',
    `part of the journal is not in this shallow or partial clone (${cause})`,
    'Fetch the rest with: git somatize pull',
  );

/** Tries each remote until nothing is lacking. */
async function fetchUntil(
  { offline }: Site,
  remotes: Remote[],
  fetch: (remote: Remote) => Promise<void>,
  isWhole: () => Promise<boolean>,
): Promise<void> {
  let cause = offline ? 'no connection may be opened from here' : 'no remote has it';
  for (const remote of offline ? [] : remotes) {
    await fetch(remote).catch((error: Error) => (cause = error.message));
    if (await isWhole()) return;
  }
  throw incomplete(cause);
}

/** Undoes what a shallow fetch did to the journals. False if it did nothing. */
export async function deepen(site: Site, mayFetch = false): Promise<boolean> {
  const { repo } = site;
  const cuts = await cutsInJournals(repo);
  if (cuts.length === 0) return false;
  if (await uncut(repo, cuts)) return true;
  if (!mayFetch) return false;
  await fetchUntil(
    site,
    remotesSetUp(repo.config),
    (remote) => fetchFrom(repo, remote.name, [refspecOf(remote)], unasked(repo), { flags: [WHOLE_DEPTH] }),
    async () => (await cutsInJournals(repo)).length === 0 || uncut(repo, cuts),
  );
  return true;
}

/** Fetches what a partial clone left out, in one batch. */
async function fill(site: Site, tip: string): Promise<boolean> {
  const { repo } = site;
  const promisors = remotesSetUp(repo.config).filter(({ name }) => repo.config.flag(`remote.${name}.promisor`));
  let missing = (promisors.length > 0 && (await missingBeneath(repo, tip))) || [];
  if (missing.length === 0) return false;
  // As git's own lazy fetch asks, but a missing tree brings its blobs with it.
  const how = { flags: [WITH_BLOBS], settings: ['fetch.negotiationAlgorithm=noop'] };
  await fetchUntil(
    site,
    promisors,
    ({ name }) => fetchFrom(repo, name, missing, unasked(repo), how),
    async () => (missing = await missingBeneath(repo, tip)).length === 0,
  );
  return true;
}

/** The journal's `Completer`. */
export async function complete(site: Site, tip: string): Promise<boolean> {
  const deepened = await deepen(site, true);
  return (await fill(site, tip)) || deepened;
}
