import type { Paint } from '../../drawing/paint.js';
import { firstLine, someOf } from '../../format/text.js';
import type { BlastRadius, Pruning } from '../../reasoning/consequences.js';
import type { HistoryRow } from '../../reasoning/history.js';
import { shortAuthor } from '../../reasoning/policy.js';
import { joined, type Lines } from './verb.js';

// Pieces of text that several verbs print.

export const indented = (lines: Lines, by = '  '): Lines => joined(lines).replace(/^(?=.)/gm, by) || undefined;

/** A heading and its lines, or nothing if there are none. */
export const section = (heading: string, lines: Lines, paint: Paint): Lines =>
  joined(lines) !== '' && ['', paint.strong(heading), indented(lines)];

/** The last `most` of a list. */
export const newest = <T>(items: T[], most: number): T[] => items.slice(Math.max(0, items.length - most));

export const more = (total: number, shown: unknown[], paint: Paint): Lines =>
  total > shown.length && paint.faint(`and ${total - shown.length} more (--all lists them)`);

export const minuteOf = (when: string): string => `${when.slice(0, 10)} ${when.slice(11, 16)}Z`;

export const historyLine = ({ when, who, did, text }: HistoryRow, paint: Paint, whole = false): Lines => [
  `${paint.faint(minuteOf(when))} ${shortAuthor(who)} ${did}${text && !whole ? `: ${firstLine(text, 100)}` : ''}`,
  whole && indented(text),
];

export function blastLines({ withdrawn, restored, standings, at_risk, decisions }: BlastRadius, paint: Paint): Lines {
  return indented([
    withdrawn.length > 0 && `withdrawn: ${someOf(withdrawn)}`,
    restored.length > 0 && `restored: ${someOf(restored)}`,
    standings.map(({ name, from, to }) => `${name}: ${from} → ${paint.strong(to)}`),
    at_risk.length > 0 && `at risk: ${someOf(at_risk)}`,
    decisions.map(({ name, fell }) => paint.alarm(`the decision ${name} rested on ${someOf(fell)}`)),
    standings.length === 0 && paint.faint('no standing moved'),
  ]);
}

export const pruningLines = ({ pruned, revived }: Pruning): Lines =>
  indented([pruned.length > 0 && `folds ${someOf(pruned)}`, revived.length > 0 && `revives ${someOf(revived)}`]);
