import type { Fix } from './fixes.js';
import type { Logged } from './log.js';
import type { Replayed } from './replay.js';

export interface RefusalRow extends Omit<Logged, 'detail'>, Fix {
  cause: string;
  replay?: Replayed;
}

export interface Tally {
  refused: number;
  fixed: number;
  open: number;
  codes: Record<string, number>;
}

/** The commonest first. */
export function tallied(rows: RefusalRow[], keysOf: (row: RefusalRow) => string[]): [string, Tally][] {
  const tallies = new Map<string, Tally>();
  for (const row of rows) {
    for (const key of keysOf(row)) {
      const tally = tallies.get(key) ?? { refused: 0, fixed: 0, open: 0, codes: {} };
      tally.refused++;
      tally[row.state === 'fixed' ? 'fixed' : 'open']++;
      for (const code of row.codes) tally.codes[code] = (tally.codes[code] ?? 0) + 1;
      tallies.set(key, tally);
    }
  }
  return [...tallies].sort(([, a], [, b]) => b.refused - a.refused);
}
