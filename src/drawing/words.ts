import { counted, firstLine, harmless, harmlessLine } from '../format/text.js';
import type { Course, MoveKind } from '../format/vocabulary.js';
import { checkOf } from '../reasoning/claim.js';
import { countHiddenBy, foldRoots, prunedIn } from '../reasoning/courses.js';
import type { Evidence } from '../reasoning/evidence.js';
import type { Investigation } from '../reasoning/investigation.js';
import { leaseOn } from '../reasoning/leases.js';
import { writtenBlind } from '../reasoning/orders.js';
import { shortAuthor } from '../reasoning/policy.js';
import { reviewStates } from '../reasoning/reviews.js';
import { changedBasis, fallenBasisOf, isInForce, risks } from '../reasoning/risk.js';
import { type EdgeRow, edgeRow, edgesFrom, type EdgeWords, edgeWords } from '../reasoning/rows.js';
import { type Standing, standingOf } from '../reasoning/standing.js';
import type { Move } from '../reasoning/tables.js';
import { causeInWords, replacements, underInvalidIn, withdrawals } from '../reasoning/withdrawal.js';
import type { OutlineRow } from './outline-rows.js';
import { type Paint, PLAIN, said } from './paint.js';

/** A move in one line. Every face says these same words. */
export interface Summary {
  name: string;
  kind: MoveKind;
  standing: Standing | null;
  course: Course | null;
  /** What it says of other moves. */
  says: string[];
  /** What a reader must not miss: withdrawn, contested, at risk… */
  alarms: string[];
  /** What else is so of it: pruned, taken… */
  marks: string[];
  prose: string;
  /** Who wrote that prose. */
  who: string;
}

export const edgeInWords = ({ partly, says, to, scope }: EdgeWords): string =>
  `${partly ? 'partly ' : ''}${says} ${to}${scope.length > 0 ? ` in ${scope.join(', ')}` : ''}`;

export function evidenceInWords({ evidence, independent_lines: lines, blind_lines: blind }: Evidence): string {
  const independent = lines ? `, ${counted(lines, 'independent line')}` : '';
  return `evidence: ${evidence}${independent}${blind ? ` (${blind} blind)` : ''}`;
}

export const NO_MOVES = 'No moves yet. Start with: git somatize ask "What is not known?"';

/** Who wrote the move's prose as it is now. */
export const wordedBy = ({ log, moves }: Investigation, move: Move): string => log.actorOf(moves.wording.at(move));

function whyWithdrawn(tree: Investigation, move: Move, cause: number): string {
  if (cause === tree.moves.withdrawal.at(move)) return firstLine(tree.log.textOf(cause)) || 'by hand';
  // A finding falls with its attempt, whose line gives the reason.
  return causeInWords(tree, cause, tree.kindOf(move) !== 'finding');
}

const replacementInWords = ({ from, says }: EdgeRow): string =>
  `superseded by ${from}${says === 'corrects' ? ', a correction' : ''}`;

/** Gives a function that sums up any move, until the investigation changes. `now` decides which leases still run. */
export function summariser(tree: Investigation, now: number): (move: Move) => Summary {
  const [pruned, replaced] = [prunedIn(tree), replacements(tree)];
  const [causes, underInvalid] = [withdrawals(tree), underInvalidIn(tree)];
  const [reviews, atRisk] = [reviewStates(tree), risks(tree)];
  const blind = writtenBlind(tree);
  return (move) => {
    const kind = tree.kindOf(move);
    const review = reviews.get(move);
    const lease = leaseOn(tree, move, now);
    const alarms: string[] = [];
    const marks: string[] = [];
    const [cause, replacing] = [causes.get(move), replaced.get(move)];
    if (cause !== undefined) alarms.push(`withdrawn (${whyWithdrawn(tree, move, cause)})`);
    else if (replacing !== undefined) alarms.push(replacementInWords(edgeRow(tree, replacing)));
    else if (underInvalid(move)) marks.push('under something invalid');
    if (review === 'contested') alarms.push('contested');
    if (review === 'checked') marks.push('reviewed');
    if (review === 'needs_revalidation') marks.push('needs revalidation');
    if (kind === 'decision' && fallenBasisOf(tree, move).length > 0)
      alarms.push(atRisk.has(move) ? 'at risk: basis fell' : 'basis fell');
    else if (atRisk.has(move)) alarms.push('at risk');
    if (kind === 'decision' && changedBasis(tree, move).length > 0) alarms.push('basis changed');
    if (kind === 'finding' && checkOf(tree, move) === 'unchecked') alarms.push('unchecked');
    if (blind.has(tree.moves.event.at(move))) marks.push('written blind');
    if (kind === 'decision' && cause === undefined && replacing === undefined && !isInForce(tree, move))
      marks.push('no longer in force');
    if (pruned(move)) marks.push('pruned');
    if (lease) marks.push(`taken by ${shortAuthor(lease.who)}`);
    return {
      name: tree.nameOf(move),
      kind,
      standing: standingOf(tree, move) ?? null,
      course: tree.courseOf(move) ?? null,
      says: edgesFrom(tree, move).map((link) => edgeInWords(edgeWords(tree, link))),
      alarms,
      marks,
      prose: tree.proseOf(move),
      who: wordedBy(tree, move),
    };
  };
}

export const SEPARATOR = ' · ';

/** For a terminal, the summary's text must already be harmless. */
export function summaryLine(
  { name, kind, standing, course, says, alarms, marks, prose, who }: Summary,
  paint: Paint,
): string {
  const state = standing ?? course;
  let line = paint.strong(name) + SEPARATOR + paint[kind](kind);
  if (state) line += SEPARATOR + (state === 'disputed' ? paint.alarm : paint.strong)(state);
  for (const edge of says) line += SEPARATOR + edge;
  for (const alarm of alarms) line += SEPARATOR + paint.alarm(alarm);
  for (const mark of marks) line += SEPARATOR + paint.faint(mark);
  return line + SEPARATOR + said(paint, prose, who);
}

/** How many moves a pruned line hides, and why. */
export function foldInWords(tree: Investigation, root: Move, paint = PLAIN): string {
  const decision = foldRoots(tree).get(root)!;
  const shaken = fallenBasisOf(tree, decision).length > 0 ? ' (basis fell)' : '';
  const course = `${tree.courseOf(decision)} by ${tree.nameOf(decision)}${shaken}`;
  const why = said(paint, tree.proseOf(decision), wordedBy(tree, decision));
  return [`${counted(countHiddenBy(tree, root), 'move')} folded`, course, why].join(SEPARATOR);
}

/** Gives a function that turns an outline row into its line, without indent, safe for a terminal. */
export function rowWriter(tree: Investigation, now: number, paint: Paint): (row: OutlineRow) => string {
  const summarise = summariser(tree, now);
  let last: { move: Move; summary: Summary; said: string } | undefined;
  const safely: Paint = { ...paint, quote: () => last!.said };
  function take(move: Move): void {
    const summary = summarise(move);
    const { alarms, marks, prose, who } = summary;
    // Names cannot hold control codes, so only the prose and these can.
    for (let at = 0; at < alarms.length; at++) alarms[at] = harmless(alarms[at]!);
    for (let at = 0; at < marks.length; at++) marks[at] = harmless(marks[at]!);
    last = { move, summary, said: paint.quote?.(prose, who) ?? harmlessLine(prose) };
  }
  return ({ move, role }) => {
    if (role === 'fold') return paint.faint(`⋯ ${harmless(foldInWords(tree, move, paint))}`);
    if (last?.move !== move) take(move);
    return role === 'again'
      ? `${summaryLine({ ...last!.summary, says: [] }, safely)} ${paint.faint('(again)')}`
      : summaryLine(last!.summary, safely);
  };
}
