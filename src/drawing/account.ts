import { boundsInWords } from '../claims/arithmetic.js';
import { byText, counted, shortId } from '../format/text.js';
import { commitsOf } from '../reasoning/citing.js';
import { claimFieldsOf } from '../reasoning/claim.js';
import { evidenceFor } from '../reasoning/evidence.js';
import type { Investigation } from '../reasoning/investigation.js';
import { samplesAmong, spreadsOf } from '../reasoning/spread.js';
import type { Move } from '../reasoning/tables.js';
import { readTrialsOf, type TrialRecord } from '../reasoning/trial.js';
import { lifecycleOf } from '../reasoning/withdrawal.js';
import { ownValueInWords, spreadInWords, valuesInWords } from './trial-words.js';
import { evidenceInWords, SEPARATOR, type Summary, summariser } from './words.js';

/** What a figure or a report is of, with what the journal alone cannot tell it. */
export interface View {
  title: string;
  /** Decides which leases still run. */
  now: number;
  /** Only this move and what is beneath it. */
  from?: Move;
  /** Abandoned lines come unfolded. */
  allLines?: boolean;
  /** For a commit, the nodes of its pipeline whose results are out of date. */
  stale: ReadonlyMap<string, string[]>;
}

/** A move's summary, and what it rests on. Figures and reports say these same words. */
export interface Account extends Summary {
  /** Whether what it says still counts. */
  counts: boolean;
  /** For an attempt, what its trials measured: with several, the mean and the standard deviation. */
  values: string[];
  /** For an attempt, its trials and commits. For another move, what it is about, and for a finding how far its numbers reach. */
  record: string[];
}

/** A list cut short, saying so. */
export const atMost = (most: number, items: string[]): string[] =>
  items.length > most + 1 ? [...items.slice(0, most), `and ${items.length - most} more`] : items;

const commitsInWords = (commits: string[]): string[] =>
  commits.length === 0 ? [] : [`at ${atMost(3, commits.map(shortId)).join(', ')}`];

function measured(trials: TrialRecord[]): string[] {
  const samples = samplesAmong(trials);
  const each = <Value>(named: Record<string, Value>, inWords: (value: Value, name: string) => string) =>
    Object.entries(named).map(([name, value]) => valuesInWords({ [name]: value }, inWords));
  const values =
    samples.length === 1
      ? each(samples[0]!.values, (value, name) => ownValueInWords(samples[0]!, value, name))
      : each(spreadsOf(trials), spreadInWords);
  return values.sort(byText);
}

/** How many there are, and how those that do not count ended. */
function trialsInWords(trials: TrialRecord[]): string[] {
  const others = new Map<string, number>();
  for (const { state, withdrawn } of trials.filter(({ comparable }) => !comparable)) {
    const word = withdrawn ? 'withdrawn' : state;
    others.set(word, (others.get(word) ?? 0) + 1);
  }
  const tally = [counted(trials.length, 'trial'), ...Array.from(others, ([word, count]) => `${count} ${word}`)];
  return trials.length === 0 ? [] : [tally.join(', ')];
}

/** What a finding's own sentence may leave out. */
function reachOf(tree: Investigation, finding: Move): string[] {
  const { seeds, bounds, exposure } = claimFieldsOf(tree, finding);
  const ranges = bounds.map((bound) => `${bound.key} ${boundsInWords(bound, exposure ?? undefined)}`);
  return [...(seeds === 1 ? ['from one seed'] : []), ...atMost(2, ranges)];
}

/** Gives a function that accounts for any move, until the investigation changes. */
export function accountant(tree: Investigation, { now, stale }: View): (move: Move) => Account {
  const summarise = summariser(tree, now);
  const accounts = new Map<Move, Account>();
  const account = (move: Move): Account => {
    const summary = summarise(move);
    const { kind, alarms, marks } = summary;
    const commits = commitsOf(tree, move);
    const outdated = new Set(commits.flatMap((commit) => stale.get(commit) ?? []));
    const counts = lifecycleOf(tree, move) === 'active';
    const evidence = counts && (kind === 'finding' || kind === 'hypothesis') && evidenceFor(tree, move);
    if (outdated.size > 0) alarms.push(`STALE (${[...outdated].join(', ')})`);
    if (evidence && (kind === 'finding' || evidence.independent_lines > 0)) marks.push(evidenceInWords(evidence));
    const scope = tree.namesOf(tree.scopeOf(move)).join(', ');
    const record = [...(scope ? [`about ${scope}`] : []), ...(counts && kind === 'finding' ? reachOf(tree, move) : [])];
    if (kind !== 'attempt') return { ...summary, counts, values: [], record };
    const trials = readTrialsOf(tree, move);
    return {
      ...summary,
      counts,
      values: measured(trials),
      record: [...trialsInWords(trials), ...commitsInWords(commits)],
    };
  };
  return (move) => accounts.get(move) ?? accounts.set(move, account(move)).get(move)!;
}

/** Its kind, how it stands and what it says, on one line. */
export const accountInWords = ({ kind, standing, course, says, alarms, marks }: Account): string =>
  [kind, standing ?? course ?? [], says, alarms, marks].flat().join(SEPARATOR);
