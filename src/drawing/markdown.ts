import { harmless, shortId } from '../format/text.js';
import { trialsOf } from '../reasoning/citing.js';
import { foldRoots } from '../reasoning/courses.js';
import type { Investigation } from '../reasoning/investigation.js';
import { edgeRow } from '../reasoning/rows.js';
import { edgesOn } from '../reasoning/standing.js';
import { ATTEMPT, DECISION, FINDING, type Move } from '../reasoning/tables.js';
import { accountant, atMost, type View } from './account.js';
import { tallyInWords } from './dag/svg.js';
import { HEADINGS, movesIn, overviewOf } from './overview.js';
import { edgeInWords, SEPARATOR } from './words.js';

/** A stranger's text on one line, where it does not start the line. No renderer finds markup, maths or a link in it. */
const plain = (text: string): string =>
  harmless(text.replace(/\s+/g, ' ').trim()).replace(
    /[\\`*[\]<>&|~$#{]|(?<![a-z\d])_|_(?![a-z\d])|:(?=\/\/)/gi,
    '\\$&',
  );

/** Names hold nothing that could end a span of code. */
const code = (name: string): string => `\`${name}\``;

const MOST_ATTEMPTS = 5;
const MOST_VALUES = 20;

/** The attempts whose trials a finding was seen in or, with none, those it hangs under. */
function attemptsBehind(tree: Investigation, finding: Move): Move[] {
  const seenIn = new Set(trialsOf(tree, finding).map((trial) => tree.trials.attempt.at(trial)));
  return seenIn.size > 0
    ? [...seenIn]
    : tree.targetsOf(finding, 'under').filter((move) => tree.moves.kind.at(move) === ATTEMPT);
}

/** A report of what worked, what did not, what depends and what is open, with the evidence for each. */
export function markdownReport(tree: Investigation, view: View): string {
  const account = accountant(tree, view);
  const told = new Set<Move>();
  const item = (move: Move, depth: number, lead?: string): string => {
    const { name, kind, standing, course, says, alarms, marks, prose, values, record } = account(move);
    const state = standing ?? course;
    const head = [
      code(name),
      kind,
      state ? `**${state}**` : [],
      (lead === undefined ? says : [lead]).map(plain),
      alarms.map((alarm) => `**${plain(alarm)}**`),
    ];
    const foot = [atMost(MOST_VALUES, values), record, marks].flat().map(plain).join(SEPARATOR);
    // Prose is given once, or a finding that speaks to many moves would multiply it.
    const words = told.has(move) && prose.length > 200 ? `${prose.slice(0, 200).toWellFormed()}…` : prose;
    told.add(move);
    return `${'  '.repeat(depth)}- ${head.flat().join(SEPARATOR)}: ${plain(words)}${foot && ` *(${foot})*`}`;
  };
  const finding = (move: Move, depth: number, lead?: string): string[] => {
    const attempts = attemptsBehind(tree, move);
    const more = attempts.length - MOST_ATTEMPTS;
    return [
      item(move, depth, lead),
      ...attempts.slice(0, MOST_ATTEMPTS).map((attempt) => item(attempt, depth + 1)),
      ...(more > 0 ? [`${'  '.repeat(depth + 1)}- and ${more} more`] : []),
    ];
  };
  const withReasons = (move: Move): string[] => {
    const decision = foldRoots(tree).get(move);
    const counts = (link: number) => Number(account(tree.links.from.at(link)).counts);
    const heard = edgesOn(tree, move)
      .sort((a, b) => counts(b) - counts(a))
      .flatMap((link) => finding(tree.links.from.at(link), 1, edgeInWords({ ...edgeRow(tree, link), to: 'it' })));
    return [item(move, 0), ...heard, ...(decision === undefined ? [] : [item(decision, 1)])];
  };

  const moves = movesIn(tree, view);
  const ofKind = (kind: number) => moves.filter((move) => tree.moves.kind.at(move) === kind);
  const section = (heading: string, items: string[]) =>
    items.length > 0 ? `## ${heading}\n\n${items.join('\n')}` : [];
  const untold = (move: Move) => !told.has(move);
  const blocks = [
    `# ${plain(view.title)}`,
    plain(tallyInWords(tree, view)) + (tree.head ? `${SEPARATOR}journal head ${code(shortId(tree.head))}` : ''),
    overviewOf(tree, view).flatMap(([outcome, each]) => section(HEADINGS[outcome], each.flatMap(withReasons))),
    section(
      'What else was found',
      ofKind(FINDING)
        .filter(untold)
        .flatMap((move) => finding(move, 0)),
    ),
    section(
      'What else was tried',
      ofKind(ATTEMPT)
        .filter(untold)
        .map((move) => item(move, 0)),
    ),
    section(
      'What was decided',
      ofKind(DECISION).map((move) => item(move, 0)),
    ),
  ];
  return `${blocks.flat().join('\n\n')}\n`;
}
