import { messageOf } from '../../format/refusal.js';
import { counted, shortId } from '../../format/text.js';
import { pushAbove } from '../../sharing/hooks/push-above.js';
import { askedOf, markFollowed, seenOf } from '../../sharing/memory.js';
import { eachFetchedTree, fetchJournals, mergeArrived } from '../../sharing/merging.js';
import { ifSetUp, remotesSetUp, trackingRefOf } from '../../sharing/remotes.js';
import { sendTo } from '../../sharing/sending.js';
import { inHook } from '../../sharing/site.js';
import type { Session } from '../../verbs/support/session.js';
import { amountOf, ofTree } from '../../verbs/support/exchange-lines.js';

export async function prePush({ site, repo, notice }: Session, [name]: string[]): Promise<void> {
  const remote = ifSetUp(repo.config, name);
  if (!remote) return;
  if (askedOf(repo).get()?.adopted) throw new Error(`${name} was only read from so far; share with: git somatize init`);
  const { kind } = pushAbove();
  if (kind === 'dry') return;
  if (kind === 'unknown') throw new Error('this push may be a dry run; send it with: git somatize push');
  const sending = sendTo(site, remote, { manner: inHook(repo), asked: false });
  const { trees, pins } = await sending.catch((error) => {
    throw new Error(`${messageOf(error)} (the next push tries again, as does: git somatize push)`);
  });
  for (const { tree, ...count } of kind === 'quiet' ? [] : trees) {
    if (count.events > 0) notice(`somatize: sent ${amountOf(count)} to ${name}${ofTree(tree)}`);
  }
  if (pins.unpublished.length > 0) {
    const sent = pins.unpublished.map(shortId).join(', ');
    notice(
      `somatize: sent ${counted(pins.unpublished.length, 'unpublished commit')}, as somatize.pins is always: ${sent}`,
    );
  }
  if (pins.trouble !== null) notice(`warning: pins were not sent (${pins.trouble})`);
}

/** `named` is the remote of a pull that skipped the refspec. */
export async function postMerge({ site, repo }: Session, [named]: string[]): Promise<void> {
  if (named !== undefined) markFollowed(repo);
  for (const remote of remotesSetUp(repo.config)) {
    if (remote.name === named) await fetchJournals(site, remote, inHook(repo));
    await eachFetchedTree(site, remote, async (journal) => {
      const trackingRef = trackingRefOf(remote, journal.ref);
      const [tip, seen] = [await repo.objects.idOf(trackingRef), seenOf(repo, trackingRef).get()];
      if (tip !== (seen?.refused ?? seen)?.tip) await mergeArrived(site, journal, remote);
    });
  }
}
