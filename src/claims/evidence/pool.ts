import type { Figure } from '../reading/figures.js';
import { roundsTo, type Numeral } from '../reading/numerals.js';
import type { Candidate } from './candidates.js';

/** Past so many candidates at one figure, more would only repeat the answer. This keeps a look-up constant. */
const MOST_NEIGHBOURS = 64;

interface Entry {
  size: number;
  candidate: Candidate;
}

const sorted = (entries: Entry[]): Entry[] =>
  entries.filter(({ size }) => Number.isFinite(size)).sort((a, b) => a.size - b.size);

function between(entries: Entry[], least: number, most: number): Entry[] {
  let low = 0;
  for (let high = entries.length; low < high;) {
    const middle = (low + high) >>> 1;
    if ((entries[middle]?.size ?? 0) < least) low = middle + 1;
    else high = middle;
  }
  return entries.slice(low, low + MOST_NEIGHBOURS).filter(({ size }) => size <= most);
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
    const search = (entries: Entry[], factor: number) =>
      between(entries, least * factor, most * factor)
        .filter(
          ({ size, candidate }) => (candidate.percent ?? figure.percent) === figure.percent && fits(size / factor),
        )
        .map(({ candidate }) => candidate);
    // `1.5B` may have been recorded in billions.
    return [...figure.scales, 1].flatMap((scale) => [
      ...search(this.asRecorded, scale).filter((candidate) => !unit || !candidate.unit),
      ...(unit?.sizes ?? [])
        .flatMap((size) => search(this.inBaseUnits, scale * size))
        .filter((candidate) => candidate.unit?.dimension === unit?.dimension),
    ]);
  }
}
