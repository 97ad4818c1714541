import * as v from 'valibot';
import { ascending, upTo } from '../../../format/lists.js';
import { ifPossible } from '../../../format/possible.js';
import { Refusal } from '../../../format/refusal.js';
import { firstLine } from '../../../format/text.js';
import { findCommit } from '../../../git/revisions.js';
import { trialsOf } from '../../../reasoning/citing.js';
import { differences, settingsOf } from '../../../reasoning/comparison.js';
import type { Investigation } from '../../../reasoning/investigation.js';
import { findMove, findTrial } from '../../../reasoning/lookup.js';
import { coverOf, hanging } from '../../../reasoning/shape.js';
import { listed, NONE } from '../../../reasoning/store/store.js';
import { ATTEMPT, type Trial } from '../../../reasoning/tables.js';
import { readTrial, type TrialRecord } from '../../../reasoning/trial.js';
import { moveOrCommit, relativesOf } from '../commit-report.js';
import { decoded } from '../files.js';
import type { Session } from '../session.js';
import { settleRuns } from './end.js';
import { keptValue } from './series.js';

/** The trials of a commit, of the snapshots made on it, and of what it was rewritten from. */
async function trialsAt(session: Session, tree: Investigation, commit: string): Promise<Trial[]> {
  const related = await relativesOf(session, tree, commit);
  const rows = [commit, ...related.map((each) => each.commit)].map((each) => tree.commits.find(each));
  return rows.flatMap((row) =>
    row === NONE ? [] : listed(tree.commits.lastTrial.at(row), tree.trials.earlierOfCommit),
  );
}

/** The start of an id gives way to a move or a revision that is spelled the same. */
export const isTrialId = async ({ repository }: Session, tree: Investigation, typed: string): Promise<boolean> =>
  findMove(tree, typed) === NONE &&
  !(repository && (await findCommit(repository, typed))) &&
  findTrial(tree, typed) !== NONE;

/** An attempt's trials, those beneath another kind of move, a commit's, or one by its id. */
async function trialsNamed(session: Session, tree: Investigation, typed: string): Promise<Trial[]> {
  if (await isTrialId(session, tree, typed)) return [findTrial(tree, typed)];
  const { move, commit } = await moveOrCommit(session, tree, typed);
  if (move === undefined) return trialsAt(session, tree, commit);
  const moves = tree.moves.kind.at(move) === ATTEMPT ? [move] : coverOf(hanging(tree), [move]);
  return moves.flatMap((each) => trialsOf(tree, each));
}

/** The trials that the words name, or all, oldest first. */
export async function chooseTrials(session: Session, words: string[], newest = Infinity): Promise<TrialRecord[]> {
  await settleRuns(session);
  const tree = await session.read();
  const named = await Promise.all(words.map((typed) => trialsNamed(session, tree, typed)));
  const chosen = words.length === 0 ? upTo(tree.trials.length) : ascending(new Set(named.flat()));
  return chosen.slice(-newest).map((trial) => readTrial(tree, trial));
}

export const noTrials = (words: string[]): Refusal =>
  new Refusal(
    'no-trials',
    words.length > 0 ? `${firstLine(words.join(', '))} has no trials` : 'there are no trials yet',
    'Record one with: git somatize run NAME -- CMD...',
  );

const VARIABLES = v.object({ variables: v.record(v.string(), v.string()) });

/** The variables recorded in an environment; none if the journal lacks it. */
export async function variablesIn(session: Session, env: string | null): Promise<Record<string, string>> {
  const bytes = env === null ? undefined : await keptValue(session, env).catch(() => undefined);
  return (bytes && ifPossible(() => v.parse(VARIABLES, JSON.parse(decoded(bytes) ?? '')).variables)) ?? {};
}

/** Each trial with what sets its invocation apart from the others', variables such as SEED included. */
export async function toldApart(
  session: Session,
  trials: TrialRecord[],
): Promise<(TrialRecord & { differs: string })[]> {
  const digests = [...new Set(trials.map(({ env }) => env))];
  const read = async (env: string | null) =>
    [env, Object.entries(await variablesIn(session, env)).map(([name, value]) => `${name}=${value}`)] as const;
  const variables = new Map(digests.length > 1 ? await Promise.all(digests.map(read)) : []);
  const apart = differences(trials.map((trial) => settingsOf(trial).concat(variables.get(trial.env) ?? [])));
  return trials.map((trial, index) => ({ ...trial, differs: apart[index]! }));
}
