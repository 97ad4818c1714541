import { briefDuration } from '../../drawing/plot/numbers.js';
import { SEPARATOR } from '../../drawing/words.js';
import { firstLine, shellWord, shortId } from '../../format/text.js';
import { valueInWords } from '../../record/spread.js';
import type { TrialRecord } from '../../record/trial.js';
import { someOf } from './wording.js';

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

export const trialLine = (trial: TrialRecord): string =>
  [
    `trial ${shortId(trial.id)}`,
    stateInWords(trial),
    trial.why && firstLine(trial.why),
    tookInWords(trial),
    someOf(Object.entries(trial.values).map(([name, value]) => firstLine(`${name} ${valueInWords(value)}`, 100))),
  ]
    .filter(Boolean)
    .join(SEPARATOR);
