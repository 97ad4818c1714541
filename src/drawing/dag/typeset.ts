import cellsOf from 'string-width';
import { harmless } from '../../format/text.js';
import { SEPARATOR } from '../words.js';

// A figure is set before any font is at hand, so it asks for fonts with Helvetica's widths and counts in those.

export const FONTS = 'Helvetica, Arial, "Liberation Sans", Arimo, sans-serif';

export interface Type {
  size: number;
  bold?: boolean;
}

/** In ems, rounded up. Any other ASCII character is as wide as a digit. */
const WIDTHS = [
  [0.23, "ijl'"],
  [0.28, ' !,./:;I[\\]ft|·'],
  [0.39, '"()*-`r{}'],
  [0.5, 'Jcksvxyz^'],
  [0.62, '+<=>FTZ~±'],
  [0.73, '&ABCDEHKNPRSUVXYw'],
  [0.84, 'GMOQm'],
  [1.02, '%@W…—→'],
] as const;
const EMS = new Map(WIDTHS.flatMap(([ems, characters]) => [...characters].map((each) => [each, ems] as const)));

function emsOf(character: string): number {
  let ems: number | undefined = EMS.get(character);
  if (ems !== undefined) return ems;
  if (character < '\x7f' && character.length === 1) ems = 0.56;
  else if (cellsOf(character) > 1) ems = /\p{Emoji}/u.test(character) ? 1.3 : 1.02;
  else ems = /[\p{Lu}жмшщыюфω]/u.test(character) ? 0.9 : 0.62;
  return ems;
}

let segmenter: Intl.Segmenter | undefined;

const charactersOf = (text: string): string[] =>
  /^[ -\u02ff\u2010-\u2027]*$/.test(text)
    ? text.split('')
    : Array.from((segmenter ??= new Intl.Segmenter()).segment(text), ({ segment }) => segment);

const scaleOf = ({ size, bold }: Type) => size * (bold ? 1.1 : 1);

export const widthOf = (text: string, type: Type): number =>
  charactersOf(text).reduce((sum, character) => sum + emsOf(character), 0) * scaleOf(type);

/** A stranger's text as at most `most` harmless lines, broken between words where it can be. A cut ends in `…`. */
export function wrapped(text: string, type: Type, width: number, most: number): string[] {
  const room = width / scaleOf(type);
  const enough = Math.ceil((most + 1) * room * 5);
  const characters = charactersOf(harmless(text.replace(/\s+/g, ' ').trim().slice(0, enough)));
  const lines: string[] = [];
  for (let start = 0; start < characters.length && lines.length < most;) {
    let [end, used, gap] = [start, 0, start];
    for (; end < characters.length && (end === start || used + emsOf(characters[end]!) <= room); end++) {
      used += emsOf(characters[end]!);
      if (characters[end + 1] === ' ' || (characters[end] === '-' && characters[end - 1] !== ' ')) gap = end + 1;
    }
    const cut = end < characters.length && lines.length === most - 1;
    if (cut) while (end > start && used + emsOf('…') > room) used -= emsOf(characters[--end]!);
    else if (end < characters.length && gap > start + (end - start) / 3) end = gap;
    lines.push(characters.slice(start, end).join('').trimEnd() + (cut ? '…' : ''));
    start = characters[end] === ' ' ? end + 1 : end;
  }
  return lines;
}

/** Phrases side by side where they fit. Each is cut by itself, so a long one never costs another its words. */
export function packed(phrases: string[], type: Type, width: number, mostForEach: number): string[] {
  const lines: string[] = [];
  for (const phrase of phrases) {
    const own = wrapped(phrase, type, width, mostForEach);
    const joined = lines.length > 0 && own.length === 1 && lines.at(-1) + SEPARATOR + own[0];
    if (joined && widthOf(joined, type) <= width) lines[lines.length - 1] = joined;
    else lines.push(...own);
  }
  return lines;
}
