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

/** Rows of cells as lines, each column as wide as its widest cell. */
export function columns(rows: string[][]): string[] {
  const widths = rows[0]?.map((_, column) => widest(rows.map((row) => row[column]!))) ?? [];
  const padded = (cell: string, column: number) => cell + ' '.repeat(widths[column]! - widthOf(cell));
  return rows.map((row) => row.map(padded).join('  ').trimEnd());
}
