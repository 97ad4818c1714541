import { compareCounts, countBounds } from '../arithmetic.js';
import { inBase, isPercent, type Unit } from '../reading/units.js';
import { spreadOf, type Quantity } from './quantities.js';

/** A number that a statement may print. Each one added makes it likelier that a false figure passes by chance. */
export interface Candidate {
  value: number;
  /** Whether it may be printed with a `%`; either way when undefined. */
  percent: boolean | undefined;
  from: Quantity[];
  unit?: Unit | undefined;
  /** A `tally` is a k or an n, a `total` a sum or a difference. A `bound` or a `test` is computed, and needs a decimal place. */
  is: 'value' | 'seed' | 'tally' | 'derived' | 'total' | 'bound' | 'test' | 'complement';
}

type Kind = Candidate['is'];

/** Collects candidates. A wrong figure is tried against all that a few hundred values give, so nothing here is copied. */
export class Candidates {
  readonly list: Candidate[] = [];
  private from: Quantity[] = [];

  /** A number that the scope, an invocation or the policy gives. */
  given(value: number): void {
    this.from = [];
    this.measured(value, 'derived');
  }

  /** A quantity's value alone, which is what most figures are. */
  plain(quantity: Quantity): void {
    this.from = [quantity];
    if (quantity.isP) this.add(quantity.value, false, 'value');
    else this.like(quantity, quantity.value, 'value');
  }

  /** All that one quantity gives by itself. */
  allOf(quantity: Quantity, exposure?: number): void {
    const { value, count, seedCounts, seeds, ends, p, isP, unit, recorded, reading } = quantity;
    this.from = [quantity];
    for (const setting of reading.numbers) this.add(setting, undefined, 'derived');
    if (typeof recorded.figure === 'number') this.add(recorded.figure, undefined, 'derived');
    if (p !== undefined) this.add(p, false, 'value');
    if (isP) return seeds.forEach((each) => this.add(each, false, 'seed'));
    this.like(quantity, value, 'value');
    if (seeds.length > 1) for (const each of seeds) this.like(quantity, each, 'seed');
    for (const each of ends) this.like(quantity, each, 'derived');
    if (seeds.length > 1) for (const each of spreads(quantity)) this.like(quantity, each, 'derived');
    if (!count) {
      if (value > 0 && value < 1 && !unit) this.proportion(1 - value, 'complement');
      return;
    }
    const { lo, hi, unruled_out } = countBounds(count, exposure);
    const tallies = new Set<number>();
    for (const { k, n } of [count, ...seedCounts])
      tallies
        .add(k)
        .add(n)
        .add(n - k);
    this.proportion(1 - value, 'derived');
    for (const each of tallies) this.add(each, false, 'tally');
    for (const each of [lo, hi, 1 - lo, 1 - hi]) this.proportion(each, 'bound');
    if (unruled_out !== undefined) this.add(unruled_out, false, 'derived');
  }

  /** What two quantities give together. */
  ofPair(a: Quantity, b: Quantity): void {
    if (a.isP !== b.isP) return;
    this.from = [a, b];
    const alike = a.unit?.dimension === b.unit?.dimension;
    const [x, y] = [a.value, alike ? inBase(b.value, b.unit) / inBase(1, a.unit) : b.value];
    const ends = Number(a.reading.namesEnd) + Number(b.reading.namesEnd);
    const totals = ends > 0 ? [x - y] : [x - y, x + y];
    const ratios = ends === 2 ? [] : [x / y, y / x, x / y - 1, y / x - 1];
    if (a.isP || (a.unit && b.unit && !alike))
      return [...totals, ...ratios].forEach((each) => this.add(each, false, 'derived'));
    const unit = a.unit ?? b.unit;
    const [least, most] = [Math.min(Math.abs(x), Math.abs(y)), Math.max(Math.abs(x), Math.abs(y))];
    for (const each of totals) {
      if (a.count && b.count) this.proportion(each, 'total');
      else if (!unit && most > 100) this.add(each, false, 'total');
      else this.measured(each, 'total', unit, least < 2);
    }
    for (const each of ratios) this.proportion(each, 'derived');
    if (!a.count || !b.count) return;
    const { lo, hi, z, p, detectable } = compareCounts(a.count, b.count);
    this.add(a.count.k - b.count.k, false, 'derived');
    for (const each of [lo, hi, detectable]) this.proportion(each, 'test');
    for (const each of [p, z]) this.add(each, false, 'test');
  }

  private add(value: number, percent: boolean | undefined, is: Kind, unit?: Unit): void {
    this.list.push({ value: Math.abs(value), percent, from: this.from, unit, is });
  }

  /** 0.084 is 8.4% or 8.4 points, and 3.2 is 320%. */
  private inHundredths(value: number, is: Kind): void {
    this.add(value * 100, Math.abs(value) <= 1 ? undefined : true, is);
  }

  private proportion(value: number, is: Kind): void {
    this.add(value, false, is);
    this.inHundredths(value, is);
  }

  /** A number with no unit may be a proportion, or a percentage already. */
  private measured(value: number, is: Kind, unit?: Unit, scalable = true): void {
    if (unit && !isPercent(unit)) return this.add(value, false, is, unit);
    this.add(value, undefined, is);
    if (!unit && scalable) this.inHundredths(value, is);
  }

  /** A number on the scale of a quantity. */
  private like({ count, unit }: Quantity, value: number, is: Kind): void {
    if (count) this.proportion(value, is);
    else this.measured(value, is, unit);
  }
}

function spreads(quantity: Quantity): number[] {
  const { length } = quantity.seeds;
  const sorted = quantity.seeds.toSorted((a, b) => a - b);
  const range = (sorted.at(-1) ?? 0) - (sorted[0] ?? 0);
  const median = ((sorted[(length - 1) >> 1] ?? 0) + (sorted[length >> 1] ?? 0)) / 2;
  const spread = spreadOf(quantity);
  return [median, range, spread, spread * Math.sqrt(1 - 1 / length), spread / Math.sqrt(length)];
}
