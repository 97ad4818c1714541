import type { Paint } from '../../drawing/paint.js';
import { type Summary, summariser, summaryLine } from '../../drawing/words.js';
import { isObjectId } from '../../format/kinds.js';
import { Refusal } from '../../format/refusal.js';
import { firstLine, shortId } from '../../format/text.js';
import type { Verdict } from '../../format/vocabulary.js';
import { ancestryDownTo, findCommit, readCommit, unknownRevision } from '../../git/revisions.js';
import { commitsOf, movesCiting } from '../../reasoning/citing.js';
import {
  baseOf,
  citedRelativesOf,
  eventsAboutCommit,
  inheritedDoubt,
  invalidCommits,
  mentionedCommits,
  recordedContent,
  type Relative,
  successorsOf,
  verdictOn,
} from '../../reasoning/commits.js';
import { type HistoryRow, historyRow } from '../../reasoning/history.js';
import type { Investigation } from '../../reasoning/investigation.js';
import { allNames, didYouMean, nearMisses } from '../../reasoning/lookup.js';
import { sealedWork } from '../../reasoning/orders.js';
import { NONE } from '../../reasoning/store/store.js';
import type { Move } from '../../reasoning/tables.js';
import type { Session } from './session.js';
import type { Lines } from './verb.js';
import { historyLine, indented, more, newest, section } from './wording.js';

/** A commit that the journal mentions, by the start of its id. This repository need not have it. */
function mentionedCommit(tree: Investigation, typed: string): string | undefined {
  if (isObjectId(typed)) return tree.commits.find(typed) === NONE ? undefined : typed;
  if (!/^[0-9a-f]{7,}$/.test(typed)) return undefined;
  const matches = mentionedCommits(tree).filter((id) => id.startsWith(typed));
  return matches.length === 1 ? matches[0] : undefined;
}

export type Subject = { move: Move; commit?: undefined } | { commit: string; move?: undefined };

/** Where a move or a revision may stand, the move wins. */
export async function moveOrCommit(session: Session, tree: Investigation, typed: string): Promise<Subject> {
  const move = typed === '@' ? session.move(tree, typed) : session.findMove(tree, typed);
  if (move !== NONE) return { move };
  const { repository } = session;
  const commit = (repository && (await findCommit(repository, typed))) ?? mentionedCommit(tree, typed);
  if (commit) return { commit };
  if (tree.sealed) throw sealedWork();
  const refusal = repository && (await unknownRevision(repository, typed));
  if (refusal && (typed === 'HEAD' || refusal.code === 'ambiguous-id')) throw refusal;
  throw new Refusal(
    'unknown-revision',
    `${firstLine(typed, 100)} is neither a move nor a revision here`,
    didYouMean(nearMisses(typed, allNames(tree))) ?? 'List the moves with: git somatize moves --all-lines',
  );
}

export const citesNoCommit = (tree: Investigation, move: Move): Refusal =>
  new Refusal(
    'no-commit',
    `${tree.nameOf(move)} cites no commit`,
    ['attempt', 'finding'].includes(tree.kindOf(move))
      ? `Say which with: git somatize cite ${tree.nameOf(move)} REV`
      : `Name an attempt. This lists those beneath it: git somatize moves ${tree.nameOf(move)}`,
  );

/** A revision, or a move's name for its one commit. */
export async function commitMeant(session: Session, tree: Investigation, typed = 'HEAD'): Promise<string> {
  const { move, commit } = await moveOrCommit(session, tree, typed);
  if (move === undefined) return commit;
  const commits = commitsOf(tree, move);
  if (commits.length === 0) throw citesNoCommit(tree, move);
  if (commits.length === 1) return commits[0]!;
  const choices = commits.slice(0, 10).map(shortId).join(', ');
  throw new Refusal('ambiguous-id', `${typed} cites ${commits.length} commits`, `Say which: ${choices}`);
}

/** How a commit stands. */
export interface CommitStanding {
  commit: string;
  /** Null if this repository lacks the commit. */
  subject: string | null;
  verdict: Verdict | null;
  /** It is invalid, or descends from a commit that is, with no sound verdict between. */
  doubted: boolean;
  /** The invalid commit that it inherits doubt from. */
  doubt_from: string | null;
  /** For a snapshot of uncommitted work, the commit it was made on. */
  snapshot_of: string | null;
  /** What it was rewritten as, nearest first. */
  successors: string[];
}

export async function commitStandings(
  session: Session,
  tree: Investigation,
  commits: string[],
): Promise<CommitStanding[]> {
  const { repository } = session;
  const invalid = invalidCommits(tree);
  const [ancestry, facts] = await Promise.all([
    repository && invalid.length > 0 ? ancestryDownTo(repository, commits, invalid) : [],
    Promise.all(commits.map(async (commit) => repository && readCommit(repository, commit))),
  ]);
  const doubt = inheritedDoubt(tree, ancestry);
  return commits.map((commit, index) => {
    const verdict = verdictOn(tree, commit) ?? null;
    return {
      commit,
      subject: facts[index]?.subject ?? null,
      verdict,
      doubted: verdict === 'invalid' || doubt.has(commit),
      doubt_from: doubt.get(commit) ?? null,
      snapshot_of: baseOf(tree, commit) ?? null,
      successors: successorsOf(tree, commit),
    };
  });
}

export function commitLine(
  { commit, subject, verdict, doubt_from, snapshot_of, successors }: CommitStanding,
  paint: Paint,
): string {
  return [
    `${paint.attempt(shortId(commit))} ${subject === null ? paint.faint('(not in this repository)') : firstLine(subject)}`,
    verdict && (verdict === 'invalid' ? paint.alarm : paint.strong)(verdict),
    doubt_from &&
      verdict !== 'invalid' &&
      paint.alarm(`doubted: it descends from ${shortId(doubt_from)}, which is invalid`),
    snapshot_of && `a snapshot of uncommitted work on ${shortId(snapshot_of)}`,
    successors.length > 0 && `rewritten as ${shortId(successors.at(-1)!)}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

export async function relativesOf(session: Session, tree: Investigation, commit: string): Promise<Relative[]> {
  const facts = session.repository && (await readCommit(session.repository, commit));
  return citedRelativesOf(tree, commit, facts?.content ?? recordedContent(tree, commit));
}

export const relativeInWords = ({ commit, is, same }: Relative): string =>
  `${shortId(commit)}, ${is === 'snapshot' ? 'a snapshot of uncommitted work' : 'which it was rewritten from'} (${same ? 'same' : 'different'} content)`;

/** What a commit was for. */
export interface CommitReport extends CommitStanding {
  /** The moves that cite exactly this commit, in the order they were made. */
  moves: Summary[];
  cited_by: number;
  /** Cited commits that it was rewritten from, and snapshots made on it or of its content. */
  related: (Relative & { verdict: Verdict | null; moves: Summary[] })[];
  /** Its notes and verdicts. */
  history: HistoryRow[];
}

export async function commitReports(
  session: Session,
  tree: Investigation,
  commits: string[],
  most: number,
): Promise<CommitReport[]> {
  const standings = commitStandings(session, tree, commits);
  const relatives = await Promise.all(commits.map((commit) => relativesOf(session, tree, commit)));
  const summarise = summariser(tree, session.now());
  return (await standings).map((standing, index) => {
    const citing = movesCiting(tree, standing.commit);
    return {
      ...standing,
      moves: newest(citing, most).map(summarise),
      cited_by: citing.length,
      related: newest(relatives[index]!, most).map((relative) => ({
        ...relative,
        verdict: verdictOn(tree, relative.commit) ?? null,
        moves: newest(movesCiting(tree, relative.commit), most).map(summarise),
      })),
      history: newest(eventsAboutCommit(tree, standing.commit), most).map((event) => historyRow(tree, event)),
    };
  });
}

/** A commit's relatives, each with its verdict, and the moves that cite it after `lead`. */
export const relatedLines = (
  { related }: CommitReport,
  lead: string,
  paint: Paint,
  style = (line: string) => line,
): Lines =>
  related.map((each) => [
    style(
      `${relativeInWords(each)}${each.verdict ? `, judged ${each.verdict}` : ''}${each.moves.length > 0 ? lead : ''}`,
    ),
    indented(each.moves.map((move) => summaryLine(move, paint))),
  ]);

export function commitReportLines(report: CommitReport, paint: Paint): Lines {
  const { moves, related, history } = report;
  return [
    commitLine(report, paint),
    indented([
      moves.length > 0
        ? moves.map((move) => summaryLine(move, paint))
        : `no move cites this commit${related.length > 0 ? ' itself' : ''}`,
      more(report.cited_by, moves, paint),
      relatedLines(report, ', is cited by:', paint),
      section(
        'Notes and verdicts',
        history.map((row) => historyLine(row, paint, true)),
        paint,
      ),
    ]),
  ];
}
