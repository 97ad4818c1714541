import type { Paint } from '../../../drawing/paint.js';
import { briefNumber } from '../../../drawing/plot/numbers.js';
import { spreadInWords } from '../../../drawing/trial-words.js';
import { firstLine, someOf } from '../../../format/text.js';
import type { FileChange } from '../../../git/trees.js';
import type { Spread } from '../../../reasoning/spread.js';
import type { Change } from '../../../record/diff/changes.js';
import type { Finding } from '../../../record/diff/findings.js';
import type { NodeDiff } from '../../../record/diff/graphs.js';
import type { Comparison } from './comparison.js';
import type { Lines } from '../verb.js';
import { indented } from '../wording.js';

const MOST_BRIEF = 8;
const ALARMING: Finding[] = ['STALE', 'SUSPECT', 'UNVERSIONED'];

const painted = (finding: Finding, paint: Paint): string =>
  (ALARMING.includes(finding) ? paint.alarm : paint.strong)(finding);

/** A name may hold a line break, and must not pass for a line of its own. */
export const oneLine = (text: string, most = 120): string => firstLine(text.replaceAll('\n', ' ⏎ '), most);

const WIDEST_SETTING = 60;

/** A setting's two values, with their digests shortened. Long ones lose the words that they start with alike. */
export function settingsInWords({ before, after }: Change): [before: string, after: string] {
  const short = (value: string | null) => value?.replace(/\b([0-9a-f]{12})[0-9a-f]{52}\b/g, '$1') ?? 'unset';
  const [was, is] = [short(before), short(after)];
  let alike = 0;
  while (alike < was.length && was[alike] === is[alike]) alike++;
  const start =
    alike > WIDEST_SETTING / 2 ? Math.max(...[' ', '/', ','].map((mark) => was.lastIndexOf(mark, alike - 1))) : 0;
  const cuts = start > 0 && Math.max(was.length, is.length) > WIDEST_SETTING;
  const shown = (value: string) => oneLine(cuts ? `…${value.slice(start)}` : value, WIDEST_SETTING);
  return [shown(was), shown(is)];
}

const changeLine = (change: Change): string => `${oneLine(change.name)}: ${settingsInWords(change).join(' → ')}`;

export const fileInWords = ({ path, change }: FileChange): string =>
  oneLine(path) + (change === 'modified' ? '' : ` (${change})`);

function nodeInBrief({ node, findings, why }: NodeDiff, paint: Paint): string {
  const causes = oneLine(why.flatMap(({ causes }) => causes).join('; '));
  return `${oneLine(node)} ${findings.map((finding) => painted(finding, paint)).join(' ')}${causes && `: ${causes}`}`;
}

export const nodeLines = ({ node, why }: NodeDiff, paint: Paint): Lines =>
  why.map(({ finding, means, causes }) => [
    `${oneLine(node)} ${painted(finding, paint)}: ${means}`,
    indented(causes.map((cause) => oneLine(cause, 200))),
  ]);

export const measuredInWords = (spread: Spread | null): string =>
  spread ? spreadInWords(spread) + (spread.n > 1 ? ` (n=${spread.n})` : '') : 'none';

export const hasMoved = ({ before, after }: Change<Spread>): boolean =>
  before !== null && after !== null && before.mean !== after.mean;

export function movementOf(value: Change<Spread>): string {
  if (!hasMoved(value)) return '';
  const by = Number((value.after!.mean - value.before!.mean).toPrecision(3));
  return (by > 0 ? '+' : '') + briefNumber(by);
}

const valueInBrief = ({ name, before, after }: Change<Spread>): string =>
  `${oneLine(name)} ${measuredInWords(before)} → ${measuredInWords(after)}`;

/** A comparison in a line for each thing that differs. */
export function briefLines(comparison: Comparison, paint: Paint): Lines {
  const { files, probe, nodes, values, environment, warnings } = comparison;
  const first = (lines: string[]) => [
    lines.slice(0, MOST_BRIEF),
    lines.length > MOST_BRIEF && `and ${lines.length - MOST_BRIEF} more (diff lists them)`,
  ];
  const line = (label: string, items: string[]) => items.length > 0 && `${label}: ${someOf(items)}`;
  return [
    line('code', files.map(fileInWords)),
    probe !== 'files' && first(nodes.map((node) => nodeInBrief(node, paint))),
    first(comparison.arguments.map(changeLine)),
    line(
      'environment',
      environment.map(({ name }) => oneLine(name)),
    ),
    line('values', values.filter(hasMoved).map(valueInBrief)),
    warnings.map((warning) => paint.faint(oneLine(warning, 200))),
  ];
}
