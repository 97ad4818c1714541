import { Refusal } from '../../format/refusal.js';
import { shortId } from '../../format/text.js';
import { presentCommits } from '../../git/revisions.js';
import { PINS } from '../../journal/refs.js';
import { movesCiting } from '../../reasoning/citing.js';
import { successorsOf } from '../../reasoning/commits.js';
import type { Investigation } from '../../reasoning/investigation.js';
import { NONE } from '../../reasoning/store/store.js';
import type { Session } from './session.js';

/** Makes sure that a cited commit is in this repository, by fetching it if need be, or says whom to ask for it. */
export async function obtainCommit(session: Session, tree: Investigation, commit: string): Promise<void> {
  const { repo } = session;
  if ((await presentCommits(repo, [commit])).length > 0) return;
  const row = tree.commits.find(commit);
  const unpinned = row !== NONE && tree.commits.unpinned.at(row) !== NONE;
  const [citer] = movesCiting(tree, commit);
  const author = citer === undefined ? 'its author' : tree.authorOf(citer);
  let trouble;
  if (!session.options.offline && !unpinned) {
    const [{ fetchPinned }, { mannerOf }] = await Promise.all([
      import('../../sharing/pins.js'),
      import('./remotes.js'),
    ]);
    trouble = await fetchPinned(repo, commit, mannerOf(session));
    if ((await presentCommits(repo, [commit])).length > 0)
      return repo.refs.update([{ ref: PINS + commit, to: commit }]);
  }
  const successor = (await presentCommits(repo, successorsOf(tree, commit))).at(-1);
  throw new Refusal(
    'missing-commit',
    `commit ${shortId(commit)} is not in this repository${trouble ? `, and could not be fetched (${trouble})` : ''}`,
    (unpinned
      ? `It was unpinned for good. Ask ${author} about it.`
      : `Ask ${author} to run: git somatize push --pins`) +
      (successor
        ? `\nIt was rewritten as ${shortId(successor)}, which is here: git switch --detach ${shortId(successor)}`
        : ''),
  );
}
