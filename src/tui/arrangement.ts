import type { Size } from './screen/terminal.js';

export type Pane = 'outline' | 'detail';

interface Arrangement {
  direction: 'row' | 'column';
  /** The outer size of each pane that is shown. */
  panes: Partial<Record<Pane, Size>>;
}

export const SMALLEST: Size = { columns: 24, rows: 6 };

/** A row of the outline carries a sentence, so the panes stand side by side only in a wide window. */
const WIDE = 120;
const TALL = 18;

/** Where the panes go, above the bottom line. */
export function arrange(size: Size, focus: Pane, alone: boolean): Arrangement {
  const [columns, rows] = [size.columns, size.rows - 1];
  if (alone || (columns < WIDE && size.rows < TALL)) return { direction: 'row', panes: { [focus]: { columns, rows } } };
  if (columns >= WIDE) {
    const detail = Math.min(100, Math.round(columns * (focus === 'detail' ? 0.55 : 0.4)));
    return {
      direction: 'row',
      panes: { outline: { columns: columns - detail, rows }, detail: { columns: detail, rows } },
    };
  }
  const detail = Math.round(rows * (focus === 'detail' ? 0.7 : 0.42));
  return {
    direction: 'column',
    panes: { outline: { columns, rows: rows - detail }, detail: { columns, rows: detail } },
  };
}

/** The room for text, within a border and a blank column on each side. */
export const inside = ({ columns, rows }: Size): Size => ({ columns: columns - 4, rows: rows - 2 });
