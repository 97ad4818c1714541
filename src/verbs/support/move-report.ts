import { type Paint, said } from '../../drawing/paint.js';
import { invocationOf, spreadInWords, trialLine, valuesInWords } from '../../drawing/trial-words.js';
import { edgeInWords, evidenceInWords, type Summary, summariser, summaryLine, wordedBy } from '../../drawing/words.js';
import { firstLine, someOf } from '../../format/text.js';
import { commitsOf } from '../../reasoning/citing.js';
import { rulingOn } from '../../reasoning/courses.js';
import type { Evidence } from '../../reasoning/evidence.js';
import { type HistoryRow, historyRow } from '../../reasoning/history.js';
import type { Investigation } from '../../reasoning/investigation.js';
import { type EdgeRow, edgeRow, edgesFrom, isEdge, type MoveRow, moveRow } from '../../reasoning/rows.js';
import { placedBeneath } from '../../reasoning/shape.js';
import { samplesAmong, type Spread, spreadsOf } from '../../reasoning/spread.js';
import { reasonForStanding } from '../../reasoning/standing.js';
import { NONE } from '../../reasoning/store/store.js';
import type { Move } from '../../reasoning/tables.js';
import { readTrialsOf, type TrialRecord } from '../../reasoning/trial.js';
import { claimLines } from './claim-lines.js';
import { commitLine, type CommitStanding, commitStandings } from './commit-report.js';
import { type Invocation, invocationInWords, keptInvocations } from './invocations.js';
import type { Session } from './session.js';
import type { Lines } from './verb.js';
import { historyLine, indented, minuteOf, more, newest, section } from './wording.js';

/** All there is to know of one move. */
export interface MoveReport extends MoveRow {
  /** Why it has its standing. */
  reason: string | null;
  /** The newest decision that covers it. */
  ruled_by: Summary | null;
  says: EdgeRow[];
  /** What other moves say of it, with their prose and who wrote it. */
  heard: (EdgeRow & { prose: string; who: string })[];
  /** The decisions that are based on it. */
  basis_of: string[];
  children: Summary[];
  commits: CommitStanding[];
  invocations: Invocation[];
  trials: TrialRecord[];
  /** Each value over the trials that count, of which there are `counts.samples`. */
  values: Record<string, Spread>;
  history: HistoryRow[];
  /** The whole length of each list that may be cut short. */
  counts: { heard: number; children: number; history: number; commits: number; trials: number; samples: number };
}

export async function moveReport(session: Session, tree: Investigation, move: Move, most: number): Promise<MoveReport> {
  const commits = commitsOf(tree, move);
  const asked = Promise.all([
    commitStandings(session, tree, newest(commits, most)),
    keptInvocations(session, tree, move),
  ]);
  const summarise = summariser(tree, session.now());
  const heard = tree.linksTo(move).filter((link) => isEdge(tree, link));
  const children = placedBeneath(tree, move);
  const events = tree.eventsAbout(move);
  const ruling = rulingOn(tree, move);
  const trials = readTrialsOf(tree, move);
  const report = {
    ...moveRow(tree, move, session.now()),
    reason: reasonForStanding(tree, move) ?? null,
    ruled_by: ruling === NONE ? null : summarise(ruling),
    says: edgesFrom(tree, move).map((link) => edgeRow(tree, link)),
    heard: newest(heard, most).map((link) => ({
      ...edgeRow(tree, link),
      prose: tree.proseOf(tree.links.from.at(link)),
      who: wordedBy(tree, tree.links.from.at(link)),
    })),
    basis_of: tree.namesOf(tree.sourcesOf(move, 'based-on')),
    children: newest(children, most).map(summarise),
    trials: newest(trials, most),
    values: spreadsOf(trials),
    history: newest(events, most).map((event) => historyRow(tree, event)),
    counts: {
      heard: heard.length,
      children: children.length,
      history: events.length,
      commits: commits.length,
      trials: trials.length,
      samples: samplesAmong(trials).length,
    },
  };
  const [standings, kept] = await asked;
  return { ...report, commits: standings, invocations: kept.map(({ digest, text }) => ({ digest, text })) };
}

function standingLines(move: MoveReport, paint: Paint): Lines {
  const { standing, ruled_by, review, evidence, lease } = move;
  const lines = move.independent_lines;
  return [
    standing && `${paint.strong(standing)}: ${move.reason}`,
    move.withdrawn_by && paint.alarm(`${move.lifecycle}: ${move.withdrawn_by}`),
    move.under_invalid && 'under something invalid, though it stands itself',
    ruled_by &&
      `${move.pruned ? 'pruned' : 'pursued'} by ${ruled_by.name}: ${said(paint, ruled_by.prose, ruled_by.who, 100)}`,
    review !== 'unchecked' && `review: ${(review === 'contested' ? paint.alarm : paint.strong)(review)}`,
    move.at_risk.length > 0 && paint.alarm(`at risk: it rests on ${someOf(move.at_risk)}`),
    !!move.basis_fell?.length && paint.alarm(`basis fell: ${someOf(move.basis_fell)}`),
    move.basis_changed && paint.alarm('basis changed: what it is based on was reworded or replaced since'),
    claimLines(move, paint),
    evidence && (move.kind === 'finding' || !!lines) && evidenceInWords(move as Evidence),
    move.written_blind && 'written blind',
    lease && `taken by ${lease.who} until ${minuteOf(lease.until)}`,
  ];
}

function trialLines({ trials, values, counts }: MoveReport, paint: Paint): Lines {
  const commands = trials.map((trial) => (trial.argv.length > 0 ? firstLine(invocationOf(trial), 400) : ''));
  const means = counts.samples > 1 && valuesInWords(values, spreadInWords);
  return [
    more(counts.trials, trials, paint),
    trials.map((trial, index) => [
      trialLine(trial),
      indented([
        commands[index] !== commands[index - 1] && paint.faint(commands[index]!),
        trial.text && firstLine(trial.text, 200),
      ]),
    ]),
    !!means && `${paint.strong(`mean of ${counts.samples}`)}: ${means}`,
  ];
}

export function moveReportLines(move: MoveReport, paint: Paint): Lines {
  const { counts } = move;
  const named = (label: string, names: string[] = []) => names.length > 0 && `${label} ${someOf(names)}`;
  const withdrawn = (edge: EdgeRow) => (edge.withdrawn ? paint.alarm(` (withdrawn: ${edge.withdrawn_by})`) : '');
  const sources = move.cites.filter(({ what }) => what === 'source').map(({ id }) => id);
  const sections: Record<string, Lines> = {
    Standing: standingLines(move, paint),
    Edges: [
      named('under', move.under),
      named('about', move.scope),
      named('based on', move.based_on),
      named('the basis of', move.basis_of),
      move.says.map((edge) => edgeInWords(edge) + withdrawn(edge)),
      move.heard.map(
        (edge) =>
          `${edge.from} ${edgeInWords({ ...edge, to: 'it' })}${withdrawn(edge)}: ${said(paint, edge.prose, edge.who)}`,
      ),
      more(counts.heard, move.heard, paint),
    ],
    Cites: [
      move.commits.map((commit) => commitLine(commit, paint)),
      more(counts.commits, move.commits, paint),
      sources,
    ],
    Invocation: move.invocations.map(invocationInWords),
    Trials: trialLines(move, paint),
    'Beneath it': [
      move.children.map((child) => summaryLine(child, paint)),
      more(counts.children, move.children, paint),
    ],
    History: [more(counts.history, move.history, paint), move.history.map((row) => historyLine(row, paint))],
  };
  return [
    [paint.strong(move.name), paint[move.kind](move.kind), move.standing ?? move.course].filter(Boolean).join(' · '),
    paint.faint(`${move.who}, ${minuteOf(move.when)}, id ${move.id.slice(0, 12)}`),
    '',
    indented(move.prose),
    Object.entries(sections).map(([heading, lines]) => section(heading, lines, paint)),
  ];
}
