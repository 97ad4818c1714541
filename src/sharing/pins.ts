import { ifPossible } from '../format/possible.js';
import type { Config } from '../git/config.js';
import { listRefs, outOfReach } from '../git/ref-lists.js';
import type { Repository } from '../git/repository.js';
import { presentCommits } from '../git/revisions.js';
import { fetchFrom, listRemote, type Manner, placesFor } from '../git/transport.js';
import { replaceFile } from '../journal/files.js';
import { PINS } from '../journal/refs.js';
import type { Investigation } from '../reasoning/investigation.js';
import { NONE } from '../reasoning/store/store.js';
import { Memory, memoryPath } from './memory.js';
import { covers, type Remote, remotesSetUp } from './remotes.js';

/** The pins that a remote is known to have, and the unpinned commits that it is known to be rid of. */
interface Ledger {
  sent: string[];
  cleared: string[];
}

export const ledgerOf = (repo: Repository, { namespace }: Remote) => new Memory<Ledger>(repo, `${namespace}pins`);

/** Leaves the unsent pins where the pre-push hook can see, without Node, whether one has since been published. */
export const leaveForHook = (repo: Repository, { namespace }: Remote, commits: string[]): void =>
  ifPossible(() => replaceFile(memoryPath(repo, `${namespace}held`), commits.map((id) => `${id}\n`).join('')));

export async function pinnedCommits(repo: Repository): Promise<string[]> {
  return [...(await listRefs(repo, PINS))].flatMap(([ref, id]) => (ref === PINS + id ? id : []));
}

export const unpinnedIn = ({ log, commits }: Investigation): string[] =>
  log.subjectsOf('unpin').map((row) => commits.word.at(row));

/** The pins of commits that the trees mention, other than those `settled`. */
export function pinsOf(trees: Investigation[], pinned: string[], settled: string[] = []): string[] {
  const apart = new Set([...settled, ...trees.flatMap(unpinnedIn)]);
  return pinned.filter((commit) => !apart.has(commit) && trees.some(({ commits }) => commits.find(commit) !== NONE));
}

/** The remote's branches as last fetched, for `outOfReach`. */
export const branchesOf = ({ name }: Remote): string => `--glob=refs/remotes/${name}/*`;

export const BRANCHES_AND_TAGS = ['refs/heads/*', 'refs/tags/*'];
export const isBranchOrTag = (ref: string): boolean => BRANCHES_AND_TAGS.some((pattern) => covers(pattern, ref));

export const sendsEveryPin = (config: Config): boolean => config.get('somatize.pins') === 'always';

export interface Survey {
  /** The pins that the remote has, at every URL it is pushed to, and at any. */
  everywhere: Set<string>;
  anywhere: Set<string>;
  /** Those of the commits asked about that its branches and tags do not contain. */
  unpublished: Set<string>;
}

/** Asks the remote itself, since a branch fetched earlier may have been rewritten there to take a secret back. */
export async function survey(repo: Repository, { name }: Remote, commits: string[], manner: Manner): Promise<Survey> {
  const urls = await repo.records(['remote', 'get-url', '--push', '--all', '--', name]);
  const lists: Set<string>[] = [];
  const unpublished = new Set<string>();
  for (const place of await placesFor(repo, name, urls)) {
    const refs = [...(await listRemote(repo, place, [...BRANCHES_AND_TAGS, `${PINS}*`], manner))];
    const pins = new Set(refs.flatMap(([ref]) => (ref.startsWith(PINS) ? ref.slice(PINS.length) : [])));
    lists.push(pins);
    const tips = refs.flatMap(([ref, id]) => (isBranchOrTag(ref) ? id : []));
    const lacking = commits.filter((each) => !pins.has(each));
    for (const commit of await outOfReach(repo, lacking, tips)) unpublished.add(commit);
  }
  const anywhere = new Set(lists.flatMap((list) => [...list]));
  const everywhere = new Set([...anywhere].filter((commit) => lists.every((list) => list.has(commit))));
  return { everywhere, anywhere, unpublished };
}

/** Fetches one cited commit from a remote that has it. It gives why it could not, if a remote did not answer. */
export async function fetchPinned(repo: Repository, commit: string, manner: Manner): Promise<string | undefined> {
  let trouble;
  for (const { name } of remotesSetUp(repo.config)) {
    // Its pin may not have been sent yet, and most servers give any commit that their branches contain.
    for (const wanted of [PINS + commit, commit]) {
      const failure = await fetchFrom(repo, name, [wanted], manner).catch((error: Error) => error.message);
      if (!failure && (await presentCommits(repo, [commit])).length > 0) return undefined;
      if (!failure || /find remote ref|not our ref|unadvertised/.test(failure)) continue;
      trouble = failure;
      break;
    }
  }
  return trouble;
}
