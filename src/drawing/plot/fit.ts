import truncate from 'cli-truncate';
import widthOf from 'string-width';
import { firstLine, harmless } from '../../format/text.js';

/** A stranger's text as one harmless line of at most `cells` cells. */
export function fit(text: string, cells: number): string {
  const line = harmless(firstLine(text, cells)).replaceAll('\t', ' ');
  const cut = truncate(line, cells);
  // It overshoots when the cut falls inside a wide character.
  return widthOf(cut) > cells ? truncate(line, cells - 1) : cut;
}

export const widest = (texts: string[]): number => texts.reduce((most, text) => Math.max(most, widthOf(text)), 0);
