import * as v from 'valibot';
import type { Investigation } from '../reasoning/investigation.js';
import { readTrial, type TrialRecord } from '../reasoning/trial.js';
import { type Stamps, stampsOf } from './stamps.js';

/** A value that the journal knows of, and where it came from. */
export interface ValueRow {
  digest: string;
  stamps: Stamps;
  /** An `output` is known by hash alone. The bytes of a `series` chunk and of a `kept` value are in the journal. */
  what: 'output' | 'series' | 'kept';
  path: string | null;
  size: number | null;
  /** The run found it already there. */
  unchanged: boolean;
  trial: string | null;
  commit: string | null;
  when: string;
}

/** The body of a `keep` event that somebody asked for. */
const KEPT = v.object({
  stamps: v.record(v.string(), v.string()),
  path: v.optional(v.string()),
  commit: v.optional(v.string()),
  trial: v.optional(v.string()),
});
export type KeptBody = v.InferOutput<typeof KEPT>;

function madeBy(trial: TrialRecord): ValueRow[] {
  const { id, commit, when, outputs, series } = trial;
  const common = { stamps: stampsOf(trial), trial: id, commit, when };
  return [
    ...outputs.map(({ digest, path, size, unchanged = false }): ValueRow => ({
      digest,
      ...common,
      what: 'output',
      path,
      size,
      unchanged,
    })),
    ...(series?.chunks ?? []).map(({ digest }): ValueRow => ({
      digest,
      ...common,
      what: 'series',
      path: null,
      size: null,
      unchanged: false,
    })),
  ];
}

function keptByHand({ log }: Investigation, event: number): ValueRow[] {
  const { ref, body, payload } = log.entry(event);
  // Environments and series belong to trials, and are no values of their own.
  if (body?.what === 'environment' || body?.what === 'series') return [];
  const { stamps = {}, path = null, commit = null, trial = null } = v.is(KEPT, body) ? body : {};
  const size = payload.size as number;
  return [{ digest: ref, stamps, what: 'kept', path, size, unchanged: false, trial, commit, when: log.whenOf(event) }];
}

/** Every value, newest first. None of their bytes are read. */
export function allValues(tree: Investigation): ValueRow[] {
  const { log, trials } = tree;
  const events = [...log.ofKind('outcome'), ...log.ofKind('keep')].sort((a, b) => b - a);
  return events.flatMap((event) => {
    if (log.kindOf(event) === 'keep') return keptByHand(tree, event);
    const trial = log.subject.at(event);
    return trials.outcome.at(trial) === event ? madeBy(readTrial(tree, trial)) : [];
  });
}
