import type { Paint } from '../drawing/paint.js';
import { SEPARATOR } from '../drawing/words.js';
import type { Fields } from '../format/event.js';
import type { KeptNode } from '../hypgraph/import/fields.js';
import { commitReportLines, commitReports, moveOrCommit } from './support/commit-report.js';
import { oneLine } from './support/comparing/lines.js';
import { moveArgument } from './support/fields.js';
import { moveReport, moveReportLines } from './support/move-report.js';
import { sinceBefore, sinceBeforeLines } from './support/comparing/predecessor.js';
import { defineVerb, type Lines } from './support/verb.js';
import { indented, section } from './support/wording.js';

const fromImports = () => import('../hypgraph/import/fields.js');

const inWords = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

const fieldLines = (fields: Fields = {}): Lines =>
  Object.entries(fields).map(([name, value]) => oneLine(`${name}: ${[value].flat().map(inWords).join(' ')}`, 4000));

const keptLines = ({ code, type, who, when, withdrawn, fields }: KeptNode, paint: Paint): Lines => [
  paint.strong(oneLine(code)) + SEPARATOR + oneLine(`${type} in HypGraph, by ${who}, ${when}`),
  indented([withdrawn !== null && paint.alarm(`withdrawn: ${oneLine(withdrawn)}`), fieldLines(fields)]),
];

export default defineVerb({
  summary: 'Show a move with its edges, its history and why it stands as it does; or a commit',
  details: 'For an attempt it adds what differs from the one before it.',
  examples: ['show too-strict', 'show refs/heads/main'],
  input: { name: moveArgument('a move or a revision; HEAD by default', { value: 'MOVE|REV', also: ['rev'] }) },
  journalOnly: true,
  cutsLists: true,
  async run(session, { name = 'HEAD' }, most) {
    const tree = await session.read();
    const subject = await moveOrCommit(session, tree, name).catch(async (refusal: unknown) => {
      const kept = (await fromImports()).keptNodes(tree, name);
      if (kept.length === 0) throw refusal;
      return { kept };
    });
    if ('kept' in subject) return subject;
    const { move, commit } = subject;
    if (move === undefined) return (await commitReports(session, tree, [commit], most))[0]!;
    const isImported = tree.log.entry(tree.moves.wording.at(move)).payload.step !== undefined;
    const [report, since, imported] = await Promise.all([
      moveReport(session, tree, move, most),
      tree.kindOf(move) === 'attempt' ? sinceBefore(session, tree, move) : undefined,
      isImported ? fromImports().then(({ importedFields }) => importedFields(tree, move)) : undefined,
    ]);
    return { ...report, since, imported };
  },
  text(shown, paint) {
    if ('kept' in shown) return shown.kept.map((node) => keptLines(node, paint));
    if (!('kind' in shown)) return commitReportLines(shown, paint);
    return [
      moveReportLines(shown, paint),
      shown.since && sinceBeforeLines(shown.since, paint),
      section('From HypGraph', fieldLines(shown.imported), paint),
    ];
  },
});
