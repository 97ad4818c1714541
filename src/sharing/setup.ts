import { rmSync } from 'node:fs';
import { Refusal } from '../format/refusal.js';
import { deleteRefs, listRefs } from '../git/ref-lists.js';
import type { Repository } from '../git/repository.js';
import { addSetting, removeSetting } from '../git/settings.js';
import type { Manner } from '../git/transport.js';
import { type Installed, installHooks, linesToAdd, uninstallHooks } from './hooks/install.js';
import { askedOf, markFollowed, memoryPath } from './memory.js';
import { warnOf } from './merging.js';
import { NOTES, refreshNotes, SHOWN_NOTES } from './notes.js';
import { type Received, receiveFrom } from './receiving.js';
import {
  ifSetUp,
  OURS,
  refspecOf,
  type Remote,
  remoteNamed,
  remotesSetUp,
  sharedTreesKey,
  TRACKING,
} from './remotes.js';
import type { Site } from './site.js';
import { treesIn, withTrees } from './trees.js';

const DISPLAY = 'notes.displayRef';

async function setUpLocally(site: Site): Promise<Installed> {
  const installed = await installHooks(site.repo);
  await addSetting(site.repo, DISPLAY, SHOWN_NOTES);
  askedOf(site.repo).set({});
  markFollowed(site.repo);
  await withTrees(site, await treesIn(site, { namespace: OURS }), async (journals) => {
    for (const journal of journals) await refreshNotes(site, journal);
  });
  return installed;
}

/** Forgets what was fetched into a namespace, and what was known of it. */
async function forget(repo: Repository, namespace: string): Promise<void> {
  await deleteRefs(repo, (await listRefs(repo, namespace)).keys());
  rmSync(memoryPath(repo, namespace), { recursive: true, force: true });
}

export interface SetUp {
  remote: string | null;
  hooks: Installed;
  /** Null if there is no remote, or its journal could not be had. */
  received: Received | null;
}

export async function setUp(site: Site, name: string | undefined, manner: Manner): Promise<SetUp> {
  const { repo } = site;
  const hooks = await setUpLocally(site);
  if (name === undefined) return { remote: null, hooks, received: null };
  const remote = remoteNamed(repo.config, name);
  // A remote that was removed leaves its namespace behind, and this one may be another repository.
  if (!ifSetUp(repo.config, name)) await forget(repo, remote.namespace);
  await addSetting(repo, `remote.${name}.fetch`, refspecOf(remote));
  const received = await receiveFrom(site, remote, manner).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    warnOf(site, error);
    return null;
  });
  return { remote: name, hooks, received };
}

/** The first write in a clone that adopted a journal. */
export async function finishAdoption(site: Site): Promise<void> {
  const names = remotesSetUp(site.repo.config).map(({ name }) => name);
  const manual = linesToAdd(await setUpLocally(site));
  const goes = manual.length > 0 ? 'is shared with' : 'now goes with git push to';
  site.notice(
    [`Your reasoning ${goes} ${names.join(', ')}. To keep it here instead: git somatize uninstall`, ...manual].join(
      '\n',
    ),
  );
}

export interface Undone {
  remotes: string[];
  /** Whether the hooks and the notes went too, as they do unless one remote of several is named. */
  hooks: boolean;
  /** Hooks of the user's that were moved aside, and whose place another has taken. */
  stranded: string[];
}

/** Undoes `init` for some remotes. The journal and the pins stay. */
export async function undo({ repo }: Site, remotes: Remote[]): Promise<Undone> {
  // Or the next command would adopt the journal again.
  askedOf(repo).set({ declined: true });
  for (const remote of remotes) {
    await removeSetting(repo, `remote.${remote.name}.fetch`, refspecOf(remote));
    await removeSetting(repo, sharedTreesKey(remote.name));
    await forget(repo, remote.namespace);
  }
  const undone = { remotes: remotes.map(({ name }) => name), hooks: false, stranded: [] };
  if (remotesSetUp(repo.config).length > 0) return undone;
  const stranded = await uninstallHooks(repo);
  await removeSetting(repo, DISPLAY, SHOWN_NOTES);
  await deleteRefs(repo, (await listRefs(repo, NOTES, `${NOTES}-*`)).keys());
  await forget(repo, TRACKING);
  return { ...undone, hooks: true, stranded };
}
