import { upTo } from '../format/lists.js';
import { Refusal } from '../format/refusal.js';
import { counted, shellWord, shortId } from '../format/text.js';
import { listRefs, outOfReach } from '../git/ref-lists.js';
import type { Manner } from '../git/transport.js';
import { PINS } from '../journal/refs.js';
import { verifyJournal } from '../journal/verify.js';
import { isCited } from '../reasoning/citing.js';
import { NONE } from '../reasoning/store/store.js';
import { type Check, fine, INIT, note, trouble } from './check.js';
import { checkHooks } from './hooks/health.js';
import { askedOf, seenOf } from './memory.js';
import { fetchJournals, journalOf, mergeFetched } from './merging.js';
import { SHOWN_NOTES } from './notes.js';
import { covers, homeRemote, type Remote, remoteNames, remotesSetUp, trackingRefOf } from './remotes.js';
import { hasSetUp, type Site } from './site.js';
import { standingWithRemotes } from './standing.js';

const MOST_NAMED = 10;
const ON_A_BRANCH = ['--branches', '--remotes', '--tags'];

async function checkChain({ journal }: Site): Promise<Check> {
  const {
    ok,
    problem,
    checked = 0,
  } = await verifyJournal(journal).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    return { ok: false, problem: error.message, checked: 0 };
  });
  if (ok) return fine('chain', `${counted(checked, 'event')}, every hash as recorded`);
  const mend = `Find the last good commit with git reflog ${journal.ref}, then: git update-ref ${journal.ref} COMMIT && git somatize pull`;
  return trouble('chain', problem!, mend);
}

function checkRefspecs({ repo: { config }, journal }: Site): Check[] {
  const remotes = remotesSetUp(config).map(({ name }) => name);
  const harmful = (name: string, key: 'fetch' | 'push', isHarmful: (sides: string[]) => boolean, harm: string) =>
    config
      .all(`remote.${name}.${key}`)
      .filter((refspec) => isHarmful(refspec.split(':')))
      .map((refspec) => {
        const unset = `git config --unset --fixed-value ${shellWord(`remote.${name}.${key}`)} ${shellWord(refspec)}`;
        return trouble('refspec', `${name}'s ${key} refspec ${refspec} ${harm}`, unset);
      });
  const home = homeRemote(config);
  return [
    remotes.length > 0
      ? fine('refspec', `git fetch brings the journal from ${remotes.join(', ')}`)
      : home === undefined
        ? note('refspec', 'there is no remote, so the reasoning stays here')
        : trouble('refspec', 'no remote is set up, so the reasoning stays here', `${INIT} ${shellWord(home)}`),
    ...remoteNames(config).flatMap((name) => [
      ...harmful(
        name,
        'fetch',
        ([, to = '']) => covers(to, journal.ref),
        'writes over the journal, unsent moves and all',
      ),
      ...harmful(name, 'push', ([from]) => covers(from!, `${PINS}0`), 'takes in every pin, published or not'),
      ...(config.flag(`remote.${name}.mirror`)
        ? [note('refspec', `${name} is a mirror: only the pre-push hook keeps private trees and pins from it`)]
        : []),
    ]),
  ];
}

async function checkPins({ repo, journal }: Site): Promise<Check[]> {
  const pins = await listRefs(repo, PINS);
  const tree = await journal.read();
  const { commits, rewrites } = tree;
  const cited = upTo(commits.length).filter((row) => isCited(tree, row) && commits.unpinned.at(row) === NONE);
  const ids = (rows: number[]) => rows.map((row) => commits.word.at(row));
  const rewritten = new Set(rewrites.from.data.subarray(0, rewrites.length));
  const [exposed, adrift] = await Promise.all([
    // Other people's commits have their pins elsewhere. One that is here, and that no ref keeps, would be lost to gc.
    outOfReach(
      repo,
      ids(cited).filter((id) => pins.get(PINS + id) !== id),
      ['--glob=refs/*'],
    ),
    outOfReach(repo, ids(cited.filter((row) => !rewritten.has(row) && commits.base.at(row) === NONE)), ON_A_BRANCH),
  ]);
  const named = (some: string[]) => some.slice(0, MOST_NAMED).map(shortId).join(', ');
  const repin = exposed.slice(0, MOST_NAMED).map((commit) => `git update-ref ${PINS}${commit} ${commit}`);
  const checks = [
    exposed.length > 0
      ? trouble('pins', `gc could take ${counted(exposed.length, 'cited commit')}: ${named(exposed)}`, repin.join('\n'))
      : fine('pins', `${counted(pins.size, 'pin')}, and gc can take no cited commit`),
  ];
  if (adrift.length === 0) return checks;
  const text = `on no branch, and not known to be rewritten: ${named(adrift)}`;
  return [...checks, note('cited commits', text, 'If a forge squashed one, say into what: git somatize cite MOVE REV')];
}

async function checkRemote(site: Site, remote: Remote, manner: Manner): Promise<Check> {
  const { repo, journal } = site;
  const [subject, theirs] = [`remote ${remote.name}`, journalOf(remote, journal.ref)];
  const push = `git somatize push ${shellWord(remote.name)}`;
  const memory = seenOf(repo, trackingRefOf(remote, journal.ref));
  try {
    await fetchJournals(site, remote, manner);
    await mergeFetched({ ...site, notice: () => {} }, journal, remote);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const reach = `Check that this works: git ls-remote ${shellWord(remote.name)}`;
    return trouble(subject, error.message, error.code === 'remote-failed' ? reach : error.hint);
  }
  const { lost } = memory.get() ?? {};
  if (lost) return trouble(subject, `${theirs} ${lost}; this clone has every event`, push);
  const standing = (await standingWithRemotes(site, await journal.read())).find((each) => each.remote === remote.name)!;
  const { shared, unsent, held_pins } = standing;
  if (!shared) return note(subject, 'this tree is not sent there', `${push} --tree NAME`);
  if (unsent.events > 0) return note(subject, `${counted(unsent.events, 'event')} not yet sent`, push);
  if (held_pins === 0) return fine(subject, 'it has all of the journal');
  const held = `it has all of the journal; ${counted(held_pins, 'pin')} held back, since its branches lack that code`;
  return note(subject, held, `${push} --pins --dry-run`);
}

async function checkSetUp(site: Site): Promise<Check[]> {
  const { repo } = site;
  if (askedOf(repo).get()?.adopted) return [note('hooks', 'the first write here will install them', INIT)];
  if (!hasSetUp(repo)) return [trouble('hooks', 'they are not installed', INIT)];
  return [
    ...(await checkHooks(repo)),
    repo.config.all('notes.displayref').includes(SHOWN_NOTES)
      ? fine('notes', 'git log shows them')
      : note('notes', 'git log does not show them', INIT),
  ];
}

export async function examine(site: Site, manner: () => Manner): Promise<Check[]> {
  const chain = await checkChain(site);
  const checks = [chain, ...(await checkSetUp(site)), ...checkRefspecs(site)];
  if (chain.state !== 'ok') return checks;
  checks.push(...(await checkPins(site)));
  for (const remote of site.offline ? [] : remotesSetUp(site.repo.config)) {
    checks.push(await checkRemote(site, remote, manner()));
  }
  return checks;
}
