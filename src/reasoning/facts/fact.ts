import { isFields } from '../../format/event.js';
import type { Measured, NonFinite, Value } from '../../format/values.js';

/** One thing that a running program reported: its kind, and any fields. Times are microseconds. */
export interface Fact {
  fact: string;
  [field: string]: unknown;
}

const OF_ENGINE = new Set(['ran', 'failed', 'spared', 'recalled', 'kept', 'items', 'left', 'finished', 'broke']);

/** With a `value` or a count, `{"fact":"failed","k":2,"n":50}` is a measurement that happens to share the word. */
export const isOfEngine = (fact: Fact): boolean => OF_ENGINE.has(fact.fact) && !isMeasurement(fact);

const isMeasurement = (fact: Fact): boolean => fact.value !== undefined || fact.k !== undefined;

/** Fields that say when something was measured, in the order in which they are preferred as an axis. */
export const STEP_FIELDS = ['step', 'global_step', 'iteration', 'iter', 'epoch'];

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** A number, also when it is written as text or is a truth value. */
export function numberOf(field: unknown): number | undefined {
  if (typeof field === 'number') return field;
  if (typeof field === 'boolean') return Number(field);
  if (typeof field !== 'string') return undefined;
  if (DECIMAL.test(field)) return Number(field);
  if (/^[+-]?nan$/i.test(field)) return NaN;
  if (/^[+-]?inf(?:inity)?$/i.test(field)) return field.startsWith('-') ? -Infinity : Infinity;
  return undefined;
}

export function finiteOf(field: unknown): number | undefined {
  const number = numberOf(field);
  return Number.isFinite(number) ? number : undefined;
}

export const textOf = (field: unknown): string | undefined =>
  typeof field === 'string' ? field : typeof field === 'number' ? String(field) : undefined;

export function stepOf(fields: Record<string, unknown>, prefix = ''): number | undefined {
  for (const name of STEP_FIELDS) {
    const step = fields[prefix + name];
    if (step !== undefined) return finiteOf(step);
  }
  return undefined;
}

const storable = (number: number): number | NonFinite =>
  Number.isFinite(number) ? number : (String(number) as NonFinite);

/** The measurement in `value` (with `lo`, `hi`, `p` and `unit`), or in `k` and `n`. */
export function valueOf(fact: Fact): Value | undefined {
  const value = numberOf(fact.value);
  if (value === undefined) {
    const [k = NaN, n = NaN] = [numberOf(fact.k), numberOf(fact.n)];
    return Number.isSafeInteger(k) && Number.isSafeInteger(n) && k >= 0 && k <= n ? { k, n } : undefined;
  }
  if (!Number.isFinite(value)) return storable(value);
  const measured: Measured = { value };
  for (const field of ['lo', 'hi', 'p'] as const) {
    const number = finiteOf(fact[field]);
    if (number !== undefined) measured[field] = number;
  }
  if (typeof fact.unit === 'string') measured.unit = fact.unit.slice(0, 32).toWellFormed();
  return Object.keys(measured).length > 1 ? measured : value;
}

/** A value as a journal or a bundle stores it. */
export const storedValue = (stored: unknown): Value | undefined =>
  valueOf(isFields(stored) ? { ...stored, fact: '' } : { fact: '', value: stored });

/** A fact with several numbers and no `value`, such as `{"fact":"eval","f1":0.8}`, measures `eval.f1`. */
export function forEachMeasurement(fact: Fact, found: (name: string, measurement: Fact) => void): void {
  if (isMeasurement(fact) && (fact.value !== undefined || fact.n !== undefined)) return found(fact.fact, fact);
  if (OF_ENGINE.has(fact.fact) || fact.fact === 'machine' || fact.fact === 'pruned') return;
  for (const [field, value] of Object.entries(fact)) {
    if (typeof value === 'object' || field === 'fact' || STEP_FIELDS.includes(field)) continue;
    if (numberOf(value) !== undefined) found(`${fact.fact}.${field}`, { fact: fact.fact, value });
  }
}

const storableField = (_: string, field: unknown) =>
  typeof field === 'number' ? storable(field) : typeof field === 'bigint' ? String(field) : field;

const isPlain = (field: unknown): boolean => field === undefined || typeof field === 'string' || Number.isFinite(field);

/** One line of JSON. `JSON.stringify` alone would turn NaN into null, but is faster where there is none. */
export const lineOf = (fact: Fact): string =>
  JSON.stringify(fact, Object.values(fact).every(isPlain) ? undefined : storableField);

const quoteNonFinite = (json: string): string =>
  json.replace(/"(?:[^"\\]|\\.)*"?|-?Infinity|NaN/g, (token) => (token.startsWith('"') ? token : `"${token}"`));

/** JSON as Python writes it, where `NaN` and `Infinity` stand bare. They come back as those words. */
export const parsePythonJson = (json: string): unknown =>
  JSON.parse(json.includes('NaN') || json.includes('Infinity') ? quoteNonFinite(json) : json);

export function parseFact(line: string): Fact | undefined {
  // Spares the cost of an exception for each line of a log that was sent here by mistake.
  if (!line.includes('"fact"')) return undefined;
  try {
    const fact = parsePythonJson(line) as Partial<Fact> | null;
    return typeof fact?.fact === 'string' && fact.fact !== '' ? (fact as Fact) : undefined;
  } catch {
    return undefined;
  }
}

/** The facts among some lines. */
export const parseFacts = (text: string): Fact[] => text.split('\n').flatMap((line) => parseFact(line) ?? []);
