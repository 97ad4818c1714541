import { briefDuration, briefNumber } from './plot/numbers.js';
import { SEPARATOR } from './words.js';
import { firstLine, shellWord, shortId } from '../format/text.js';
import type { Value } from '../format/values.js';
import type { Spread } from '../reasoning/spread.js';
import type { TrialRecord } from '../reasoning/trial.js';

export function valueInWords(value: Value): string {
  if (typeof value !== 'object') return briefNumber(Number(value));
  if ('k' in value) return `${value.k}/${value.n}`;
  const interval =
    value.lo !== undefined && value.hi !== undefined ? ` [${briefNumber(value.lo)}, ${briefNumber(value.hi)}]` : '';
  return briefNumber(value.value) + (value.unit ? ` ${value.unit}` : '') + interval;
}

const AS_FOUND = ' (as found)';

/** One of a trial's values, marked if the run did not write it. */
export const ownValueInWords = ({ as_found }: TrialRecord, value: Value, name: string): string =>
  valueInWords(value) + (as_found?.includes(name) ? AS_FOUND : '');

export const spreadInWords = ({ mean, sd, unit, diverged, as_found }: Spread): string =>
  briefNumber(mean) +
  (sd === null ? '' : ` ± ${briefNumber(Number(sd.toPrecision(2)))}`) +
  (unit ? ` ${firstLine(unit)}` : '') +
  (diverged ? ` (${diverged} diverged)` : '') +
  (as_found ? AS_FOUND : '');

export const commandLine = (argv: string[]): string => argv.map(shellWord).join(' ');

/** What to type at the top of the working tree to run it again. */
export const invocationOf = ({ folder, argv }: Pick<TrialRecord, 'folder' | 'argv'>): string =>
  (folder ? `cd ${shellWord(`./${folder}`)} && ` : '') + commandLine(argv);

export function stateInWords({ state, exit, signal, withdrawn, repeats }: TrialRecord): string {
  const how = signal ?? (state === 'failed' && exit !== undefined && `exit ${exit}`);
  const notes = [how, repeats && 'rerun', withdrawn && 'withdrawn'].filter(Boolean);
  return notes.length > 0 ? `${state} (${firstLine(notes.join(', '))})` : state;
}

export const tookInWords = ({ took_ms }: TrialRecord): string =>
  took_ms === undefined ? '' : briefDuration(took_ms * 1000);

const MOST_VALUES = 8;

/** Values or their spreads on one line. */
export function valuesInWords<T>(named: Record<string, T>, inWords: (each: T, name: string) => string): string {
  const entries = Object.entries(named);
  const shown = entries
    .slice(0, MOST_VALUES)
    .map(([name, each]) => firstLine(`${firstLine(name)} ${inWords(each, name)}`, 120));
  return shown.join(', ') + (entries.length > MOST_VALUES ? `, and ${entries.length - MOST_VALUES} more` : '');
}

export const trialLine = (trial: TrialRecord): string =>
  [
    `trial ${shortId(trial.id)}`,
    stateInWords(trial),
    trial.why && firstLine(trial.why),
    tookInWords(trial),
    valuesInWords(trial.values, (value, name) => ownValueInWords(trial, value, name)),
  ]
    .filter(Boolean)
    .join(SEPARATOR);
