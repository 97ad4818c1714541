import { type Fields, isFields } from '../../format/event.js';
import type { Values } from '../../format/values.js';
import { DIFFERENCES, type TrialState } from '../../format/vocabulary.js';
import { storedValue } from '../../reasoning/facts/fact.js';
import { fieldsIn } from '../current.js';
import { itemsIn, type Survey, textIn } from './survey.js';

const STATES = new Map<unknown, TrialState>([
  ['queued', 'running'],
  ['running', 'running'],
  ['failed', 'failed'],
  ['timeout', 'failed'],
  ['cancelled', 'interrupted'],
  ['interrupted', 'interrupted'],
]);

const file = ({ path, digest, size }: { path: string; digest: string; size: number }) => ({ path, digest, size });

/** A run as a trial. `trials` has those made so far, one of which it may repeat. */
export function trialFor(survey: Survey, run: string, trials: Map<string, string>): { payload: Fields; body: Fields } {
  const { kind, args, name, note } = survey.bodyOf(run);
  const inputs = survey.artifactsOf(run, 'uses');
  const uses = inputs.filter(({ data }) => data.role !== 'code' && data.role !== 'config').map(({ digest }) => digest);
  const repeat = survey.from(run, 'replicates').find(({ dst }) => trials.has(dst));
  const differs = repeat && DIFFERENCES.find((how) => how === fieldsIn(repeat.data).differs);
  const argv = itemsIn(args).map((word) => (typeof word === 'string' ? word : JSON.stringify(word)));
  return {
    payload: { uses, reported: kind !== 'lab', repeats: repeat && trials.get(repeat.dst), differs },
    body: { argv, folder: '', inputs: inputs.map(file), text: textIn(name) || textIn(note) || undefined },
  };
}

function valuesOf(survey: Survey, run: string): Values {
  const results = survey.from(run, 'produced').filter(({ dst }) => survey.isActive(dst));
  const entries = results.flatMap(({ dst }) => {
    const { values } = survey.bodyOf(dst);
    return isFields(values) ? Object.entries(values) : [];
  });
  return Object.fromEntries(
    entries.flatMap(([name, given]) => {
      const value = storedValue(given);
      return value === undefined ? [] : [[name, value]];
    }),
  );
}

/** How a run ended, with the values of its results. Nothing while it runs. */
export function outcomeFor(survey: Survey, run: string): { payload: Fields; body: Fields } | undefined {
  const { state: given, exit_code: exit, started, finished } = survey.bodyOf(run);
  const state = STATES.get(given) ?? 'done';
  if (state === 'running') return undefined;
  const took = Date.parse(textIn(finished)) - Date.parse(textIn(started));
  return {
    payload: { state, agrees: survey.from(run, 'replicates').length > 0 },
    body: {
      values: valuesOf(survey, run),
      exit: Number.isInteger(exit) ? exit : undefined,
      took_ms: took >= 0 ? took : undefined,
      outputs: survey.artifactsOf(run, 'produced').map(file),
    },
  };
}
