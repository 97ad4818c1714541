import { meanOf, sampleDeviation } from '../claims/arithmetic.js';
import { inCommonUnits } from '../claims/common-units.js';
import type { Value } from '../format/values.js';
import type { TrialRecord } from './trial.js';

/** A value as one number: a count is its rate. */
export const numberIn = (value: Value): number =>
  typeof value !== 'object' ? Number(value) : 'k' in value ? value.k / value.n : value.value;

/** A name may be a stranger's, such as `constructor`. */
export const valueNamed = <T>(values: Record<string, T>, name: string): T | undefined =>
  Object.hasOwn(values, name) ? values[name] : undefined;

export interface Spread {
  n: number;
  mean: number;
  /** The sample standard deviation; null for a single trial. */
  sd: number | null;
  min: number;
  max: number;
  /** The unit, if every sample gives the same one. */
  unit?: string;
  /** Trials whose value was NaN or infinite. They are not among the `n`. */
  diverged?: number;
  /** Some of it was read from a file that its run did not write. */
  as_found?: true;
}

function spreadOf(all: number[]): Spread | undefined {
  const numbers = all.filter(Number.isFinite).sort((a, b) => a - b);
  const [min, n] = [numbers[0], numbers.length];
  if (min === undefined) return undefined;
  const [mean, sd] = [meanOf(numbers), n > 1 ? sampleDeviation(numbers) : null];
  return { n, mean, sd, min, max: numbers.at(-1)!, ...(all.length > n && { diverged: all.length - n }) };
}

/** The same trials, with values that can be compared and averaged. */
export function withCommonUnits<Trial extends Pick<TrialRecord, 'values'>>(trials: Trial[]): Trial[] {
  const values = inCommonUnits(trials.map((trial) => trial.values));
  return trials.map((trial, at) => (values[at] === trial.values ? trial : { ...trial, values: values[at]! }));
}

/** The trials that count as samples. A rerun is the same sample again, unless the one it repeats does not count. */
export function samplesAmong(trials: TrialRecord[]): TrialRecord[] {
  const counted = new Set<string | null>();
  return trials.filter(({ id, repeats, comparable }) => {
    const fresh = comparable && !counted.has(repeats ?? id);
    if (comparable) counted.add(id).add(repeats ?? id);
    return fresh;
  });
}

/** The trial that stands for several: the last that counts and is no rerun, or else the last. */
export const representative = (trials: TrialRecord[]): TrialRecord | undefined =>
  trials.findLast(({ comparable, repeats }) => comparable && !repeats) ?? trials.at(-1);

/** Each value over the samples among some trials, which are usually one attempt's seeds. */
export function spreadsOf(trials: TrialRecord[]): Record<string, Spread> {
  const byName = new Map<string, { numbers: number[]; found: Set<number>; unit: string | undefined }>();
  for (const { values, as_found } of withCommonUnits(samplesAmong(trials))) {
    const isFound = new Set(as_found);
    for (const [name, value] of Object.entries(values)) {
      const unit = typeof value === 'object' && 'unit' in value ? value.unit : undefined;
      if (!byName.has(name)) byName.set(name, { numbers: [], found: new Set(), unit });
      if (byName.get(name)!.unit !== unit) byName.get(name)!.unit = undefined;
      const { numbers, found } = byName.get(name)!;
      if (isFound.has(name)) found.add(numberIn(value));
      else numbers.push(numberIn(value));
    }
  }
  // One old file is one sample, however many trials read it.
  return Object.fromEntries(
    [...byName].flatMap(([name, { numbers, found, unit }]) => {
      const spread = spreadOf([...numbers, ...found]);
      return spread ? [[name, { ...spread, ...(unit && { unit }), ...(found.size > 0 && { as_found: true }) }]] : [];
    }),
  );
}
