import { SEPARATOR } from '../drawing/words.js';
import { append } from '../format/lists.js';
import { firstLine, harmless, shortId } from '../format/text.js';
import { isCited, movesCiting } from '../reasoning/citing.js';
import { eventsAboutCommit, recordedContent } from '../reasoning/commits.js';
import { historyRow } from '../reasoning/history.js';
import type { Investigation } from '../reasoning/investigation.js';
import { shortAuthor } from '../reasoning/policy.js';
import { NONE } from '../reasoning/store/store.js';

const MOST_LISTED = 10;
const LONGEST_LINE = 200;

type Edges = Map<number, number[]>;

/** The rows and all that their edges lead to, nearest first. */
function reached(edges: Edges, rows: number[]): number[] {
  const all = new Set(rows);
  for (const row of all) for (const next of edges.get(row) ?? []) all.add(next);
  return [...all];
}

const some = <T>(items: T[], lines: (item: T) => string[]): string[] => [
  ...(items.length > MOST_LISTED ? [`(${items.length - MOST_LISTED} more: git somatize here)`] : []),
  ...items.slice(-MOST_LISTED).flatMap(lines),
];

const remarksOn = (tree: Investigation, commit: string): number[] =>
  eventsAboutCommit(tree, commit).filter((event) => ['note', 'verdict'].includes(tree.log.kindOf(event)!));

/** What was said of exactly this commit. Standings are left out: any write can move one, and would pay for its notes. */
function ownLines(tree: Investigation, commit: string): string[] {
  const { moves } = tree;
  return [
    ...some(movesCiting(tree, commit), (move) => {
      const kind = tree.kindOf(move) + (moves.withdrawal.at(move) === NONE ? '' : ', withdrawn');
      return [[tree.bareNameOf(move), kind, firstLine(tree.proseOf(move), LONGEST_LINE)].join(SEPARATOR)];
    }),
    ...some(remarksOn(tree, commit), (event) => {
      const { who, did, text } = historyRow(tree, event);
      const [first, ...rest] = text.split('\n', MOST_LISTED).map((line) => firstLine(line, LONGEST_LINE));
      return [`${shortAuthor(who)} ${did}${first ? `: ${first}` : ''}`, ...rest.map((line) => `  ${line}`)];
    }),
  ];
}

/** The note of each commit given, of those it was rewritten as, and of the commit it is a snapshot on. */
export function noteTexts(tree: Investigation, touched: string[]): Map<string, string> {
  const { commits, rewrites, log } = tree;
  // Every commit is related at once here, which asking for each one's relatives would make quadratic.
  const [heirs, sources]: [Edges, Edges] = [new Map(), new Map()];
  const rewriting = new Map<number, number>();
  const relate = (source: number, heir: number) => {
    append(heirs, source, heir);
    append(sources, heir, source);
  };
  for (let row = 0; row < rewrites.length; row++) {
    relate(rewrites.from.at(row), rewrites.to.at(row));
    rewriting.set(rewrites.to.at(row), rewrites.event.at(row));
  }
  for (let row = 0; row < commits.length; row++) if (commits.base.at(row) !== NONE) relate(row, commits.base.at(row));

  const linesOf = (row: number) => ownLines(tree, commits.word.at(row));
  const hasLines = (row: number) => isCited(tree, row) || remarksOn(tree, commits.word.at(row)).length > 0;
  const heading = (source: number, heir: number) => {
    const commit = commits.word.at(source);
    if (commits.base.at(source) !== NONE) return `With uncommitted work, as ${shortId(commit)}:`;
    const content = rewriting.has(heir) && log.entry(rewriting.get(heir)!).payload.to_tree;
    const same = recordedContent(tree, commit) === content;
    return `Rewritten from ${shortId(commit)}${content ? ` (${same ? 'same' : 'different'} content)` : ''}:`;
  };
  const noteOf = (row: number) => {
    const relatives = reached(sources, [row]).filter((source) => source !== row && hasLines(source));
    const lines = [
      ...linesOf(row),
      ...some(relatives, (source) => [heading(source, row), ...linesOf(source).map((line) => `  ${line}`)]),
    ];
    return lines.length > 0 ? harmless(`${lines.join('\n')}\n`) : '';
  };
  const rows = touched.map((commit) => commits.find(commit));
  return new Map(reached(heirs, rows).map((row) => [commits.word.at(row), noteOf(row)]));
}
