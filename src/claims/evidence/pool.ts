import type { Figure } from '../reading/figures.js';
import { roundsTo, type Numeral } from '../reading/numerals.js';
import type { Unit } from '../reading/units.js';
import type { Candidate } from './candidates.js';

/** Past so many candidates at one figure, more would only repeat the answer. This keeps a look-up constant. */
const MOST_NEIGHBOURS = 64;

interface Entry {
  size: number;
  candidate: Candidate;
}

const sorted = (entries: Entry[]): Entry[] =>
  entries.filter(({ size }) => Number.isFinite(size)).sort((a, b) => a.size - b.size);

function firstFrom(entries: Entry[], least: number): number {
  let low = 0;
  for (let high = entries.length; low < high;) {
    const middle = (low + high) >>> 1;
    if ((entries[middle]?.size ?? 0) < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Candidates, sorted so that a figure finds its own by bisection. */
export class Pool {
  private readonly asRecorded: Entry[];
  private readonly inBaseUnits: Entry[];

  constructor(candidates: Candidate[]) {
    this.asRecorded = sorted(candidates.map((candidate) => ({ size: candidate.value, candidate })));
    this.inBaseUnits = sorted(
      candidates.flatMap(
        (candidate) => candidate.unit?.sizes.map((size) => ({ size: size * candidate.value, candidate })) ?? [],
      ),
    );
  }

  /** The candidates that round to the figure, in its own unit or another of that dimension. */
  matching(figure: Figure, printed: Numeral = figure): Candidate[] {
    const reach = printed.step * 0.501;
    return this.inRange(figure, printed.value - reach, printed.value + reach, (size) => roundsTo(size, printed));
  }

  /** `least` and `most` are in the figure's own scale and unit. */
  inRange(figure: Figure, least: number, most: number, fits: (size: number) => boolean = () => true): Candidate[] {
    const unit = figure.percent ? undefined : figure.unit;
    const found: Candidate[] = [];
    const search = (entries: Entry[], factor: number, suits: (its: Unit | undefined) => boolean) => {
      const first = firstFrom(entries, least * factor);
      for (let at = first; at < first + MOST_NEIGHBOURS; at++) {
        const entry = entries[at];
        if (!entry || entry.size > most * factor) return;
        const { percent = figure.percent, unit: its } = entry.candidate;
        if (percent === figure.percent && suits(its) && fits(entry.size / factor)) found.push(entry.candidate);
      }
    };
    // `1.5B` may have been recorded in billions.
    for (const scale of [...figure.scales, 1]) {
      search(this.asRecorded, scale, (its) => !unit || !its);
      for (const size of unit?.sizes ?? [])
        search(this.inBaseUnits, scale * size, (its) => its?.dimension === unit?.dimension);
    }
    return found;
  }
}
