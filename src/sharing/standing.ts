import { outOfReach } from '../git/ref-lists.js';
import type { Investigation } from '../reasoning/investigation.js';
import { type Count, unsentOf } from './events.js';
import { isHooked } from './hooks/install.js';
import { seenOf } from './memory.js';
import { type News, newsOf } from './news.js';
import { branchesOf, ledgerOf, pinnedCommits, pinsOf } from './pins.js';
import { type Remote, remotesSetUp, trackingRefOf, treesSharedWith } from './remotes.js';
import type { Site } from './site.js';

/** How a tree stands with a remote, as of the last fetch or push. */
export interface RemoteStanding {
  remote: string;
  /** False for a named tree that is not sent there. */
  shared: boolean;
  unsent: Count;
  /** Whether `git push` runs our hook. */
  hooked: boolean;
  /** Pins whose commits the remote's branches do not contain. */
  held_pins: number;
  /** Why the journal last fetched from there was left out. */
  left_out: string | null;
}

async function heldPins({ repo }: Site, remote: Remote, tree: Investigation): Promise<number> {
  if (tree.commits.length === 0) return 0;
  const unsent = pinsOf([tree], await pinnedCommits(repo), ledgerOf(repo, remote).get()?.sent);
  return (await outOfReach(repo, unsent, [branchesOf(remote)])).length;
}

export function standingWithRemotes(site: Site, tree: Investigation): Promise<RemoteStanding[]> {
  const { repo, journal } = site;
  return Promise.all(
    remotesSetUp(repo.config).map(async (remote) => {
      const trackingRef = trackingRefOf(remote, journal.ref);
      const { head, refused } = seenOf(repo, trackingRef).get() ?? {};
      const [tip, held_pins, hooked] = await Promise.all([
        repo.objects.idOf(trackingRef),
        heldPins(site, remote, tree),
        isHooked(repo, 'pre-push'),
      ]);
      return {
        remote: remote.name,
        shared: treesSharedWith(repo.config, remote).includes(journal.ref),
        // A journal that is gone from there has all to be sent again.
        unsent: unsentOf(tree, tip && head),
        hooked,
        held_pins,
        left_out: refused && refused.tip === tip ? refused.cause : null,
      };
    }),
  );
}

const DAY = 86_400_000;

/** What the latest merges brought. Once shown, it stays for a day, or until others add more. */
export function showNews({ journal, now }: Site): News | undefined {
  const news = newsOf(journal).get();
  if (news && !news.shown) newsOf(journal).set({ ...news, shown: now() });
  return now() - (news?.shown ?? Infinity) < DAY ? news : undefined;
}
