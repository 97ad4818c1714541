import { commitReportLines, commitReports, moveOrCommit } from './support/commit-report.js';
import { moveArgument } from './support/fields.js';
import { moveReport, moveReportLines } from './support/move-report.js';
import { defineVerb } from './support/verb.js';

export default defineVerb({
  summary: 'Show a move with its edges, its history and why it stands as it does; or a commit',
  examples: ['show too-strict', 'show refs/heads/main'],
  input: { name: moveArgument('a move or a revision; HEAD by default', { value: 'MOVE|REV', also: ['rev'] }) },
  journalOnly: true,
  cutsLists: true,
  async run(session, { name = 'HEAD' }, most) {
    const tree = await session.read();
    const { move, commit } = await moveOrCommit(session, tree, name);
    return move === undefined
      ? (await commitReports(session, tree, [commit], most))[0]!
      : moveReport(session, tree, move, most);
  },
  text: (shown, paint) => ('kind' in shown ? moveReportLines(shown, paint) : commitReportLines(shown, paint)),
});
