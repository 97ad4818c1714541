/* eslint-disable no-control-regex */
import { COLOURED, type Paint, PLAIN } from '../drawing/paint.js';
import { messageOf, Refusal } from '../format/refusal.js';
import { harmless } from '../format/text.js';
import { wrap } from './screen/cells.js';

/** Weight is no colour, so it stays under NO_COLOR. */
export const UNCOLOURED: Paint = { ...PLAIN, strong: COLOURED.strong, faint: COLOURED.faint, alarm: COLOURED.strong };

export const { strong, faint } = COLOURED;

/** The selection: the terminal's own two colours swapped, which suits any theme. */
export const selected = (text: string): string => `\x1b[7m${text.replace(/\x1b\[(?:2|3\d)m/g, '')}\x1b[27m`;

/** Underlines the words wherever they stand in a styled line. */
export function marker(words: string[]): (line: string) => string {
  if (words.length === 0) return (line) => line;
  const literals = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const sought = new RegExp(`\x1b\\[\\d+m|${literals.join('|')}`, 'gi');
  return (line) => line.replace(sought, (found) => (found.startsWith('\x1b') ? found : `\x1b[4m${found}\x1b[24m`));
}

/** Harmless text as rows. A line that runs over keeps its indent, and gains `hang`. */
export const rowsOf = (text: string, cells: number, hang = 0): string[] =>
  text
    .replaceAll('\t', '    ')
    .split('\n')
    .flatMap((line) => wrap(line, cells, line.search(/[^ ]|$/) + hang));

/** A failure's cause, and the way out. */
export function failureInWords(error: unknown, paint: Paint): string {
  const cause = harmless(messageOf(error))
    .split('\n')
    .map((line, index) => (index === 0 ? paint.alarm(`error: ${line}`) : line));
  return [...cause, ...(error instanceof Refusal ? [harmless(error.hint)] : [])].join('\n');
}
