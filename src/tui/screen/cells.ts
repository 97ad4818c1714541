/* eslint-disable no-control-regex */
import stringWidth from 'string-width';
import { remembered } from '../../claims/reading/remembered.js';
import { charactersOf, harmless } from '../../format/text.js';

// Text that may hold styles, measured and cut in a terminal's cells. It runs for every line of every frame, so plain
// Latin, Greek, Cyrillic and line drawing never reach a segmenter.

const CODES = /\x1b\[\d+m/g;
const STYLES = /\x1b\[\d{1,2}m/g;
const NOT_NARROW = /[^\x1b -~\xa0-\xac\xae-\u02ff\u0370-\u0482\u2010-\u2027\u2190-\u22ff\u2500-\u25fc✓✗\u2800-\u28ff]/;

/** Marks where the cursor stands. It takes no room, and never reaches the terminal. */
export const CARET = '\x1b[999m';

export const unstyled = (text: string): string => text.replace(CODES, '');

/** Whether every terminal gives each of its characters one cell. */
export const isNarrow = (text: string): boolean => !NOT_NARROW.test(text);

/** A stranger's text as one harmless line. */
export const oneLine = (text: string): string => harmless(text).replace(/[\t\n]/g, ' ');

const characterWidth = remembered((character) => (isNarrow(character) ? character.length : stringWidth(character)));

/** How far the text goes from an offset before it has filled `cells`, and how many it has filled by then. */
function advance(text: string, from: number, cells: number): { end: number; used: number } {
  let [at, used] = [from, 0];
  while (at < text.length) {
    if (text[at] === '\x1b') {
      at = text.indexOf('m', at) + 1 || text.length;
      continue;
    }
    const code = text.indexOf('\x1b', at);
    const run = text.slice(at, code < 0 ? undefined : code);
    const room = cells - used;
    if (isNarrow(run.slice(0, room + 1))) {
      if (run.length > room) return { end: at + room, used: cells };
      [at, used] = [at + run.length, used + run.length];
      continue;
    }
    // Each step of a segmenter costs as much as its whole input.
    for (const { segment } of charactersOf(run.slice(0, 2 * room + 64))) {
      if (used + characterWidth(segment) > cells) return { end: at, used };
      [at, used] = [at + segment.length, used + characterWidth(segment)];
    }
  }
  return { end: at, used };
}

// Few, since a line keeps alive the whole pane that it was cut from.
const lineWidth = remembered((text) => advance(text, 0, Infinity).used, { most: 600, longest: Infinity });

export const widthOf = (text: string): number => (isNarrow(text) ? unstyled(text).length : lineWidth(text));

const stylesIn = (text: string): string => text.match(STYLES)?.join('') ?? '';

/** Exactly the cells from `start` up to `end`. A wide character that is cut through becomes blank. */
export function slice(text: string, start: number, end: number): string {
  let before = advance(text, 0, start);
  if (before.used < start && before.end < text.length) before = advance(text, 0, start + 1);
  const blank = Math.min(Math.max(0, before.used - start), end - start);
  const kept = advance(text, before.end, end - start - blank);
  return (
    stylesIn(text.slice(0, before.end)) +
    ' '.repeat(blank) +
    text.slice(before.end, kept.end) +
    stylesIn(text.slice(kept.end)) +
    ' '.repeat(end - start - blank - kept.used)
  );
}

/** At most `cells` wide, with an ellipsis where it was cut. */
export function clip(text: string, cells: number): string {
  if (advance(text, 0, Math.max(0, cells)).end === text.length) return text;
  if (cells < 1) return '';
  const { end } = advance(text, 0, cells - 1);
  return `${text.slice(0, end)}…${stylesIn(text.slice(end))}`;
}

export const pad = (text: string, cells: number): string => text + ' '.repeat(Math.max(0, cells - widthOf(text)));

export const fill = (text: string, cells: number): string => pad(clip(text, cells), cells);

/** One line as rows of at most `cells`, broken at spaces where it can be. Later rows are indented by `hang`. */
export function wrap(line: string, cells: number, hang = 0): string[] {
  const rows: string[] = [];
  const indent = ' '.repeat(Math.min(hang, cells >> 1));
  for (let [at, styles] = [0, '']; at < line.length || rows.length === 0;) {
    const lead = rows.length > 0 ? indent : '';
    const reached = advance(line, at, cells - lead.length).end;
    // One character can be wider than a whole row, and is then taken apart.
    const end = reached > at || line === '' ? reached : at + String.fromCodePoint(line.codePointAt(at)!).length;
    const space = end < line.length ? line.slice(at, end + 1).lastIndexOf(' ') : -1;
    const atSpace = space > (end - at) / 2;
    const row = styles + line.slice(at, atSpace ? at + space : end);
    styles = stylesIn(row);
    rows.push(lead + row + (styles && '\x1b[0m'));
    at = atSpace ? at + space + 1 : end;
  }
  return rows;
}
