import type { MoveKind } from '../format/vocabulary.js';

/** Hue says which kind a move is. Everything else that a style stresses is also said in words. */
export type Style = MoveKind | 'strong' | 'faint' | 'alarm';

export type Paint = Record<Style, (text: string) => string>;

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
  ) as Paint;

export const PLAIN = paintBy((text) => text);
export const COLOURED = paintBy((text, on, off) => `\x1b[${on}m${text}\x1b[${off}m`);
