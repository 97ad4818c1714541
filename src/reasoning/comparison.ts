import { append } from '../format/lists.js';
import { shellWord } from '../format/text.js';
import { numberOf } from './facts/fact.js';
import type { Policy } from './policy.js';
import { numberIn, samplesAmong, type Spread, spreadsOf, valueNamed, withCommonUnits } from './spread.js';
import type { TrialRecord } from './trial.js';

type Goal = Policy['goal'][string];

export interface Best {
  goal: Goal;
  /** The attempt with the best mean. */
  attempt: string;
  mean: number;
  /** The runner-up, if the gap to it is no more than the spread of either. */
  close_to: string | null;
  /** The best single trial. */
  trial: string;
  value: number;
}

export interface Comparison {
  /** `commits` counts the different contents that its `n` samples ran on. */
  attempts: { attempt: string; n: number; commits: number; values: Record<string, Spread> }[];
  range: Record<string, { lowest: number; highest: number }>;
  /** Only for the values that the policy gives a goal. */
  best: Record<string, Best>;
}

export const valueNames = (trials: TrialRecord[]): string[] => [
  ...new Set(trials.flatMap(({ values }) => Object.keys(values))),
];

/** A goal with no name cannot suit a loss and an accuracy alike, so it goes to `score`, or to the only value. */
const goalFor = (goals: Policy['goal'], name: string, names: string[]): Goal | undefined =>
  valueNamed(goals, name) ?? (name === 'score' || names.length === 1 ? goals['*'] : undefined);

function bestOf(name: string, goal: Goal, samples: TrialRecord[], attempts: Comparison['attempts']): Best {
  const sign = goal === 'min' ? 1 : -1;
  const spreads = attempts.flatMap(({ attempt, values }) => {
    const spread = valueNamed(values, name);
    return spread ? { attempt, ...spread } : [];
  });
  const [first, second] = spreads.sort((a, b) => sign * (a.mean - b.mean));
  const [single] = samples
    .map(({ id, values }) => ({ trial: id, value: numberIn(valueNamed(values, name) ?? NaN) }))
    .filter(({ value }) => Number.isFinite(value))
    .sort((a, b) => sign * (a.value - b.value));
  const isClose = second && Math.abs(first!.mean - second.mean) <= Math.max(first!.sd ?? 0, second.sd ?? 0);
  return { goal, attempt: first!.attempt, mean: first!.mean, close_to: isClose ? second.attempt : null, ...single! };
}

/** How the attempts of some trials compare. Only trials that are done and still stand take part. */
export function compareTrials(trials: TrialRecord[], goals: Policy['goal']): Comparison {
  const samples = withCommonUnits(samplesAmong(trials));
  const byAttempt = new Map<string, TrialRecord[]>();
  for (const trial of samples) append(byAttempt, trial.attempt, trial);
  const attempts = [...byAttempt].map(([attempt, own]) => ({
    attempt,
    n: own.length,
    commits: new Set(own.map(({ content, commit }) => content ?? commit)).size,
    values: spreadsOf(own),
  }));
  const overall = Object.entries(spreadsOf(samples));
  const names = valueNames(samples);
  return {
    attempts,
    range: Object.fromEntries(overall.map(([name, { min, max }]) => [name, { lowest: min, highest: max }])),
    best: Object.fromEntries(
      overall.flatMap(([name]) => {
        const goal = goalFor(goals, name, names);
        return goal ? [[name, bestOf(name, goal, samples, attempts)]] : [];
      }),
    ),
  };
}

/** Whether a word of a command names an option. `--8bit` does; `-0.5`, `-inf`, `-` and `--` do not. */
export const isFlag = (word = ''): boolean => /^(?:--[^\s-]|-[^\s\d.-])/.test(word) && numberOf(word) === undefined;

/** An invocation in the pieces that people change: a flag stays with its value. */
export function settingsOf({ argv, folder, inputs, stamps }: TrialRecord): string[] {
  const settings: string[] = [];
  for (let at = 0; at < argv.length; at++) {
    const takesNext = isFlag(argv[at]) && !argv[at]!.includes('=') && at + 1 < argv.length && !isFlag(argv[at + 1]);
    settings.push(shellWord(argv[at]!) + (takesNext ? ` ${shellWord(argv[++at]!)}` : ''));
  }
  return settings.concat(
    Object.entries(stamps).map(([key, value]) => `${key}=${value}`),
    inputs.map(({ path, digest }) => `${path}@${digest.slice(0, 6)}`),
    folder ? `in ${folder}/` : [],
  );
}

/** For each list of settings, those that not every list has. */
export function differences(lists: string[][]): string[] {
  // A word given twice is two settings, as in `node time.mjs node -e 0`.
  const numbered = lists.map((list) => {
    const seen = new Map<string, number>();
    return list.map((setting) => `${seen.set(setting, (seen.get(setting) ?? 0) + 1).get(setting)} ${setting}`);
  });
  const holders = new Map<string, number>();
  for (const list of numbered) for (const key of list) holders.set(key, (holders.get(key) ?? 0) + 1);
  const apart = lists.map((list, at) =>
    list.filter((_, index) => holders.get(numbered[at]![index]!) !== lists.length).join(' '),
  );
  // The same words in another order are another invocation.
  const reordered = !apart.some(Boolean) && lists.some((list) => String(list) !== String(lists[0]));
  return reordered ? lists.map((list) => list.join(' ')) : apart;
}
