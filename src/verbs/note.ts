import { firstLine, shortId } from '../format/text.js';
import { commitMeant } from './support/commit-report.js';
import { message, revisionArgument } from './support/fields.js';
import { isSentence } from './support/making.js';
import { defineWrite } from './support/verb.js';
import { proseFrom } from './support/writing.js';

export default defineWrite({
  summary: 'Write a note on a commit',
  examples: ['note -m "Only builds with the old compiler."', 'note at-2.0 -m "Needs 24 GB."'],
  input: {
    rev: revisionArgument("a revision, or an attempt's name for its commit; HEAD by default"),
    message: message('the note', ({ rev }) => !isSentence(rev)),
  },
  async plan({ session, tree, draft }, { rev, message }) {
    const lone = message === undefined && isSentence(rev);
    const commit = await commitMeant(session, tree, lone ? undefined : rev);
    const text = proseFrom(lone ? rev : message);
    draft.add({ kind: 'note', ref: commit, body: { text } });
    draft.subject = `note ${shortId(commit)}`;
    return () => ({ commit, text });
  },
  text: ({ commit, text }, paint) => `noted on ${paint.attempt(shortId(commit))}: ${firstLine(text)}`,
});
