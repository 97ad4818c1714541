import { counted, shortId } from '../format/text.js';
import type { Comparison } from '../reasoning/comparison.js';
import { valueNamed } from '../reasoning/spread.js';
import type { TrialRecord } from '../reasoning/trial.js';
import type { Paint } from './paint.js';
import { columns, fit } from './plot/fit.js';
import { briefNumber } from './plot/numbers.js';
import { ownValueInWords, spreadInWords, stateInWords, tookInWords } from './trial-words.js';

const WIDEST_CELL = 48;

/** Rows under a heading, in columns. A column with nothing in it is left out. */
function table(heading: string[], rows: string[][], paint: Paint): string[] {
  const used = [...heading.keys()].filter((column) => rows.some((row) => row[column]));
  const cells = [heading, ...rows].map((row) => used.map((column) => fit(row[column] ?? '', WIDEST_CELL)));
  return columns(cells).map((line, index) => (index === 0 ? paint.faint(line) : line));
}

function verdictLines({ attempts, range, best }: Comparison, names: string[]): string[] {
  return names.flatMap((name) => {
    const [winner, ends] = [valueNamed(best, name), valueNamed(range, name)];
    if (!winner) {
      return ends && ends.lowest < ends.highest && attempts.length > 1
        ? `${name}: lowest ${briefNumber(ends.lowest)}, highest ${briefNumber(ends.highest)}`
        : [];
    }
    const { goal, attempt, mean, value, trial, close_to } = winner;
    const single = `${briefNumber(value)} in trial ${shortId(trial)}`;
    if (attempts.length < 2) return `best ${name} (${goal}): ${single}`;
    const close = close_to ? `, within the spread of ${close_to}` : '';
    return `best ${name} (${goal}): ${attempt}, mean ${briefNumber(mean)}${close}; best single ${single}`;
  });
}

/** The trials, then each attempt's mean and spread. `differs` has what sets each trial's invocation apart. */
export function trialTable(
  trials: (TrialRecord & { differs: string })[],
  comparison: Comparison,
  names: string[],
  paint: Paint,
): string[] {
  const rows = trials.map((trial) => [
    shortId(trial.id),
    trial.attempt,
    stateInWords(trial),
    trial.commit ? shortId(trial.commit) + (trial.base ? '+' : '') : '',
    trial.differs,
    ...names.map((name) => {
      const value = valueNamed(trial.values, name);
      const words = value === undefined ? '' : ownValueInWords(trial, value, name);
      return trial.comparable || !words ? words : `(${words})`;
    }),
    tookInWords(trial),
  ]);
  const summaries = comparison.attempts.map(({ attempt, n, commits, values }) => [
    attempt,
    String(n),
    ...names.map((name) => {
      const spread = valueNamed(values, name);
      return !spread ? '' : spreadInWords(spread) + (spread.n + (spread.diverged ?? 0) < n ? ` (n=${spread.n})` : '');
    }),
    commits > 1 ? `mixes ${commits} versions of the code` : '',
  ]);
  const uncounted = trials.filter(({ comparable }) => !comparable).length;
  const notes = [
    trials.some(({ base }) => base) && '+ is a snapshot of uncommitted work',
    trials.some(({ as_found }) => as_found) && 'as found: read from a metrics file that the run did not write',
    uncounted > 0 &&
      `not comparable, and left out of means and best: ${counted(uncounted, 'trial')} (values in brackets)`,
  ].filter((note) => typeof note === 'string');
  const verdicts = verdictLines(comparison, names);
  return [
    table(['trial', 'attempt', 'state', 'commit', 'arguments that differ', ...names, 'took'], rows, paint),
    notes.map(paint.faint),
    names.length > 0 && comparison.attempts.some(({ n }) => n > 1)
      ? ['', paint.strong('Mean ± standard deviation'), ...table(['attempt', 'n', ...names, ''], summaries, paint)]
      : [],
    verdicts.length > 0 ? ['', ...verdicts] : [],
  ].flat();
}
