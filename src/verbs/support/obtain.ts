import { Refusal } from '../../format/refusal.js';
import { shortId } from '../../format/text.js';
import { presentCommits } from '../../git/revisions.js';
import { movesCiting } from '../../reasoning/citing.js';
import { successorsOf } from '../../reasoning/commits.js';
import type { Investigation } from '../../reasoning/investigation.js';
import type { Session } from './session.js';

/** Makes sure that a cited commit is in this repository, or says whom to ask for it. */
export async function obtainCommit(session: Session, tree: Investigation, commit: string): Promise<void> {
  const { repo } = session;
  if ((await presentCommits(repo, [commit])).length > 0) return;
  const [citer] = movesCiting(tree, commit);
  const successor = (await presentCommits(repo, successorsOf(tree, commit))).at(-1);
  throw new Refusal(
    'missing-commit',
    `commit ${shortId(commit)} is not in this repository`,
    `Ask ${citer === undefined ? 'its author' : tree.authorOf(citer)} to run: git somatize push --pins` +
      (successor
        ? `\nIt was rewritten as ${shortId(successor)}, which is here: git switch --detach ${shortId(successor)}`
        : ''),
  );
}
