import * as v from 'valibot';
import { isFields } from '../format/event.js';
import { isDigest } from '../format/kinds.js';
import type { Values } from '../format/values.js';
import type { TrialState } from '../format/vocabulary.js';
import { fateOf, stateOf, trialId, trialsOf } from './citing.js';
import type { Investigation } from './investigation.js';
import { many, maybe } from './lenient.js';
import { NONE } from './store/store.js';
import { type Move, type Trial } from './tables.js';
import { causeInWords, trialCause } from './withdrawal.js';
import { storedValue } from './facts/fact.js';
import type { Series } from './facts/reader.js';

const digest = v.pipe(v.string(), v.check(isDigest));
const FILE = v.object({ path: v.string(), digest, size: v.number(), unchanged: maybe(v.boolean()) });

/** A file or folder, by its path from the top of the working tree. An `unchanged` output was there before the run. */
export type FileRecord = v.InferOutput<typeof FILE>;

const START = v.object({
  argv: many(v.string()),
  /** From the top of the working tree. */
  folder: v.fallback(v.string(), ''),
  /** Where that top was, if an argument names it. */
  root: maybe(v.string()),
  inputs: many(FILE),
  /** The paths given to --output and --metrics. */
  writes: many(v.string()),
  metrics: many(v.string()),
  stamps: v.fallback(v.record(v.string(), v.string()), () => ({})),
  left_out: many(v.object({ path: v.string(), why: v.string() })),
  text: maybe(v.string()),
});

const SERIES: v.GenericSchema<unknown, Series> = v.object({
  facts: v.number(),
  forwards: v.number(),
  broke: v.number(),
  took_us: v.number(),
  chunks: v.array(v.object({ digest, closed: v.number(), open: v.boolean() })),
  summaries: v.array(digest),
  summarised: v.array(v.string()),
  curves: v.array(v.string()),
});

const END = v.object({
  exit: maybe(v.number()),
  signal: maybe(v.string()),
  why: maybe(v.string()),
  took_ms: maybe(v.number()),
  outputs: many(FILE),
  /** The values that were read from a metrics file which the run did not write. */
  as_found: maybe(v.array(v.string())),
  series: maybe(SERIES),
});

/** The body of a `trial` event. */
export type Start = v.InferOutput<typeof START>;
/** The body of an `outcome` event, besides its `values`. */
export type End = v.InferOutput<typeof END>;

export const startOf = ({ log, trials }: Investigation, trial: Trial): Start =>
  v.parse(START, log.bodyOf(trials.event.at(trial)) ?? {});

/** What the trial measured, and how it ended. It has no values until it ends. */
export function endOf({ log, trials }: Investigation, trial: Trial): { values: Values } & End {
  const outcome = trials.outcome.at(trial);
  const body = (outcome !== NONE && log.bodyOf(outcome)) || {};
  const read = Object.entries(isFields(body.values) ? body.values : {}).map(([name, stored]) => [
    name,
    storedValue(stored),
  ]);
  return { values: Object.fromEntries(read.filter(([, value]) => value !== undefined)), ...v.parse(END, body) };
}

export interface TrialRecord extends Start, End {
  id: string;
  attempt: string;
  state: TrialState;
  commit: string | null;
  /** For a snapshot of uncommitted work, the commit it was made on. */
  base: string | null;
  /** The id of the commit's git tree. */
  content: string | null;
  /** The digest under which its environment is kept. */
  env: string | null;
  values: Values;
  who: string;
  when: string;
  /** The trial that this is a rerun of. */
  repeats: string | null;
  /** Why it no longer counts, if it does not. */
  withdrawn: string | null;
  /** It is done and still stands. */
  comparable: boolean;
}

/** All that the journal says of a trial. No kept value is read. */
export function readTrial(tree: Investigation, trial: Trial): TrialRecord {
  const { log, trials } = tree;
  const event = trials.event.at(trial);
  const payload = log.payloadOf<'trial'>(event);
  const [state, cause] = [stateOf(tree, trial), trialCause(tree, trial)];
  return {
    id: trialId(tree, trial),
    attempt: tree.nameOf(trials.attempt.at(trial)),
    state,
    commit: payload.commit ?? null,
    base: payload.base ?? null,
    content: payload.tree ?? null,
    env: payload.env ?? null,
    ...startOf(tree, trial),
    ...endOf(tree, trial),
    ...fateOf(tree, trial),
    who: log.actorOf(event),
    when: log.whenOf(event),
    repeats: payload.repeats ?? null,
    withdrawn: cause === NONE ? null : causeInWords(tree, cause),
    comparable: state === 'done' && trials.outcome.at(trial) !== NONE && cause === NONE,
  };
}

/** The trials that a move ran or cites. */
export const readTrialsOf = (tree: Investigation, move: Move): TrialRecord[] =>
  trialsOf(tree, move).map((trial) => readTrial(tree, trial));
