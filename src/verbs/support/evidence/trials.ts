import { isFields } from '../../../format/event.js';
import type { Values } from '../../../format/values.js';
import { TRIAL_STATES } from '../../../format/vocabulary.js';
import { trialsOf } from '../../../reasoning/citing.js';
import type { Investigation } from '../../../reasoning/investigation.js';
import { NONE } from '../../../reasoning/store/store.js';
import { ATTEMPT, type Move, type Trial } from '../../../reasoning/tables.js';
import { trialCause } from '../../../reasoning/withdrawal.js';

/**
 * What a finding written under an attempt was read from: the finished trials that stand. Failing those it cites what
 * there is, so that it cannot borrow the standing of a later trial.
 */
export function trialsBehind(tree: Investigation, parent: Move): Trial[] {
  const all = tree.moves.kind.at(parent) === ATTEMPT ? trialsOf(tree, parent) : [];
  const standing = all.filter((trial) => trialCause(tree, trial) === NONE);
  const done = standing.filter((trial) => TRIAL_STATES[tree.trials.state.at(trial)] === 'done');
  return [done, standing].find((trials) => trials.length > 0) ?? all;
}

export interface Measurement {
  trial: Trial;
  values: Values;
  invocation: string;
}

/** Those of the trials that stand and have values. A rerun of one of them is the same seed again, and is left out. */
export function measurementsIn(tree: Investigation, trials: Trial[]): Measurement[] {
  const standing = new Set(trials.filter((trial) => trialCause(tree, trial) === NONE));
  const isRerun = (trial: Trial) => standing.has(tree.trials.repeats.at(trial)) && tree.trials.agrees.at(trial) === 1;
  return [...standing].flatMap((trial) => {
    const outcome = tree.trials.outcome.at(trial);
    const values = outcome === NONE || isRerun(trial) ? undefined : tree.log.entry(outcome).body?.values;
    if (!isFields(values) || Object.keys(values).length === 0) return [];
    const argv = tree.log.entry(tree.trials.event.at(trial)).body?.argv;
    return { trial, values: values as Values, invocation: Array.isArray(argv) ? argv.join(' ') : '' };
  });
}

/** The attempt and how it was run: the numbers in these describe the setting. */
export const settingOf = (tree: Investigation, attempt: Move, measurements: Measurement[]): string =>
  [
    `attempt ${tree.nameOf(attempt)}`,
    tree.proseOf(attempt),
    ...new Set(measurements.map(({ invocation }) => invocation)),
  ].join('\n');
