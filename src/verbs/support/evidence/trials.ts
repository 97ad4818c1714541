import type { Values } from '../../../format/values.js';
import { stateOf, trialsOf } from '../../../reasoning/citing.js';
import type { Investigation } from '../../../reasoning/investigation.js';
import { NONE } from '../../../reasoning/store/store.js';
import { ATTEMPT, type Move, type Trial } from '../../../reasoning/tables.js';
import { endOf, startOf } from '../../../reasoning/trial.js';
import { trialStands } from '../../../reasoning/withdrawal.js';

/**
 * What a finding written under an attempt was read from: the finished trials that stand. Failing those it cites what
 * there is, so that it cannot borrow the standing of a later trial.
 */
export function trialsBehind(tree: Investigation, parent: Move): Trial[] {
  const all = tree.moves.kind.at(parent) === ATTEMPT ? trialsOf(tree, parent) : [];
  const standing = all.filter((trial) => trialStands(tree, trial));
  const done = standing.filter((trial) => stateOf(tree, trial) === 'done');
  return [done, standing].find((trials) => trials.length > 0) ?? all;
}

export interface Measurement {
  trial: Trial;
  values: Values;
  invocation: string;
}

/** Those of the trials that stand and have values. A rerun of one of them is the same seed again, and is left out. */
export function measurementsIn(tree: Investigation, trials: Trial[]): Measurement[] {
  const sampled = new Set<Trial>();
  const found = new Set<string>();
  return trials.flatMap((trial) => {
    if (!trialStands(tree, trial)) return [];
    const { values, as_found = [] } = endOf(tree, trial);
    // One old file is one sample, however many trials read it.
    for (const name of as_found) {
      const reading = JSON.stringify([tree.trials.attempt.at(trial), name, values[name]]);
      if (found.has(reading)) delete values[name];
      found.add(reading);
    }
    if (Object.keys(values).length === 0) return [];
    const repeated = tree.trials.repeats.at(trial);
    const original = repeated === NONE ? trial : repeated;
    const isFresh = !sampled.has(original);
    sampled.add(trial).add(original);
    return isFresh ? { trial, values, invocation: startOf(tree, trial).argv.join(' ') } : [];
  });
}

// The numbers in these two describe the setting.

export const scopeOf = (tree: Investigation, attempt: Move): string =>
  `attempt ${tree.nameOf(attempt)}\n${tree.proseOf(attempt)}`;

export const invocationsOf = (measurements: Measurement[]): string =>
  [...new Set(measurements.map(({ invocation }) => invocation))].join('\n');
