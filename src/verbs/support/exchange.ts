import { Refusal } from '../../format/refusal.js';
import { readCommit } from '../../git/revisions.js';
import { addSetting } from '../../git/settings.js';
import { adoptFrom } from '../../sharing/adoption.js';
import { askedOf } from '../../sharing/memory.js';
import { mergeAll, type Received, receiveFrom } from '../../sharing/receiving.js';
import {
  homeRemote,
  type Remote,
  remotesSetUp,
  sharedTreesKey,
  treeNameOf,
  treesSharedWith,
} from '../../sharing/remotes.js';
import { sendTo } from '../../sharing/sending.js';
import { mannerOf, setUpRemotes } from './remotes.js';
import type { Session } from './session.js';

/** Gives the results of those that succeed, and adds the others' refusals to the list. */
async function tryEach<R, T>(remotes: R[], use: (remote: R) => Promise<T>, refusals: Refusal[]): Promise<T[]> {
  const results: T[] = [];
  for (const remote of remotes) {
    try {
      results.push(await use(remote));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusals.push(error);
    }
  }
  return results;
}

function refuseIfAny(refusals: Refusal[]): void {
  const [first] = refusals;
  const cause = refusals.map(({ message }) => message).join('; ');
  if (first) throw new Refusal(first.code, cause, first.hint, first.details);
}

/** One remote's trouble does not hold back the others. */
async function withEach<T>(remotes: Remote[], use: (remote: Remote) => Promise<T>): Promise<T[]> {
  const refusals: Refusal[] = [];
  const results = await tryEach(remotes, use, refusals);
  refuseIfAny(refusals);
  return results;
}

export async function pull(session: Session, name: string | undefined): Promise<Received[]> {
  const { site, repo } = session;
  const home = homeRemote(repo.config);
  // A clone adopts here as its first command would have. Any other remote must be set up on purpose.
  const mayAdopt = remotesSetUp(repo.config).length === 0 && !askedOf(repo).get()?.declined;
  if (mayAdopt && home !== undefined && (name ?? home) === home) {
    const adopted = await adoptFrom(site, home, mannerOf(session), () => mannerOf(session));
    return [adopted ? await mergeAll(site, adopted) : { remote: home, trees: [] }];
  }
  return withEach(setUpRemotes(session, name), (remote) => receiveFrom(site, remote, mannerOf(session)));
}

/** Where a named tree goes: a tree that was never sent is not spread over several remotes unasked. */
async function remotesForTree({ repo, journal }: Session, tree: string, remotes: Remote[]): Promise<Remote[]> {
  if (!(await journal.tip()))
    throw new Refusal('unknown-tree', `there is no tree ${tree}`, 'Write a move in it first.');
  const shared = remotes.filter((remote) => treesSharedWith(repo.config, remote).includes(journal.ref));
  if (shared.length > 0 || remotes.length === 1) return shared.length > 0 ? shared : remotes;
  throw new Refusal('bad-input', `the tree ${tree} could go to several remotes`, 'Name the one that may have it.');
}

/** With `publishing`, a named tree in use is sent even if it never was before. */
export async function push(
  session: Session,
  name: string | undefined,
  how: { pins?: boolean; dryRun?: boolean; publishing?: boolean },
) {
  const { site, repo, journal } = session;
  const { pins, dryRun, publishing } = how;
  if (remotesSetUp(repo.config).length === 0) await session.read();
  const tree = publishing ? treeNameOf(journal.ref) : undefined;
  const remotes = setUpRemotes(session, name);
  return withEach(tree === undefined ? remotes : await remotesForTree(session, tree, remotes), async (remote) => {
    const manner = mannerOf(session);
    if (tree !== undefined && !dryRun) await addSetting(repo, sharedTreesKey(remote.name), tree);
    if (!dryRun && askedOf(repo).get()?.adopted) await (await import('../../sharing/setup.js')).finishAdoption(site);
    const sent = await sendTo(site, remote, { manner, asked: true, pins, dryRun }, publishing ? [journal.ref] : []);
    const described = (commits: string[]) =>
      Promise.all(
        commits.map(async (commit) => ({ commit, subject: (await readCommit(repo, commit))?.subject ?? '' })),
      );
    const { unpublished, held } = sent.pins;
    return { ...sent, pins: { ...sent.pins, unpublished: await described(unpublished), held: await described(held) } };
  });
}

export type Pushed = Awaited<ReturnType<typeof push>>[number];

/** Pulls from all before it pushes to any, so that each gets what the others had. */
export async function sync(session: Session, name: string | undefined) {
  const setUp = remotesSetUp(session.repo.config).map((remote) => remote.name);
  const names = name === undefined && setUp.length > 1 ? setUp : [name];
  const refusals: Refusal[] = [];
  const received = (await tryEach(names, (each) => pull(session, each), refusals)).flat();
  const sent = (await tryEach(received, ({ remote }) => push(session, remote, {}), refusals)).flat();
  refuseIfAny(refusals);
  return { received, sent };
}
