import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { summariser, summaryLine } from '../drawing/words.js';
import { ascending } from '../format/lists.js';
import { counted } from '../format/text.js';
import { blame, descendantsOf } from '../git/blame.js';
import { movesCiting } from '../reasoning/citing.js';
import type { Investigation } from '../reasoning/investigation.js';
import { findingsUnder, lineage } from '../reasoning/shape.js';
import type { Move } from '../reasoning/tables.js';
import { type CommitReport, commitReportLines, commitReports } from './support/commit-report.js';
import { required, text } from './support/fields.js';
import type { Session } from './support/session.js';
import { defineVerb } from './support/verb.js';
import { indented, more, newest, section } from './support/wording.js';

const isExplained = ({ cited_by, related, history }: CommitReport) => cited_by + related.length + history.length > 0;

/** The questions and hypotheses that moves were made for, and what was found under them. */
function reasonsFor(tree: Investigation, moves: Move[]): Move[] {
  const above = lineage(tree, moves, (move) => tree.kindOf(move) === 'question');
  const isMotive = (move: Move) => ['question', 'hypothesis'].includes(tree.kindOf(move));
  const findings = moves.flatMap((move) => findingsUnder(tree, move));
  return ascending(new Set([...[...above].filter(isMotive), ...findings]));
}

async function whyReport(session: Session, typed: string, most: number) {
  const [, file, first, last] =
    (!existsSync(resolve(session.cwd, typed)) && /^(.+):(\d+)(?:[-,](\d+))?$/.exec(typed)) || [];
  const path = file ?? typed;
  const [tree, blamed] = await Promise.all([
    session.read(),
    blame(session.repo, path, first && `${first},${last ?? first}`),
  ]);
  const ids = [...blamed.commits.keys()];
  const reports = await commitReports(session, tree, ids, most);
  const commits = reports.map((report) => ({ ...report, lines: blamed.commits.get(report.commit)! }));
  // An attempt often cites only the last of its commits.
  const later = ids.length === 1 && !isExplained(reports[0]!) ? await descendantsOf(session.repo, ids[0]!) : [];
  const firstCited = later.filter((commit) => movesCiting(tree, commit).length > 0).slice(0, 1);
  const [first_cited = null] = await commitReports(session, tree, firstCited, most);
  const citing = [
    ...reports.flatMap(({ commit, related }) => [commit, ...related.map((each) => each.commit)]),
    ...firstCited,
  ];
  const reasons = reasonsFor(
    tree,
    citing.flatMap((commit) => newest(movesCiting(tree, commit), most)),
  );
  return {
    path,
    commits,
    uncommitted: blamed.uncommitted,
    first_cited,
    reasons: newest(reasons, most).map(summariser(tree, session.now())),
    counts: { reasons: reasons.length },
  };
}

export default defineVerb({
  summary: 'Go from a file or a line, through blame, to the moves behind it',
  examples: ['why train.py:42', 'why train.py:40-60', 'why train.py'],
  input: { path: required(text('a file, with a line or a range after a colon', { positional: true, value: 'FILE' })) },
  cutsLists: true,
  run: (session, { path }, most) => whyReport(session, path, most),
  text({ commits, uncommitted, first_cited, reasons, counts }, paint) {
    const shown = commits.length === 1 ? commits : commits.filter(isExplained);
    const silent = commits.length - shown.length;
    return [
      shown.map((commit) => [
        commitReportLines(commit, paint),
        commits.length > 1 && indented(paint.faint(counted(commit.lines, 'line'))),
      ]),
      silent > 0 && `no move cites ${shown.length > 0 ? 'the other' : 'any of its'} ${counted(silent, 'commit')}`,
      uncommitted > 0 && `not committed yet: ${counted(uncommitted, 'line')}`,
      commits.length + uncommitted === 0 && 'the file is empty',
      first_cited && section('The first cited commit after it', commitReportLines(first_cited, paint), paint),
      section(
        'What for, and what came of it',
        [reasons.map((move) => summaryLine(move, paint)), more(counts.reasons, reasons, paint)],
        paint,
      ),
    ];
  },
});
