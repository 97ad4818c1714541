import type { Value } from '../format/values.js';
import { numberIn, valueNamed, withCommonUnits } from '../reasoning/spread.js';
import type { TrialRecord } from '../reasoning/trial.js';

export type Results = Pick<TrialRecord, 'state' | 'values' | 'as_found' | 'outputs'>;

export interface Agreement {
  /** Null if the original left nothing to compare with. */
  agrees: boolean | null;
  compared: { name: string; before: Value | null; after: Value | null; same: boolean }[];
  files: { path: string; same: boolean }[];
}

function isSame(before: Value, after: Value, tolerance: number): boolean {
  const [a, b] = [numberIn(before), numberIn(after)];
  const sizeOf = (value: Value) => (typeof value === 'object' && 'n' in value ? value.n : undefined);
  if (sizeOf(before) !== sizeOf(after)) return false;
  return Number.isFinite(a + b) ? Math.abs(a - b) <= tolerance * Math.max(Math.abs(a), Math.abs(b)) : Object.is(a, b);
}

/** Values decide. Files often hold a date, so they decide only for a trial that has no values. */
export function agreementOf(original: Results, again: Results, tolerance: number): Agreement {
  const rerun = withCommonUnits([original, again])[1]!;
  const names = new Set([original, rerun].flatMap(({ values }) => Object.keys(values)));
  // The original did not measure these, so a rerun that does not either is no failure to repeat it.
  for (const name of original.as_found ?? []) if (!Object.hasOwn(rerun.values, name)) names.delete(name);
  const compared = [...names].map((name) => {
    const [before = null, after = null] = [valueNamed(original.values, name), valueNamed(rerun.values, name)];
    return { name, before, after, same: before !== null && after !== null && isSame(before, after, tolerance) };
  });
  // An output that the checkout already held proves nothing.
  const made = new Map(rerun.outputs.filter(({ unchanged }) => !unchanged).map(({ path, digest }) => [path, digest]));
  const files = original.outputs
    .filter(({ unchanged }) => !unchanged)
    .map(({ path, digest }) => ({ path, same: made.get(path) === digest }));
  const deciding = compared.length > 0 ? compared : files;
  if (original.state !== 'done') return { agrees: null, compared, files };
  const agrees = rerun.state !== 'done' ? false : deciding.length > 0 ? deciding.every(({ same }) => same) : null;
  return { agrees, compared, files };
}
