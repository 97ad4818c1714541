import type { Fact } from '../../reasoning/facts/fact.js';

/** Each cell becomes a line of the trial's series. */
export const MOST_CELLS = 2_000_000;

export const tooManyCells = (): Error => new Error('it has over two million cells; report so long a series as facts');

/** Refuses by the separators alone, before anything is parsed. */
export function checkCells(text: string): void {
  const separator = /[,;\t|\n]/g;
  for (let cells = 1; separator.test(text); cells++) if (cells > MOST_CELLS) throw tooManyCells();
}

/** What loggers and spreadsheets write in place of a number. */
export const isMissing = (cell: string): boolean => /^(?:|na|n\/a|#n\/a|none|null|[-–—])$/i.test(cell);

/** Stands among the facts where a number was to be, so that its absence can be reported. */
export const gapIn = (name: string): Fact => ({ fact: name, value: null });

export const isGap = ({ value, k }: Fact): boolean => value === null && k === undefined;
