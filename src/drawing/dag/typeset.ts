import cellsOf from 'string-width';
import { charactersOf, harmless } from '../../format/text.js';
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
const LISTED = new Map(WIDTHS.flatMap(([ems, characters]) => [...characters].map((each) => [each, ems] as const)));
const ASCII = Array.from({ length: 128 }, (_, code) => LISTED.get(String.fromCharCode(code)) ?? 0.56);

function emsOf(character: string): number {
  const known = character.length === 1 && (ASCII[character.charCodeAt(0)] ?? LISTED.get(character));
  if (known) return known;
  if (cellsOf(character) > 1) return /\p{Emoji}/u.test(character) ? 1.3 : 1.02;
  return /[\p{Lu}жмшщыюфω]/u.test(character) ? 0.9 : 0.62;
}

/** Latin text is its own list of characters, which spares most cards a segmenter and an array. */
const characterList = (text: string): string | string[] =>
  /^[ -\u02ff\u2010-\u2027]*$/.test(text) ? text : Array.from(charactersOf(text), ({ segment }) => segment);

const scaleOf = ({ size, bold }: Type) => size * (bold ? 1.1 : 1);

export function widthOf(text: string, type: Type): number {
  let ems = 0;
  for (const character of characterList(text)) ems += emsOf(character);
  return ems * scaleOf(type);
}

/** A stranger's text as at most `most` harmless lines, broken between words where it can be. A cut ends in `…`. */
export function wrapped(text: string, type: Type, width: number, most: number): string[] {
  const room = width / scaleOf(type);
  const enough = Math.ceil((most + 1) * room * 5);
  const characters = characterList(
    harmless(
      text
        .replace(/\s{2,}|[^\S ]/g, ' ')
        .trim()
        .slice(0, enough),
    ),
  );
  const lines: string[] = [];
  for (let start = 0; start < characters.length && lines.length < most;) {
    let [end, used, gap] = [start, 0, start];
    for (; end < characters.length; end++) {
      const ems = emsOf(characters[end]!);
      if (end > start && used + ems > room) break;
      used += ems;
      if (characters[end + 1] === ' ' || (characters[end] === '-' && characters[end - 1] !== ' ')) gap = end + 1;
    }
    const cut = end < characters.length && lines.length === most - 1;
    if (cut) while (end > start && used + emsOf('…') > room) used -= emsOf(characters[--end]!);
    else if (end < characters.length && gap > start + (end - start) / 3) end = gap;
    const line = characters.slice(start, end);
    lines.push((typeof line === 'string' ? line : line.join('')).trimEnd() + (cut ? '…' : ''));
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
