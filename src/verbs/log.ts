import type { Paint } from '../drawing/paint.js';
import { summaryLine } from '../drawing/words.js';
import { Refusal } from '../format/refusal.js';
import { counted, shortId, someOf } from '../format/text.js';
import { findCommit } from '../git/revisions.js';
import { changesWithin } from '../git/trees.js';
import { movesCiting } from '../reasoning/citing.js';
import { isPruned, rulingOn } from '../reasoning/courses.js';
import type { Investigation } from '../reasoning/investigation.js';
import { Prober } from '../record/probe/prober.js';
import { commitLine, commitMeant, type CommitReport, commitReports, relatedLines } from './support/commit-report.js';
import { compareSides, type Comparison, type Side, sideOf } from './support/comparing/comparison.js';
import { briefLines } from './support/comparing/lines.js';
import { flag, moveArgument, number } from './support/fields.js';
import { badInput } from './support/input.js';
import { obtainCommit } from './support/obtain.js';
import type { Session } from './support/session.js';
import { defineVerb, type Lines } from './support/verb.js';
import { historyLine, indented, more } from './support/wording.js';

const MOST_COMMITS = 10;

export interface LogStep extends CommitReport, Comparison {
  /** Its first parent, which it is compared with. */
  parent: string | null;
  /** Every move that cites it is on a pruned line, and it is not doubted. */
  pruned: boolean;
  /** The decision that folds it. */
  pruned_by: string | null;
}

/** The commits asked for, newest first, each with its parents. */
async function commitsIn(session: Session, tree: Investigation, range: string | undefined, most: number | undefined) {
  const { repo } = session;
  const resolved = async (name: string) =>
    obtainCommit(session, tree, await commitMeant(session, tree, name || 'HEAD'));
  const [, from = '', dots, to = ''] = /^(.*?)(\.\.\.?)(.*)$/.exec(range ?? '') ?? [];
  const everywhere = async () => [
    '--branches',
    '--tags',
    '--remotes',
    ...((await findCommit(repo, 'HEAD')) ? ['HEAD'] : []),
  ];
  const tips = dots
    ? [(await resolved(from)) + dots + (await resolved(to))]
    : range
      ? [await resolved(range)]
      : await everywhere();
  const limit = Math.min(most ?? (dots ? Infinity : MOST_COMMITS), 2 ** 31 - 1);
  const lines = await repo.records(['rev-list', '--date-order', '--parents', `--max-count=${limit}`, ...tips, '--']);
  return lines.map((line) => line.split(' ') as [commit: string, parent?: string]);
}

function foldedBy(tree: Investigation, { commit, doubted }: CommitReport): string | null {
  const citing = movesCiting(tree, commit);
  const folds = !doubted && citing.length > 0 && citing.every((move) => isPruned(tree, move));
  return folds ? tree.nameOf(rulingOn(tree, citing.at(-1)!)) : null;
}

function stepLines(step: LogStep, below: LogStep | undefined, paint: Paint): Lines {
  const { moves, parent } = step;
  return [
    commitLine(step, paint),
    indented([
      moves.map((move) => summaryLine(move, paint)),
      more(step.cited_by, moves, paint),
      relatedLines(step, ':', paint, paint.faint),
      step.history.map((row) => historyLine(row, paint)),
      parent && below && below.commit !== parent && paint.faint(`compared with ${shortId(parent)}`),
      briefLines(step.probe === 'files' ? step : { ...step, files: [] }, paint),
      parent && step.probe !== 'files' && step.nodes.length === 0 && paint.faint('no node is affected'),
    ]),
  ];
}

export default defineVerb({
  summary: 'List commits with what each did, the moves that cite it, and its verdict or doubt',
  details:
    'Each commit is compared with its first parent, as diff would. A commit whose moves are all on abandoned lines is folded, unless it is doubted.',
  examples: ['log', 'log main..fix', 'log at-2.0 --most 30 --all-lines'],
  input: {
    range: moveArgument('A..B, or where to start; every branch by default', { value: 'MOVE|REV', also: ['rev'] }),
    most: number(`how many commits; ${MOST_COMMITS} by default, or all of A..B`, { value: 'N', short: 'n' }),
    allLines: flag('show folded commits too'),
    files: flag('use no probe: each file is a node'),
  },
  cutsLists: true,
  async run(session, { range, most, allLines, files }, mostListed) {
    if (most !== undefined && !(Number.isInteger(most) && most > 0))
      throw badInput('log', '--most must be a whole number from 1');
    const { repo } = session;
    const tree = await session.read();
    const line = await commitsIn(session, tree, range, most);
    const pairs = line.map(([commit, parent]): [string, string] => [parent ?? commit, commit]);
    const [reports, changes] = await Promise.all([
      commitReports(
        session,
        tree,
        line.map(([commit]) => commit),
        mostListed,
      ),
      changesWithin(repo, pairs, false),
    ]);
    const prober = files ? undefined : new Prober(repo, { runsCommand: true });
    const commits: LogStep[] = [];
    for (const [index, report] of reports.entries()) {
      // The attempts that cite each commit are listed, so there is no need to warn that there are several.
      const sides = pairs[index]!.map((commit): Side => ({ ...sideOf(tree, { commit }), warnings: [] })) as [
        Side,
        Side,
      ];
      const compare = (using: Prober | undefined) => compareSides(session, tree, sides, using, changes[index]!);
      // One commit at which the probe fails must not hide the rest of the line.
      const comparison = await compare(prober).catch(async (error: unknown) => {
        if (!(error instanceof Refusal) || error.code !== 'bad-probe') throw error;
        return { ...(await compare(undefined)), warnings: [error.message] };
      });
      const by = foldedBy(tree, report);
      commits.push({ ...report, parent: line[index]![1] ?? null, pruned: by !== null, pruned_by: by, ...comparison });
    }
    return { commits, folded: allLines ? 0 : commits.filter(({ pruned }) => pruned).length };
  },
  text({ commits, folded }, paint) {
    if (commits.length === 0) return 'no commits';
    const shown = folded > 0 ? commits.filter(({ pruned }) => !pruned) : commits;
    const decisions = [...new Set(commits.flatMap(({ pruned_by }) => pruned_by ?? []))];
    return [
      shown.map((step, index) => stepLines(step, shown[index + 1], paint)),
      folded > 0 &&
        paint.faint(`⋯ ${counted(folded, 'commit')} folded by ${someOf(decisions)} (--all-lines shows them)`),
    ];
  },
});
