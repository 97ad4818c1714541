import * as v from 'valibot';
import { type Entry, type Fields, isFields } from '../format/event.js';
import { isDigest } from '../format/kinds.js';
import { fieldsIn } from './current.js';

// Each side keeps the other's events whole: a journal holds a bundle's as steps, and a bundle carries a journal's.

const fields = v.custom<Fields>(isFields);
const digest = v.pipe(v.string(), v.check(isDigest));

const STEP = v.object({
  kind: v.string(),
  /** Who it is credited to. */
  by: v.string(),
  at: v.string(),
  ref: v.string(),
  /** Without the hashes of its texts. */
  payload: fields,
  /** The body or data of its row, as carried. */
  content: v.optional(v.string()),
  /** The reason, why or note of its row. */
  text: v.optional(v.string()),
  /** The origin of the event that made each node or edge it names, since two records may use the same ids. */
  origins: v.object({
    ref: v.optional(digest),
    dst: v.optional(digest),
    inv: v.optional(digest),
    edge: v.optional(digest),
  }),
});
export type Step = v.InferOutput<typeof STEP>;

const CARRIED = v.object({
  origin: digest,
  actor: v.string(),
  at: v.number(),
  kind: v.string(),
  ref: v.string(),
  payload: fields,
  body: v.optional(fields),
  /** A small kept value, in base 64. */
  bytes: v.optional(v.string()),
});
/** A journal's event, with origins in place of the hashes of other events. */
export type Carried = v.InferOutput<typeof CARRIED>;

export function stepIn({ kind, body }: Entry): Step | undefined {
  const step = kind === 'foreign' && body?.hypgraph;
  return v.is(STEP, step) ? step : undefined;
}

export function carriedIn(payload: Fields): Carried | undefined {
  const carried = typeof payload.somatize === 'string' && payload.somatize !== '' && fieldsIn(payload.somatize);
  return v.is(CARRIED, carried) ? carried : undefined;
}

/** The hash that an event had where it was first written. It stays the same through every export and import. */
export const originOf = ({ payload, hash }: { payload: Fields; hash: string }): string =>
  typeof payload.origin === 'string' && isDigest(payload.origin) ? payload.origin : hash;

/** The JSON of a value, with the hashes of events exchanged wherever they stand. */
export function withHashes(value: unknown, exchange: ReadonlyMap<string, string>): string {
  const json = JSON.stringify(value);
  if (exchange.size === 0) return json;
  return json.replace(/"([0-9a-f]{64})(?=")/g, (_, hash: string) => `"${exchange.get(hash) ?? hash}`);
}
