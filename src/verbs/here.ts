import { commitMeant, commitReportLines, commitReports } from './support/commit-report.js';
import { revisionArgument } from './support/fields.js';
import { defineVerb } from './support/verb.js';

export default defineVerb({
  summary: 'Say what a commit was for',
  examples: ['here', 'here HEAD~3'],
  input: { rev: revisionArgument('the commit; HEAD by default') },
  cutsLists: true,
  async run(session, { rev }, most) {
    const tree = await session.read();
    return (await commitReports(session, tree, [await commitMeant(session, tree, rev)], most))[0]!;
  },
  text: commitReportLines,
});
