import { deleteRefs, outOfReach } from '../git/ref-lists.js';
import type { Repository } from '../git/repository.js';
import { type Manner, MOST_REFSPECS, pushTo } from '../git/transport.js';
import { PINS } from '../journal/refs.js';
import type { Investigation } from '../reasoning/investigation.js';
import {
  branchesOf,
  leaveForHook,
  ledgerOf,
  pinnedCommits,
  pinsOf,
  sendsEveryPin,
  survey,
  unpinnedIn,
} from './pins.js';
import type { Remote } from './remotes.js';

export interface Sending {
  manner: Manner;
  /** Asked for by name, and not from inside a hook: the remote is consulted, whatever is remembered of it. */
  asked: boolean;
  /** Also the pins of commits that the remote's branches and tags do not contain. */
  pins?: boolean;
  dryRun?: boolean;
}

export interface PinsSent {
  /** Pins of commits that the remote had already. */
  published: string[];
  /** Pins that carried code which the remote's branches and tags do not contain. */
  unpublished: string[];
  held: string[];
  removed: string[];
  /** Why some were not sent or removed. */
  trouble: string | null;
}

export const noPins = (): PinsSent => ({ published: [], unpublished: [], held: [], removed: [], trouble: null });

/** Pushes what was planned, and gives what came of it. */
async function carryOut(repo: Repository, { name }: Remote, plan: PinsSent, how: Sending): Promise<PinsSent> {
  // A pattern matches just that pin. Git would compare a plain name with every ref, at a hundred times the cost.
  const sending = (commits: string[]) => commits.map((commit) => `${PINS}${commit}*:${PINS}${commit}*`);
  const removing = plan.removed.map((commit) => `:${PINS}${commit}`);
  const outcomes = new Map([
    ...(await pushTo(repo, name, [...removing, ...sending(plan.published)], how.manner)),
    // These are code, so the user's own pre-push hooks, such as Git LFS or a secret scanner, must see them.
    ...(await pushTo(repo, name, sending(plan.unpublished), how.manner, { hooks: how.asked })),
  ]);
  // A pin that another clone sent at the same moment is no refusal, and the next push settles it.
  const went = (commit: string) => !['refused', 'overtaken', undefined].includes(outcomes.get(PINS + commit)?.outcome);
  const refused = [...outcomes.values()].find(({ outcome }) => outcome === 'refused');
  return {
    published: plan.published.filter(went),
    unpublished: plan.unpublished.filter(went),
    held: [...plan.held, ...[...plan.published, ...plan.unpublished].filter((commit) => !went(commit))],
    removed: plan.removed.filter(went),
    trouble: refused ? `${name} refused them: ${refused.reason}` : null,
  };
}

/** Sends those of the shared trees' pins that may go, and removes the pins that they, or the `own` tree, unpinned. */
export async function sendPins(
  repo: Repository,
  remote: Remote,
  { shared, own }: { shared: Investigation[]; own: Investigation },
  how: Sending,
): Promise<PinsSent> {
  const plan = noPins();
  const unpinned = new Set([...shared, own].flatMap(unpinnedIn));
  if (unpinned.size === 0 && shared.every(({ commits }) => commits.length === 0)) return plan;
  const pinned = await pinnedCommits(repo);
  const known = how.asked ? undefined : ledgerOf(repo, remote).get();
  const unsent = pinsOf(shared, pinned, [...(known?.sent ?? []), ...unpinned]);
  const everything = how.pins || sendsEveryPin(repo.config);
  const remember = (held: string[]) => shared.length > 0 && leaveForHook(repo, remote, held);
  if (!how.dryRun) {
    await deleteRefs(
      repo,
      pinned.filter((commit) => unpinned.has(commit)).map((commit) => PINS + commit),
    );
    if (!how.asked) remember(unsent);
  }
  const hopeless = how.asked || everything ? [] : await outOfReach(repo, unsent, [branchesOf(remote), '--tags']);
  const cleared = new Set(known?.cleared);
  if (hopeless.length === unsent.length && [...unpinned].every((commit) => cleared.has(commit)))
    return { ...plan, held: unsent };

  const there = await survey(repo, remote, unsent, how.manner);
  for (const commit of unsent.filter((each) => !there.everywhere.has(each))) {
    plan[!there.unpublished.has(commit) ? 'published' : everything ? 'unpublished' : 'held'].push(commit);
  }
  plan.removed = [...unpinned].filter((commit) => there.anywhere.has(commit));
  if (how.dryRun) return plan;
  // A backlog goes one batch with each of the user's pushes.
  if (!how.asked) plan.held = plan.held.concat(plan.published.splice(MOST_REFSPECS));

  const sent = await carryOut(repo, remote, plan, how);
  for (const commit of [...sent.published, ...sent.unpublished]) there.everywhere.add(commit);
  for (const commit of sent.removed) there.anywhere.delete(commit);
  ledgerOf(repo, remote).set({
    sent: pinned.filter((commit) => there.everywhere.has(commit)),
    cleared: [...unpinned].filter((commit) => !there.anywhere.has(commit)),
  });
  remember(sent.held);
  return sent;
}
