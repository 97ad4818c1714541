import { firstLine, harmlessData, someOf } from '../format/text.js';
import { compareTrials, valueNames } from '../reasoning/comparison.js';
import { didYouMean, nearMisses } from '../reasoning/lookup.js';
import { policyOf } from '../reasoning/policy.js';
import { list, type Parsed } from './support/fields.js';
import { badInput } from './support/input.js';
import type { Session } from './support/session.js';
import { chooseTrials, toldApart } from './support/trials/choice.js';
import { defineVerb, joined } from './support/verb.js';

const MOST_COLUMNS = 5;

const input = {
  name: list('attempts, moves with attempts beneath them, revisions or trials; all by default', {
    positional: true,
    value: 'MOVE|REV',
    also: ['rev'],
  }),
  value: list('a value to show; by default the first five', { value: 'NAME' }),
};

async function run(session: Session, { name, value }: Parsed<typeof input>) {
  const trials = await toldApart(session, await chooseTrials(session, name));
  const names = valueNames(trials);
  const unknown = value.find((each) => !names.includes(each));
  if (unknown !== undefined) {
    throw badInput(
      'trials',
      `none of these trials has a value named ${firstLine(unknown)}`,
      didYouMean(nearMisses(unknown, names)),
    );
  }
  return { trials, ...compareTrials(trials, policyOf(await session.read()).goal) };
}

export default defineVerb({
  summary: 'Compare trials: their state, the arguments that differ, and their values',
  details:
    "An attempt's trials are taken as seeds, with n, mean and spread. Only trials that are done and still stand are " +
    'comparable. A best is named only for a value that has a goal: git somatize policy --goal NAME=max.',
  examples: ['trials', 'trials at-2.0 at-3.0 --value recall', 'trials HEAD'],
  input,
  journalOnly: true,
  run,
  async print(session, given, paint) {
    const { trials, ...comparison } = harmlessData(await run(session, given));
    if (trials.length === 0) return 'No trials. Record one with: git somatize run NAME -- CMD...';
    const hasGoal = (name: string) => Number(Object.hasOwn(comparison.best, name));
    const names = valueNames(trials).sort((a, b) => hasGoal(b) - hasGoal(a));
    const [shown, hidden] =
      given.value.length > 0
        ? [harmlessData(given.value), []]
        : [names.slice(0, MOST_COLUMNS), names.slice(MOST_COLUMNS)];
    const lacksGoal = comparison.attempts.length > 1 && names.length > 0 && !names.some(hasGoal);
    const { trialTable } = await import('../drawing/trial-table.js');
    return joined([
      trialTable(trials, comparison, shown, paint),
      hidden.length > 0 && paint.faint(`--value NAME also shows: ${someOf(hidden.map((name) => firstLine(name)))}`),
      lacksGoal && paint.faint('No best is named without a goal: git somatize policy --goal NAME=min|max'),
    ]);
  },
});
