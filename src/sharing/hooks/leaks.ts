import { outOfReach } from '../../git/ref-lists.js';
import type { Repository } from '../../git/repository.js';
import { listRemote, type Manner, placesFor } from '../../git/transport.js';
import { PINS, treeRef } from '../../journal/refs.js';
import { BRANCHES_AND_TAGS, isBranchOrTag, sendsEveryPin } from '../pins.js';
import { covers, ifSetUp, treesSharedWith } from '../remotes.js';
import { spells } from './push-above.js';

// A push of all refs, such as --mirror, takes ours along. A hook cannot take a ref out of a push, only stop it.

export interface Push {
  /** A remote's name, or a URL. */
  remote: string;
  url: string;
  /** What git gives pre-push. */
  input: string;
  /** The words of its command line, where they are known. */
  words: string[];
}

export interface Leaks {
  /** Pinned commits that the remote's branches and tags will not contain. */
  commits: string[];
  /** Whether this push would bring them there, and only a refusal of their branch would leave them exposed. */
  needsAtomic?: boolean;
  /** Why the remote could not be asked what they contain. */
  doubt?: string;
  /** The trees that are not shared there, with `undefined` for the default one. */
  trees: (string | undefined)[];
}

interface Update {
  from: string;
  id: string;
  to: string;
}

/** Journals, what was fetched of them, and the notes that quote them. */
const REASONING = /^refs\/(?:somatize(?:-remotes\/.+?)?\/tree(?:s\/([^/]+))?|notes\/somatize(?:-(.+))?)$/;

const updatesIn = (input: string): Update[] =>
  [...input.matchAll(/^(.+) (\w+) (\S+) \w+$/gm)].map(([, from, id, to]) => ({ from: from!, id: id!, to: to! }));

/** Whether the user asked for this ref. Only a pattern that says "pins" asks for code. */
function isNamed(ref: string, refspecs: string[]): boolean {
  return refspecs.some((refspec) => {
    const source = refspec.replace(/^\+?(refs\/)?([^:]*).*/s, 'refs/$2');
    const isOurs = ref.startsWith(PINS) ? source.startsWith(PINS) : /^refs\/(notes\/)?somatize/.test(source);
    return isOurs && covers(source, ref);
  });
}

const hasFlag = ({ words }: Push, flag: string, least: number) => words.some((word) => spells(word, flag, least));

async function unpublished(repo: Repository, push: Push, pins: string[], manner: Manner) {
  const branches = updatesIn(push.input).filter(({ from, to }) => isBranchOrTag(from) || isBranchOrTag(to));
  // A mirror is left with exactly our branches. Git does not tell the hook which it deletes.
  const isMirror = repo.config.flag(`remote.${push.remote}.mirror`) || hasFlag(push, '--mirror', 3);
  const isAtomic = hasFlag(push, '--atomic', 4) && !hasFlag(push, '--no-atomic', 7);
  const unsent = await outOfReach(repo, pins, isMirror ? ['--branches', '--tags'] : branches.map(({ id }) => id));
  if (unsent.length > 0 ? isMirror : isAtomic || pins.length === 0) return { commits: unsent };
  try {
    const [place] = await placesFor(repo, push.remote, [push.url]);
    const there = await listRemote(repo, place!, BRANCHES_AND_TAGS, manner);
    // This push may be the one that takes a secret back.
    const replaced = new Set(branches.flatMap(({ to }) => [to, `${to}^{}`]));
    const staying = [...there].flatMap(([ref, id]) => (replaced.has(ref) ? [] : id));
    const commits = await outOfReach(repo, unsent, staying);
    if (commits.length > 0 || isAtomic) return { commits };
    return { commits: await outOfReach(repo, pins, [...there.values()]), needsAtomic: true };
  } catch (error) {
    return { commits: unsent.length > 0 ? unsent : pins, doubt: (error as Error).message };
  }
}

/** What a push carries of ours that the user did not name, and that `git somatize push` would have held back. */
export async function leaksIn(repo: Repository, push: Push, manner: Manner): Promise<Leaks> {
  const { config } = repo;
  const refspecs = [...push.words, ...config.all(`remote.${push.remote}.push`)];
  const unnamed = updatesIn(push.input).filter(({ from }) => !isNamed(from, refspecs));
  const remote = ifSetUp(config, push.remote);
  const shared = remote ? treesSharedWith(config, remote) : [];
  const trees = unnamed.flatMap(({ from }) => {
    const found = REASONING.exec(from);
    return found && !(remote && from.startsWith(remote.namespace)) ? [found[1] ?? found[2]] : [];
  });
  const pins = sendsEveryPin(config) ? [] : unnamed.filter(({ from }) => from.startsWith(PINS)).map(({ id }) => id);
  return {
    ...(await unpublished(repo, push, pins, manner)),
    trees: [...new Set(trees)].filter((tree) => !shared.includes(treeRef(tree))),
  };
}
