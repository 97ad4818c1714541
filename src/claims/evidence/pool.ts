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

/** Sorting costs as much as this many passes, and a sentence seldom has the figures to repay it. */
const PASSES_BEFORE_SORTING = 24;

const sorted = (entries: Entry[]): Entry[] => entries.sort((a, b) => a.size - b.size);

function firstFrom(entries: Entry[], least: number): number {
  let low = 0;
  for (let high = entries.length; low < high;) {
    const middle = (low + high) >>> 1;
    if ((entries[middle]?.size ?? 0) < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Candidates by their size: as recorded, or in the base unit of their dimension. */
class Sizes {
  private passes = 0;
  private all: Entry[] | undefined;

  constructor(
    private readonly candidates: Candidate[],
    private readonly inBaseUnits: boolean,
  ) {}

  /** The smallest of those in a range, in order. */
  between(least: number, most: number): Entry[] {
    if (this.passes++ < PASSES_BEFORE_SORTING) return sorted(this.scan(least, most)).slice(0, MOST_NEIGHBOURS);
    const first = firstFrom((this.all ??= sorted(this.scan(-Infinity, Infinity))), least);
    return this.all.slice(first, first + MOST_NEIGHBOURS).filter(({ size }) => size <= most);
  }

  private scan(least: number, most: number): Entry[] {
    const entries: Entry[] = [];
    const take = (size: number, candidate: Candidate) =>
      size >= least && size <= most && Number.isFinite(size) && entries.push({ size, candidate });
    for (const candidate of this.candidates) {
      if (!this.inBaseUnits) take(candidate.value, candidate);
      else if (candidate.unit) for (const size of candidate.unit.sizes) take(size * candidate.value, candidate);
    }
    return entries;
  }
}

/** The candidates among which a figure looks for its own. */
export class Pool {
  private readonly asRecorded: Sizes;
  private readonly inBaseUnits: Sizes;

  constructor(candidates: Candidate[]) {
    this.asRecorded = new Sizes(candidates, false);
    this.inBaseUnits = new Sizes(candidates, true);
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
    const search = (sizes: Sizes, factor: number, suits: (its: Unit | undefined) => boolean) => {
      for (const entry of sizes.between(least * factor, most * factor)) {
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
