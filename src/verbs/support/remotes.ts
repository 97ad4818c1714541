import type { Paint } from '../../drawing/paint.js';
import { Refusal } from '../../format/refusal.js';
import { counted, firstLine, shellWord, shortId } from '../../format/text.js';
import { redactText } from '../../format/credentials.js';
import { readCommit } from '../../git/revisions.js';
import { addSetting } from '../../git/settings.js';
import type { Manner } from '../../git/transport.js';
import { didYouMean, nearMisses } from '../../reasoning/lookup.js';
import { adoptFrom, homeRemote } from '../../sharing/adoption.js';
import { mergeAll, type Received, receiveFrom } from '../../sharing/receiving.js';
import {
  type Remote,
  remoteNames,
  remotesSetUp,
  sharedTreesKey,
  treeNameOf,
  treesSharedWith,
} from '../../sharing/remotes.js';
import { sendTo } from '../../sharing/sending.js';
import { askedOf, within } from '../../sharing/site.js';
import { text } from './fields.js';
import type { Session } from './session.js';
import { amountOf, ofTree } from './sharing-lines.js';
import type { Lines } from './verb.js';
import { indented } from './wording.js';

// What the verbs that talk to remotes share.

export const remoteArgument = (help: string) => text(help, { positional: true, value: 'REMOTE' });

const UNATTENDED_SECONDS = 600;

/** A person at a terminal may be asked for a password, and decides how long to wait. */
export function mannerOf({ repo, options }: Session): Manner {
  if (options.offline)
    throw new Refusal('offline', 'this session opens no connection', 'Run it from the command line.');
  const stdin = options.terminal?.streams.stdin;
  // A raw terminal belongs to the TUI.
  return stdin?.isTTY && !stdin.isRaw ? { asks: 'terminal' } : within(repo, UNATTENDED_SECONDS, 'askpass');
}

export function knownRemote({ repo }: Session, name: string): string {
  const names = remoteNames(repo.config);
  if (names.includes(name)) return name;
  throw new Refusal(
    'unknown-remote',
    `there is no remote named ${firstLine(redactText(name).text)}`,
    didYouMean(nearMisses(name, names)) ?? 'Add it with: git remote add NAME URL',
  );
}

/** The remote that is named, or all that were set up. */
export function setUpRemotes(session: Session, name: string | undefined): Remote[] {
  if (name !== undefined) knownRemote(session, name);
  const remotes = remotesSetUp(session.repo.config).filter((remote) => remote.name === (name ?? remote.name));
  if (remotes.length > 0) return remotes;
  throw new Refusal(
    'not-set-up',
    `${name === undefined ? 'no remote is' : `${name} is not`} set up to share the reasoning`,
    `Set it up with: git somatize init ${name === undefined ? 'REMOTE' : shellWord(name)}`,
  );
}

/** One remote's trouble does not hold back the others. */
async function withEach<T>(remotes: Remote[], use: (remote: Remote) => Promise<T>): Promise<T[]> {
  const [results, refusals]: [T[], Refusal[]] = [[], []];
  for (const remote of remotes) {
    try {
      results.push(await use(remote));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusals.push(error);
    }
  }
  const [first] = refusals;
  if (first)
    throw new Refusal(first.code, refusals.map(({ message }) => message).join('; '), first.hint, first.details);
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

export function receivedLines({ remote, trees }: Received): Lines {
  const changed = trees.filter(({ outcome, events }) => outcome !== 'current' && events !== 0);
  if (changed.length === 0) return `nothing new from ${remote}`;
  return changed.map(({ tree, events, moves }) =>
    events === null || moves === null
      ? `merged from ${remote}${ofTree(tree)}`
      : `received ${amountOf({ events, moves })} from ${remote}${ofTree(tree)}`,
  );
}

export function sentLines({ remote, trees, pins }: Awaited<ReturnType<typeof push>>[0], paint: Paint, dry: boolean) {
  const [sent, removed] = dry ? ['would send', 'would remove'] : ['sent', 'removed'];
  const changed = trees.filter(({ events }) => events > 0);
  const listed = (commits: typeof pins.held) =>
    indented(commits.map(({ commit, subject }) => `${paint.attempt(shortId(commit))} ${firstLine(subject)}`));
  return [
    changed.length === 0 && `nothing new for ${remote} in the journal`,
    changed.map(({ tree, ...count }) => `${sent} ${amountOf(count)} to ${remote}${ofTree(tree)}`),
    indented([
      pins.published.length > 0 && `${sent} ${counted(pins.published.length, 'pin')} of code that it has`,
      pins.removed.length > 0 && `${removed} ${counted(pins.removed.length, 'pin')}`,
      pins.unpublished.length > 0 && [`${sent} this code, which is on none of its branches:`, listed(pins.unpublished)],
      pins.trouble !== null && paint.alarm(`pins were not sent (${pins.trouble})`),
      pins.held.length > 0 &&
        paint.faint(
          `${counted(pins.held.length, 'pin')} held back; see which with: git somatize push --pins --dry-run`,
        ),
    ]),
  ];
}
