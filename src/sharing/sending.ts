import { setTimeout as pause } from 'node:timers/promises';
import { messageOf, Refusal } from '../format/refusal.js';
import { pushTo, remoteFailed } from '../git/transport.js';
import type { Journal } from '../journal/journal.js';
import { cannotErase, holdsErasure } from '../journal/merge.js';
import { DEFAULT_TREE } from '../journal/refs.js';
import type { Investigation } from '../reasoning/investigation.js';
import { type Count, unsentOf } from './events.js';
import { seenOf } from './memory.js';
import { DELETED, fetchJournals, markSeen, mergeFetched, warnOfLoss } from './merging.js';
import { ledgerOf } from './pins.js';
import { type Remote, trackingRefOf, treeNameOf, treesSharedWith } from './remotes.js';
import { noPins, type PinsSent, type Sending, sendPins } from './sending-pins.js';
import type { Site } from './site.js';
import { withTrees } from './trees.js';

/** How often a push may be turned away with nobody having got in first. */
const MOST_STALLS = 5;
const MOST_TRIES = 100;

export interface TreeSent extends Count {
  tree: string;
}

export interface Sent {
  remote: string;
  trees: TreeSent[];
  pins: PinsSent;
}

/** Pushes one tree, merging and trying again when someone was first. It never forces. */
async function sendTree(site: Site, journal: Journal, remote: Remote, how: Sending): Promise<Count> {
  const { repo } = site;
  const { ref } = journal;
  const trackingRef = trackingRefOf(remote, ref);
  const memory = seenOf(repo, trackingRef);
  const fetched = () => repo.objects.idOf(trackingRef);
  // A tip that is refused here may have been mended there since, which the push will show.
  if ((await fetched()) !== memory.get()?.tip) await mergeFetched(site, journal, remote).catch(() => {});
  for (let [tries, stalls] = [1, 0]; ; tries++) {
    const [tip, last] = [await journal.tip(), await fetched()];
    const tree = await journal.read();
    if (holdsErasure(tree)) throw cannotErase();
    const count = unsentOf(tree, memory.get()?.head);
    if (!tip || how.dryRun || (tip === last && !how.asked)) return count;
    const pushed = (await pushTo(repo, remote.name, [`${tip}:${ref}`], how.manner)).get(ref);
    const { outcome = 'refused', reason = 'it gave no reason' } = pushed ?? {};
    if (outcome === 'refused') {
      throw new Refusal(
        'remote-refused',
        `${remote.name} refused ${ref} (${reason})`,
        'Ask its administrator to allow refs/somatize/*, or share through another remote: git somatize init REMOTE',
      );
    }
    if (outcome === 'overtaken') {
      await pause(Math.random() * Math.min(500, 20 * (2 ** (tries - 1) - 1)));
      await fetchJournals(site, remote, how.manner);
      await mergeFetched(site, journal, remote);
      if ((await fetched()) === last) stalls++;
      if (stalls === MOST_STALLS || tries === MOST_TRIES) throw remoteFailed(remote.name, `${ref}: ${reason}`);
      continue;
    }
    const wasGone = outcome === 'created' && memory.get()?.tip;
    if (wasGone) warnOfLoss(site, remote, ref, DELETED);
    // Whatever deleted the journal took the pins with it.
    if (outcome === 'created') ledgerOf(repo, remote).set(undefined);
    const sent = outcome === 'current' ? { events: 0, moves: 0 } : wasGone ? unsentOf(tree, undefined) : count;
    await markSeen(journal, remote, tip);
    return sent;
  }
}

/** Sends the trees that are shared with a remote, and `also` that one, then their pins. */
export function sendTo(site: Site, remote: Remote, how: Sending, also: string[] = []): Promise<Sent> {
  return withTrees(site, [...treesSharedWith(site.repo.config, remote), ...also], async (journals) => {
    const sent: TreeSent[] = [];
    const trees: Investigation[] = [];
    let failure;
    for (const journal of journals) {
      try {
        sent.push({ tree: treeNameOf(journal.ref) ?? DEFAULT_TREE, ...(await sendTree(site, journal, remote, how)) });
        trees.push(await journal.read());
      } catch (error) {
        // One tree's trouble does not hold back the others, but a remote that is down is not asked again.
        if (!(error instanceof Refusal) || error.code === 'remote-failed') throw error;
        failure ??= error;
      }
    }
    if (failure) throw failure;
    const pins = await sendPins(site.repo, remote, { shared: trees, own: await site.journal.read() }, how).catch(
      // The journal has gone, and must not be reported as unsent.
      (error): PinsSent => ({ ...noPins(), trouble: messageOf(error) }),
    );
    return { remote: remote.name, trees: sent, pins };
  });
}
