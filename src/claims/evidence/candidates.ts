import { compareCounts, countBounds } from '../arithmetic.js';
import { numbersIn } from '../reading/numerals.js';
import { inBase, isPercent, type Unit } from '../reading/units.js';
import { hasPart, spreadOf, type Quantity } from './quantities.js';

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

type Origin = Pick<Candidate, 'from' | 'is'>;

const candidate = (value: number, percent: boolean | undefined, { from, is }: Origin, unit?: Unit): Candidate => ({
  value: Math.abs(value),
  percent,
  from,
  unit,
  is,
});

const unscaled = (value: number, origin: Origin, unit?: Unit): Candidate[] => [candidate(value, false, origin, unit)];

/** 0.084 is 8.4% or 8.4 points, and 3.2 is 320%. */
const inHundredths = (value: number, origin: Origin): Candidate =>
  candidate(value * 100, Math.abs(value) <= 1 ? undefined : true, origin);

const proportion = (value: number, origin: Origin): Candidate[] => [
  candidate(value, false, origin),
  inHundredths(value, origin),
];

/** A number with no unit may be a proportion, or a percentage already. */
export function measured(value: number, origin: Origin, unit?: Unit, scalable = true): Candidate[] {
  if (unit && !isPercent(unit)) return unscaled(value, origin, unit);
  const asWritten = candidate(value, undefined, origin);
  return unit || !scalable ? [asWritten] : [asWritten, inHundredths(value, origin)];
}

function spreads(quantity: Quantity): number[] {
  const { length } = quantity.seeds;
  if (length < 2) return [];
  const sorted = quantity.seeds.toSorted((a, b) => a - b);
  const range = (sorted.at(-1) ?? 0) - (sorted[0] ?? 0);
  const median = ((sorted[(length - 1) >> 1] ?? 0) + (sorted[length >> 1] ?? 0)) / 2;
  const spread = spreadOf(quantity);
  return [median, range, spread, spread * Math.sqrt(1 - 1 / length), spread / Math.sqrt(length)];
}

/** Its value alone, which is what most figures are. */
export function valueCandidates(quantity: Quantity): Candidate[] {
  const { value, count, isP, unit } = quantity;
  const origin: Origin = { from: [quantity], is: 'value' };
  return isP ? unscaled(value, origin) : count ? proportion(value, origin) : measured(value, origin, unit);
}

/** All that one quantity gives by itself. */
export function candidatesOf(quantity: Quantity, exposure?: number): Candidate[] {
  const { value, count, seedCounts, seeds, ends, p, isP, unit, recorded, key } = quantity;
  const as = (is: Candidate['is']) => ({ from: [quantity], is });
  const settings = [...numbersIn(key), ...(typeof recorded.figure === 'number' ? [recorded.figure] : [])];
  const common = [
    ...settings.flatMap((each) => measured(each, as('derived'), undefined, false)),
    ...(p === undefined ? [] : unscaled(p, as('value'))),
  ];
  if (isP) return [...common, ...seeds.flatMap((each) => unscaled(each, as('seed')))];
  const read = (each: number, origin: Origin) => (count ? proportion(each, origin) : measured(each, origin, unit));
  const own = [
    ...common,
    ...valueCandidates(quantity),
    ...(seeds.length > 1 ? seeds : []).flatMap((each) => read(each, as('seed'))),
    ...[...ends, ...spreads(quantity)].flatMap((each) => read(each, as('derived'))),
  ];
  if (!count) return value > 0 && value < 1 && !unit ? [...own, ...proportion(1 - value, as('complement'))] : own;
  const { lo, hi, unruled_out } = countBounds(count, exposure);
  const tallies = [count, ...seedCounts].flatMap(({ k, n }) => [k, n, n - k]);
  return [
    ...own,
    ...proportion(1 - value, as('derived')),
    ...[...new Set(tallies)].flatMap((each) => unscaled(each, as('tally'))),
    ...[lo, hi, 1 - lo, 1 - hi].flatMap((each) => proportion(each, as('bound'))),
    ...(unruled_out === undefined ? [] : unscaled(unruled_out, as('derived'))),
  ];
}

const isEnd = (quantity: Quantity): boolean => hasPart(quantity, /^(lo|hi|low|high|lower|upper|lb|ub)$/);

/** What two quantities give together. */
export function candidatesOfPair(a: Quantity, b: Quantity): Candidate[] {
  if (a.isP !== b.isP) return [];
  const origin: Origin = { from: [a, b], is: 'derived' };
  const alike = a.unit?.dimension === b.unit?.dimension;
  const [x, y] = [a.value, alike ? inBase(b.value, b.unit) / inBase(1, a.unit) : b.value];
  const bothEnds = isEnd(a) && isEnd(b);
  const totals = isEnd(a) || isEnd(b) ? [x - y] : [x - y, x + y];
  const ratios = bothEnds ? [] : [x / y, y / x, x / y - 1, y / x - 1];
  const unit = a.unit ?? b.unit;
  if (a.isP || (a.unit && b.unit && !alike)) return [...totals, ...ratios].flatMap((each) => unscaled(each, origin));
  const [least = 0, most = 0] = [Math.abs(x), Math.abs(y)].sort((one, other) => one - other);
  const total = (each: number) => {
    const both: Origin = { from: [a, b], is: 'total' };
    if (a.count && b.count) return proportion(each, both);
    return !unit && most > 100 ? unscaled(each, both) : measured(each, both, unit, least < 2);
  };
  const found = [...totals.flatMap(total), ...ratios.flatMap((each) => proportion(each, origin))];
  if (!a.count || !b.count) return found;
  const { lo, hi, z, p, detectable } = compareCounts(a.count, b.count);
  const test: Origin = { from: [a, b], is: 'test' };
  return [
    ...found,
    ...unscaled(a.count.k - b.count.k, origin),
    ...[lo, hi, detectable].flatMap((each) => proportion(each, test)),
    ...[p, z].flatMap((each) => unscaled(each, test)),
  ];
}
