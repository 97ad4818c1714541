import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import canonicalize from 'canonicalize';
import { sha256 } from '#sha256';
import { Refusal } from '../../../format/refusal.js';
import { commitSnapshot, workingState } from '../../../git/snapshot.js';
import type { Draft } from '../../../journal/draft.js';
import { PINS } from '../../../journal/refs.js';
import { keptBy } from '../../../reasoning/lookup.js';
import { NONE } from '../../../reasoning/store/store.js';
import { earlierOutputs } from '../../../record/earlier.js';
import type { Environment, Place } from '../../../record/environment.js';
import { within } from '../../../record/paths.js';
import { type LeftOut, riskyAmong, type Roles, sortChanges } from '../../../record/uncommitted.js';
import type { Session } from '../session.js';

/** The commit that a trial measures. */
export interface Code {
  commit: string;
  /** For a snapshot of uncommitted work, the commit it is made on. */
  base?: string;
  content: string;
  leftOut: LeftOut[];
  /** The files that a snapshot holds although they have a credential in them. */
  risky?: LeftOut[];
}

export function placeOf({ repo, cwd, env }: Session): Place {
  if (repo.workTree) return { root: repo.workTree, cwd: realpathSync(cwd), env };
  throw new Refusal('no-work-tree', 'there is no working tree here to run in', 'Run it in a clone or a worktree.');
}

/** A path as it is recorded: from the top of the working tree if it is inside it. */
export function recordedPath({ root, cwd }: Place, typed: string): string {
  const path = resolve(cwd, typed);
  const inner = within(root, path);
  return inner === undefined ? path : inner || '.';
}

/** Files an environment once, and gives its digest. */
export function keepEnvironment(draft: Draft, environment: Environment): string {
  const bytes = Buffer.from(canonicalize(environment)!);
  const digest = sha256(bytes);
  return keptBy(draft.tree, digest) === NONE ? draft.keep(bytes, { what: 'environment' }) : digest;
}

/** HEAD if the working tree is clean, or else a snapshot of it. */
export async function workingCode(session: Session, root: string, roles: Omit<Roles, 'earlier'>): Promise<Code> {
  const { repo } = session;
  const [{ head, changes }, tree] = await Promise.all([workingState(repo, root), session.read(), repo.identity()]);
  const earlier = changes.length > 0 ? earlierOutputs(tree) : new Map();
  const { taken, leftOut } = sortChanges(root, changes, { ...roles, earlier });
  const isPinned = async (id: string) => (await repo.objects.idOf(PINS + id)) === id;
  const { commit, content } = await commitSnapshot(repo, root, { head, changes: taken }, isPinned);
  if (commit === head) return { commit, content, leftOut };
  return { commit, base: head, content, leftOut, risky: riskyAmong(root, taken) };
}
