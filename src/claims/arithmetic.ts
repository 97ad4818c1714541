import type { Count } from '../format/values.js';
import type { Test } from './claim.js';

/** Every bound and test here is at 95%. */
export const ALPHA = 0.05;
const Z = 1.959963984540054;
const Z_80_PERCENT_POWER = 0.8416212335729143;

interface Interval {
  lo: number;
  hi: number;
}

/** A count that may be a sum over seeds. */
export interface Tally extends Count {
  /** How many of the n are known to be separate observations, where that is fewer. Bounds and tests rest on these. */
  independent?: number;
}

export interface Bounds extends Tally, Interval {
  rate: number;
  /** With an exposure: how many exceptions at that scale the count leaves possible. */
  unruled_out?: number;
}

/** `lo` and `hi` are Newcombe's interval for the difference. */
export interface Comparison extends Interval {
  difference: number;
  z: number;
  p: number;
  /** The smallest difference that counts of this size would find four times in five. */
  detectable: number;
}

export function isCount(value: unknown): value is Count {
  const { k = NaN, n = NaN } = (value ?? {}) as Partial<Count>;
  return Number.isInteger(k) && Number.isInteger(n) && n >= 1 && k >= 0 && k <= n;
}

/** Whether every trial went the same way. */
export const isUnanimous = ({ k, n }: Count): boolean => k === 0 || k === n;

/**
 * Seeds usually score the same items, and nothing recorded says otherwise, so more seeds do not narrow an interval.
 * Many trials of a few items each are that many observations.
 */
export function summed(counts: Tally[]): Tally {
  const { k, n } = counts.reduce((a, b) => ({ k: a.k + b.k, n: a.n + b.n }));
  const independent = counts.reduce((most, each) => Math.max(most, sampleSize(each)), counts.length);
  return independent < n ? { k, n, independent } : { k, n };
}

export const sampleSize = ({ n, independent = n }: Tally): number =>
  Number.isInteger(independent) && independent >= 1 ? Math.min(independent, n) : n;

function wilson(count: Tally): Interval {
  const [rate, n] = [count.k / count.n, sampleSize(count)];
  const centre = rate + Z ** 2 / (2 * n);
  const reach = Z * Math.sqrt((rate * (1 - rate)) / n + Z ** 2 / (4 * n ** 2));
  const scale = 1 + Z ** 2 / n;
  return { lo: (centre - reach) / scale, hi: (centre + reach) / scale };
}

/** The highest rate of exceptions that `n` trials without one leave possible. */
export const zeroBound = (n: number): number => -Math.expm1(Math.log(ALPHA) / n);

/** How many trials without an exception bring the bound under `rate`. */
export const cleanTrialsFor = (rate: number): number => Math.ceil(Math.log(ALPHA) / Math.log1p(-rate));

/** Wilson's interval, or the exact one-sided bound where every trial went the same way. */
export function countBounds(count: Tally, exposure?: number): Bounds {
  const [{ k, n }, size] = [count, sampleSize(count)];
  const ends = k === 0 ? { lo: 0, hi: zeroBound(size) } : k === n ? { lo: 1 - zeroBound(size), hi: 1 } : wilson(count);
  const bounds = { k, n, ...(size < n && { independent: size }), rate: k / n, ...ends };
  if (exposure === undefined) return bounds;
  // The exceptions are whichever side of the count is the rarer.
  return { ...bounds, unruled_out: Math.round((2 * k > n ? 1 - ends.lo : ends.hi) * exposure) };
}

/** For x ≥ 0. The series would cancel in the tail, where the continued fraction keeps its relative accuracy. */
function erfc(x: number): number {
  const weight = Math.exp(-x * x) / Math.sqrt(Math.PI);
  if (x < 2) {
    let sum = 0;
    for (let i = 1, term = x; term > 1e-17; i++) {
      sum += term;
      term *= (2 * x * x) / (2 * i + 1);
    }
    return 1 - 2 * weight * sum;
  }
  let fraction = x;
  for (let i = 60; i > 0; i--) fraction = x + i / 2 / fraction;
  return weight / fraction;
}

/** The first rate less the second, with a pooled two-sided z-test and no continuity correction. */
export function compareCounts(a: Tally, b: Tally): Comparison {
  const [rateA, rateB] = [a.k / a.n, b.k / b.n];
  const [endsA, endsB] = [wilson(a), wilson(b)];
  const difference = rateA - rateB;
  const [sizeA, sizeB] = [sampleSize(a), sampleSize(b)];
  const total = sizeA + sizeB;
  const pooled = (rateA * sizeA + rateB * sizeB) / total;
  const errorAt = (rate: number) => Math.sqrt(rate * (1 - rate) * (1 / sizeA + 1 / sizeB));
  const z = difference === 0 ? 0 : difference / errorAt(pooled);
  return {
    difference,
    lo: difference - Math.hypot(rateA - endsA.lo, endsB.hi - rateB),
    hi: difference + Math.hypot(endsA.hi - rateA, rateB - endsB.lo),
    z,
    p: erfc(Math.abs(z) / Math.SQRT2),
    detectable: (Z + Z_80_PERCENT_POWER) * errorAt(Math.min(Math.max(pooled, 1 / total), 1 - 1 / total)),
  };
}

/** Measured from the first, so that equal values give exactly that mean and no spread. */
export function meanOf(numbers: number[]): number {
  const first = numbers[0] ?? NaN;
  return first + numbers.reduce((sum, each) => sum + (each - first), 0) / numbers.length;
}

/** NaN for a single number. */
export function sampleDeviation(numbers: number[]): number {
  const mean = meanOf(numbers);
  return Math.sqrt(numbers.reduce((sum, each) => sum + (each - mean) ** 2, 0) / (numbers.length - 1));
}

/** With thousands commas. `toLocaleString` would load ICU data, which costs more than a whole command. */
export const grouped = (whole: number): string => String(whole).replace(/\B(?=(\d{3})+$)/g, ',');

export const significant = (value: number, digits: number): string => String(Number(value.toPrecision(digits)));

/** Whole from 10%, one decimal from 1%, two significant digits below; never 100% for less than all. */
export function percent(rate: number): string {
  const size = Math.abs(rate) * 100;
  if (size >= 99.5 && size < 100) return `${Number((rate * 100).toFixed(-Math.floor(Math.log10(100 - size))))}%`;
  return `${size >= 1 ? Number((rate * 100).toFixed(size >= 10 ? 0 : 1)) : significant(rate * 100, 2)}%`;
}

export const countInWords = ({ k, n }: Count): string => `${grouped(k)} of ${grouped(n)}`;

/** "at most 0.1% (0 of 3,000, 95%), up to 998 of 1,000,000 not ruled out" */
export function boundsInWords(count: Tally, exposure?: number): string {
  const { k, n, independent, lo, hi, unruled_out } = countBounds(count, exposure);
  const range =
    k === 0 ? `at most ${percent(hi)}` : k === n ? `at least ${percent(lo)}` : `${percent(lo)} to ${percent(hi)}`;
  const atScale = exposure ? `, up to ${countInWords({ k: unruled_out ?? 0, n: exposure })} not ruled out` : '';
  const overSeeds = independent ? ` over seeds, weighed as ${grouped(independent)}` : '';
  return `${range} (${countInWords(count)}${overSeeds}, 95%)${atScale}`;
}

export function testInWords({ p, of, difference, lo = 0, hi = 0 }: Test): string {
  const points = (rate: number) => significant(rate * 100, 3);
  const gap =
    difference === undefined
      ? ''
      : `, a difference of ${points(difference)} points (95% interval ${points(lo)} to ${points(hi)})`;
  return `${of} gives p = ${significant(p, 2)}${gap}`;
}
