import { readFileSync } from 'node:fs';
import { ifPossible } from '../format/possible.js';
import { Refusal } from '../format/refusal.js';
import { addSetting } from '../git/settings.js';
import { listRemote, type Manner } from '../git/transport.js';
import { isWritable } from '../journal/files.js';
import { askedOf, fetchHeadOf, markFollowed } from './memory.js';
import { fetchJournals } from './merging.js';
import { homeRemote, OURS, refspecOf, remoteNamed, remotesSetUp } from './remotes.js';
import { type Site, unasked, within } from './site.js';
import { treesIn } from './trees.js';

const ASKING_SECONDS = 5;
const FIRST_PAUSE = 15_000;
const LONGEST_PAUSE = 24 * 3_600_000;

/** Fetches the remote's journal and adds the refspec, if it has one. The first write does the rest. */
export async function adoptFrom(site: Site, name: string, asking: Manner, fetching: () => Manner) {
  const { repo } = site;
  markFollowed(repo);
  const refs = await listRemote(repo, name, [`${OURS}tree`, `${OURS}trees/*`], asking);
  if (![...refs.keys()].some((ref) => ref.startsWith(OURS))) return undefined;
  const remote = remoteNamed(repo.config, name);
  await fetchJournals(site, remote, fetching());
  await repo.rereadConfig();
  // Another command adopted it meanwhile.
  if (remotesSetUp(repo.config).length > 0) return remote;
  // In this order, so that a command killed in between starts again, and nothing is sent before the user is told.
  askedOf(repo).set({ adopted: name, again: 0 });
  await addSetting(repo, `remote.${name}.fetch`, refspecOf(remote));
  askedOf(repo).set({ adopted: name });
  return remote;
}

/** Asks a clone's remote for a journal: briefly, never prompting, and less often the longer it stays silent. */
export async function adopt(site: Site): Promise<void> {
  const { repo } = site;
  const name = homeRemote(repo.config)!;
  // A mirror has the journal already, and must hold no ref that its source lacks.
  if (!isWritable(repo.commonDir) || repo.config.flag(`remote.${name}.mirror`)) return;
  try {
    const remote = await adoptFrom(site, name, within(repo, ASKING_SECONDS, 'nobody'), () => unasked(repo));
    if (!remote) askedOf(repo).set({ none: true });
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== 'remote-failed') throw error;
    const { failures = 0, adopted } = askedOf(repo).get() ?? {};
    if (adopted) return repo.rereadConfig();
    const again = site.now() + Math.min(FIRST_PAUSE * 4 ** failures, LONGEST_PAUSE);
    askedOf(repo).set({ failures: failures + 1, again });
    if (failures === 0) site.notice(`warning: could not ask for a journal (${error.message}); try: git somatize pull`);
  }
}

/** The end of a URL as FETCH_HEAD has it, which leaves out the login and `.git`. */
const endOf = (url: string) => url.replace(/^.*[@:]/, '').replace(/(\.git)?\/*$/, '');

/**
 * `git pull origin main` skips the refspec. No hook makes up for that in a clone that has only read, or after a pull
 * that stopped at a conflict or brought no commits.
 */
export async function followPull(site: Site): Promise<void> {
  const { repo } = site;
  if (!isWritable(repo.commonDir)) return;
  markFollowed(repo);
  const fetched = ifPossible(() => readFileSync(fetchHeadOf(repo), 'utf8'));
  if (!fetched || fetched.includes(`'${OURS}tree`)) return;
  const manner = within(repo, ASKING_SECONDS, 'nobody');
  for (const remote of remotesSetUp(repo.config)) {
    const wasAsked = repo.config.all(`remote.${remote.name}.url`).some((url) => fetched.includes(`${endOf(url)}\n`));
    // From a remote that has no journal, every fetch looks as if it had skipped the refspec.
    if (wasAsked && (await treesIn(site, remote)).length > 0) await fetchJournals(site, remote, manner);
  }
}
