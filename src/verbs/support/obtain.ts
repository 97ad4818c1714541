import { Refusal } from '../../format/refusal.js';
import { shortId } from '../../format/text.js';
import { commitWithContent, presentCommits } from '../../git/revisions.js';
import { PINS } from '../../journal/refs.js';
import { movesCiting } from '../../reasoning/citing.js';
import { baseOf, isUnpinned, recordedContent, successorsOf } from '../../reasoning/commits.js';
import type { Investigation } from '../../reasoning/investigation.js';
import type { Session } from './session.js';

/** A snapshot stays with its author, but the work in it is often committed just as it ran. */
async function committedAs({ repo }: Session, tree: Investigation, snapshot: string): Promise<string | undefined> {
  const [base, content] = [baseOf(tree, snapshot), recordedContent(tree, snapshot)];
  return base && content && commitWithContent(repo, content, base);
}

/**
 * Gives a cited commit once it is in this repository, fetched if need be, or for a snapshot a commit of the very same
 * files. Otherwise it says whom to ask.
 */
export async function obtainCommit(session: Session, tree: Investigation, commit: string): Promise<string> {
  const { repo } = session;
  if ((await presentCommits(repo, [commit])).length > 0) return commit;
  const unpinned = isUnpinned(tree, commit);
  const [citer] = movesCiting(tree, commit);
  const author = citer === undefined ? 'its author' : tree.authorOf(citer);
  let trouble;
  if (!session.options.offline && !unpinned) {
    const [{ fetchPinned }, { mannerOf }] = await Promise.all([
      import('../../sharing/pins.js'),
      import('./remotes.js'),
    ]);
    trouble = await fetchPinned(repo, commit, mannerOf(session));
    if ((await presentCommits(repo, [commit])).length > 0) {
      await repo.refs.update([{ ref: PINS + commit, to: commit }]);
      return commit;
    }
  }
  const twin = await committedAs(session, tree, commit);
  if (twin) {
    session.notice(`the snapshot ${shortId(commit)} is not here; using ${shortId(twin)}, which has the same files`);
    return twin;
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
