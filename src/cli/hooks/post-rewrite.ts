import { readFileSync } from 'node:fs';
import { counted, shortId } from '../../format/text.js';
import { readCommit } from '../../git/revisions.js';
import { isCited } from '../../reasoning/citing.js';
import { OURS, treeNameOf } from '../../sharing/remotes.js';
import { linksToRecord } from '../../sharing/rewrites.js';
import { treesIn } from '../../sharing/trees.js';
import { Session } from '../../verbs/support/session.js';

function record(session: Session, input: string): Promise<void> {
  return session.write(async (writing) => {
    const { tree, draft } = writing;
    const links = linksToRecord(tree, input);
    const contents = await Promise.all(
      links.map((link) => Promise.all(link.map(async (commit) => (await readCommit(session.repo, commit))?.content))),
    );
    links.forEach(([old, to], index) => {
      const [before, after] = contents[index]!;
      draft.add({ kind: 'rewrite', ref: old, payload: { to, tree: before, to_tree: after } });
      // Someone else may have cited it, and it has just lost its branch.
      if (before && isCited(tree, tree.commits.find(old))) writing.pin(old);
    });
    draft.subject = `rewrite ${links.length === 1 ? shortId(links[0]![0]) : counted(links.length, 'commit')}`;
  });
}

/** Records what became of the commits that any tree mentions. */
export async function postRewrite(session: Session): Promise<void> {
  const input = readFileSync(0, 'utf8');
  await record(session, input);
  for (const tree of (await treesIn(session.site, { namespace: OURS })).flatMap((ref) => treeNameOf(ref) ?? [])) {
    const named = await Session.open({ ...session.options, tree });
    await record(named, input).finally(() => named.close());
  }
}
