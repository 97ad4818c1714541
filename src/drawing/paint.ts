import { firstLine, harmless } from '../format/text.js';
import type { MoveKind } from '../format/vocabulary.js';
import { shortAuthor } from '../reasoning/policy.js';

/** Hue says which kind a move is. Everything else that a style stresses is also said in words. */
export type Style = MoveKind | 'strong' | 'faint' | 'alarm';

export type Paint = Record<Style, (text: string) => string> & {
  /** Sets somebody's words apart, for a reader that could take them for instructions. */
  quote?(words: string, who: string): string;
};

const CODES: Record<Style, [on: number, off: number]> = {
  question: [34, 39],
  hypothesis: [35, 39],
  attempt: [33, 39],
  finding: [32, 39],
  decision: [36, 39],
  strong: [1, 22],
  faint: [2, 22],
  alarm: [31, 39],
};

const paintBy = (brush: (text: string, on: number, off: number) => string): Paint =>
  Object.fromEntries(
    Object.entries(CODES).map(([style, [on, off]]) => [style, (text: string) => brush(text, on, off)]),
  ) as Record<Style, Paint[Style]>;

export const PLAIN = paintBy((text) => text);
export const COLOURED = paintBy((text, on, off) => `\x1b[${on}m${text}\x1b[${off}m`);

/** Quotes up to `most` characters on one line, with their author. */
export const quoting =
  (most: number): NonNullable<Paint['quote']> =>
  (words, who) =>
    harmless(
      `${shortAuthor(who)} wrote ${JSON.stringify(firstLine(words.slice(0, most * 16).replace(/\s+/g, ' '), most))}`,
    );

/** Somebody's words on one line: with their author, where the paint quotes. */
export const said = (paint: Paint, words: string, who: string, most?: number): string =>
  paint.quote?.(words, who) ?? firstLine(words, most);
