import { commitReportLines, commitReports, moveOrCommit } from './support/commit-report.js';
import { oneLine } from './support/comparison-lines.js';
import { moveArgument } from './support/fields.js';
import { moveReport, moveReportLines } from './support/move-report.js';
import { sinceBefore, sinceBeforeLines } from './support/predecessor.js';
import { defineVerb } from './support/verb.js';
import { section } from './support/wording.js';

const fieldLine = ([name, value]: [string, unknown]): string =>
  oneLine(
    `${name}: ${[value]
      .flat()
      .map((each) => (typeof each === 'string' ? each : JSON.stringify(each)))
      .join(' ')}`,
    1500,
  );

export default defineVerb({
  summary: 'Show a move with its edges, its history and why it stands as it does; or a commit',
  examples: ['show too-strict', 'show refs/heads/main'],
  input: { name: moveArgument('a move or a revision; HEAD by default', { value: 'MOVE|REV', also: ['rev'] }) },
  journalOnly: true,
  cutsLists: true,
  async run(session, { name = 'HEAD' }, most) {
    const tree = await session.read();
    const { move, commit } = await moveOrCommit(session, tree, name);
    if (move === undefined) return (await commitReports(session, tree, [commit], most))[0]!;
    const isImported = tree.log.entry(tree.moves.wording.at(move)).payload.step !== undefined;
    const [report, since, imported] = await Promise.all([
      moveReport(session, tree, move, most),
      tree.kindOf(move) === 'attempt' ? sinceBefore(session, tree, move) : undefined,
      isImported ? (await import('../hypgraph/import/fields.js')).importedFields(tree, move) : undefined,
    ]);
    return { ...report, since, imported };
  },
  text: (shown, paint) =>
    'kind' in shown
      ? [
          moveReportLines(shown, paint),
          shown.since && sinceBeforeLines(shown.since, paint),
          section('From HypGraph', Object.entries(shown.imported ?? {}).map(fieldLine), paint),
        ]
      : commitReportLines(shown, paint),
});
