import { append } from '../../format/lists.js';
import type { Count, Values } from '../../format/values.js';
import {
  countInWords,
  grouped,
  isCount,
  meanOf,
  percent,
  sampleDeviation,
  significant,
  summed,
  type Tally,
} from '../arithmetic.js';
import { labelOf } from '../claim.js';
import type { IsMeasured } from '../reading/names.js';
import { contentStems, partsOf } from '../reading/stems.js';
import { thresholdNamed, type Threshold } from '../reading/thresholds.js';
import { inCommonUnits } from '../common-units.js';
import { isPercent, unitNamed, type Unit } from '../reading/units.js';
import { readKey, type Key } from './keys.js';

/** All that a value may be recorded with. */
interface Recorded extends Partial<Count> {
  value?: number;
  lo?: number;
  hi?: number;
  interval?: number[];
  p?: number;
  unit?: string;
  population?: string;
  op?: string;
  figure?: number;
}

/** One key of one attempt, over its seeds. */
export interface Quantity {
  key: string;
  reading: Key;
  /** Absent for the claim's own values. */
  attempt: string | undefined;
  /** The words of the key, and the stems of those that say what it is about. */
  parts: string[];
  stems: string[];
  /** The mean over seeds; for a count, its rate. */
  value: number;
  seeds: number[];
  /** Summed over seeds. */
  count: Tally | undefined;
  seedCounts: Count[];
  /** The ends of an interval recorded with it. */
  ends: number[];
  /** Its own value, if it is a p-value, or the one recorded with it. */
  p: number | undefined;
  isP: boolean;
  unit: Unit | undefined;
  recorded: Recorded;
}

export const hasPart = ({ parts }: Pick<Quantity, 'parts'>, pattern: RegExp): boolean =>
  parts.some((part) => pattern.test(part));

const CHANGE =
  /^(speed(up)?|gain|reduction|diff|difference|delta|change|improvement|uplift|lift|gap|ratio|drop|savings?|effect|margin|overhead|slowdown|increase|decrease|advantage)$/;

/** A value that is itself a comparison of two others. */
export const isChange = (quantity: Quantity): boolean => !quantity.isP && hasPart(quantity, CHANGE);

const isFinite = (value: unknown): value is number => Number.isFinite(value);

const unitOf = ({ unit }: Recorded, key: Key): Unit | undefined =>
  typeof unit !== 'string'
    ? key.unit
    : (unitNamed(unit) ?? (unit ? { name: unit, dimension: unit, sizes: [1] } : undefined));

function stemsOf({ parts, stems }: Key, { population }: Recorded, unit: Unit | undefined): string[] {
  const own = unit && unitNamed(parts.at(-1)) ? contentStems(parts.slice(0, -1)) : stems;
  return typeof population === 'string' ? [...contentStems(partsOf(population)), ...own] : own;
}

const endsOf = ({ lo, hi, interval }: Recorded): number[] =>
  (lo ?? hi ?? interval) === undefined
    ? []
    : [lo, hi, ...(Array.isArray(interval) ? interval.slice(0, 2) : [])].filter(isFinite);

function quantityOf(key: string, attempt: string | undefined, all: Recorded[]): Quantity | undefined {
  const seedCounts = all.filter(isCount);
  const count = seedCounts.length ? summed(seedCounts) : undefined;
  const recorded = all[all.length - 1]!;
  const ends = endsOf(recorded);
  const seeds = count ? seedCounts.map(({ k, n }) => k / n) : all.map(({ value }) => value).filter(isFinite);
  const value = count ? count.k / count.n : seeds.length ? meanOf(seeds) : (ends[0] ?? recorded.p);
  if (!isFinite(value)) return undefined;
  const reading = readKey(key);
  const isP = !count && value >= 0 && value <= 1 && reading.namesP;
  const unit = count ? undefined : unitOf(recorded, reading);
  const [{ parts }, stems] = [reading, stemsOf(reading, recorded, unit)];
  const p = isP ? value : isFinite(recorded.p) ? recorded.p : undefined;
  return { key, reading, attempt, parts, stems, value, seeds, count, seedCounts, ends, p, isP, unit, recorded };
}

/** What a set of trials measured. A value that is no finite number, and no count, is left out. */
export function quantitiesOf(trials: Values[], attempt?: string): Quantity[] {
  const byKey = new Map<string, Recorded[]>();
  for (const values of inCommonUnits(trials)) {
    for (const key of Object.keys(values)) {
      const value = values[key];
      const recorded = typeof value === 'object' ? (value ?? {}) : { value: value as number };
      append(byKey, key, recorded);
    }
  }
  const quantities: Quantity[] = [];
  byKey.forEach((all, key) => {
    const quantity = quantityOf(key, attempt, all);
    if (quantity) quantities.push(quantity);
  });
  return quantities;
}

/** Makes a test for whether a word names one of the quantities. Most sentences never ask. */
export function measuredIn(all: Quantity[]): IsMeasured {
  let measured: Set<string> | undefined;
  let endings: Set<unknown> | undefined;
  return (word, exactly) => {
    if (exactly)
      return (endings ??= new Set(all.map(({ parts, count }) => !count && parts.at(-2) !== 'per' && parts.at(-1)))).has(
        word,
      );
    if (!measured) {
      measured = new Set();
      for (const { stems } of all) for (const root of stems) measured.add(root);
    }
    return contentStems(partsOf(word)).some((root) => measured!.has(root));
  };
}

export const spreadOf = ({ seeds }: Quantity): number => sampleDeviation(seeds);

/** Where a count was made: `{op: '>', figure: 9}`, or a key such as `over_9s`. */
export function thresholdOf({ key, recorded: { op, figure, unit } }: Quantity): Threshold | undefined {
  if (isFinite(figure) && /^[<>]=?$/.test(String(op))) {
    return { above: op?.[0] === '>', inclusive: op?.length === 2, figure, unit: unitNamed(unit) };
  }
  const named = thresholdNamed(key);
  return named && { ...named, inclusive: undefined };
}

export const numberInWords = (value: number): string =>
  Math.abs(value) >= 1000 && Math.abs(value) < 1e15 ? grouped(Math.round(value)) : significant(value, 4);

export const withUnit = (value: number, unit: Unit | undefined): string =>
  numberInWords(value) + (unit && unitNamed(unit.name) ? `${isPercent(unit) ? '' : ' '}${unit.name}` : '');

/** "`recall` = 0.31", "`correct` = 418 of 500 (84%)". */
export function quantityInWords(quantity: Quantity): string {
  const { count, value, unit, seeds } = quantity;
  const size = count ? `${countInWords(count)} (${percent(value)})` : withUnit(value, unit);
  const spread =
    count || seeds.length < 2 ? '' : ` ± ${significant(spreadOf(quantity), 2)} over ${seeds.length} trials`;
  return `${labelOf(quantity)} = ${size}${spread}`;
}
