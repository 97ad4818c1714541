import { messageOf, Refusal } from '../format/refusal.js';
import { shortId } from '../format/text.js';
import { deleteRefs } from '../git/ref-lists.js';
import { PINS } from '../journal/refs.js';
import { isUnpinned } from '../reasoning/commits.js';
import { NONE } from '../reasoning/store/store.js';
import { remotesSetUp } from '../sharing/remotes.js';
import { sendPins } from '../sharing/sending-pins.js';
import { commitMeant } from './support/commit-report.js';
import { required, revisionArgument } from './support/fields.js';
import { mannerOf } from './support/remotes.js';
import { defineVerb } from './support/verb.js';
import { indented } from './support/wording.js';

export default defineVerb({
  summary: 'Stop keeping a cited commit alive, here and on the remotes, for good',
  details:
    'The citation stays. Other clones drop their pin when they merge the journal. This erases nothing: a secret that was ever sent must be replaced.',
  examples: ['unpin 3f2a9c1e', 'unpin at-2.0'],
  input: { rev: required(revisionArgument("a revision, or an attempt's name for its commit")) },
  async run(session, { rev }) {
    const { repo } = session;
    const commit = await session.write(async ({ tree, draft }) => {
      const commit = await commitMeant(session, tree, rev);
      if (tree.commits.find(commit) === NONE && !(await repo.objects.idOf(PINS + commit))) {
        throw new Refusal('not-pinned', `commit ${shortId(commit)} has no pin`, 'Only a cited commit has one.');
      }
      if (!isUnpinned(tree, commit)) draft.add({ kind: 'unpin', ref: commit });
      draft.subject = `unpin ${shortId(commit)}`;
      return commit;
    });
    await deleteRefs(repo, [PINS + commit]);
    const remotes = [];
    for (const remote of remotesSetUp(repo.config)) {
      const trees = { shared: [], own: await session.read() };
      const removing = async () =>
        (await sendPins(repo, remote, trees, { manner: mannerOf(session), asked: true })).trouble;
      remotes.push({ remote: remote.name, trouble: await removing().catch(messageOf) });
    }
    return { commit, remotes };
  },
  status: ({ remotes }) => (remotes.some(({ trouble }) => trouble !== null) ? 1 : 0),
  text: ({ commit, remotes }, paint) => [
    `${paint.attempt(shortId(commit))} is unpinned`,
    indented(
      remotes.map(({ remote, trouble }) =>
        trouble === null
          ? `${remote} has no pin of it`
          : paint.alarm(`${remote} may still have the pin (${trouble}); the next push tries again`),
      ),
    ),
  ],
});
