import { LIMITS } from '../../../format/limits.js';
import { ifPossible } from '../../../format/possible.js';
import { shortId } from '../../../format/text.js';
import { changesWithin, type FileChange } from '../../../git/trees.js';
import { readKept } from '../../../journal/reader.js';
import { commitsOf, movesCiting } from '../../../reasoning/citing.js';
import type { Investigation } from '../../../reasoning/investigation.js';
import { samplesAmong, type Spread, spreadsOf, withCommonUnits } from '../../../reasoning/spread.js';
import type { Move } from '../../../reasoning/tables.js';
import { readTrialsOf, type TrialRecord } from '../../../reasoning/trial.js';
import { type Change, changesBetween, sideBySide } from '../../../record/diff/changes.js';
import { type CommitDiff, compareCommits } from '../../../record/diff/commits.js';
import { argumentsOf, invocationParts, pooled } from '../../../record/diff/setup.js';
import type { Parts } from '../../../record/probe/graph.js';
import type { Prober } from '../../../record/probe/prober.js';
import { leavesOf } from '../../../record/probe/settings.js';
import type { Subject } from '../commit-report.js';
import { decoded } from '../files.js';
import { type Invocation, keptInvocations } from '../invocations.js';
import type { Session } from '../session.js';

/** One side of a comparison: an attempt, or a commit with the attempt that ran on it. */
export interface Side {
  move: Move | undefined;
  commit: string | undefined;
  trials: TrialRecord[];
  warnings: string[];
}

export interface Comparison extends CommitDiff {
  files: FileChange[];
  /** Empty unless both sides have an invocation. */
  arguments: Change[];
  environment: Change[];
  /** All of them, whether or not they differ. */
  values: Change<Spread>[];
}

/** The trials that count, or failing those what there is. Of an attempt that ran on several commits, the newest's. */
export function sideOf(tree: Investigation, { move, commit: given }: Subject): Side {
  const citing =
    move === undefined ? movesCiting(tree, given).filter((each) => tree.kindOf(each) === 'attempt') : [move];
  if (citing.length !== 1) {
    const warnings =
      citing.length > 1 ? [`${citing.length} attempts cite ${shortId(given!)}: name one to compare its trials`] : [];
    return { move: undefined, commit: given, trials: [], warnings };
  }
  const [attempt] = citing as [Move];
  const all = readTrialsOf(tree, attempt).filter((trial) => !given || trial.commit === given);
  const counted = [samplesAmong(all), all].find((trials) => trials.length > 0) ?? [];
  const newest = counted.at(-1);
  const commit = given ?? newest?.commit ?? commitsOf(tree, attempt).at(-1);
  // Snapshots of the same files are the same code.
  const trials = counted.filter((trial) => (trial.content ?? trial.commit) === (newest!.content ?? newest!.commit));
  const others = counted.length - trials.length;
  const warnings =
    others > 0 ? [`${tree.nameOf(attempt)} has trials of other code too (${others}), which are left out`] : [];
  return { move: attempt, commit, trials, warnings };
}

/** One that is not text, or is too long or too deep to be a setup, is compared whole. */
function partsOfKept({ digest, text }: Invocation): [string, string][] {
  const parts = text !== null && text.length <= LIMITS.text && ifPossible(() => invocationParts(text));
  return parts || [['invocation', digest]];
}

async function setupOf(session: Session, tree: Investigation, { move, trials }: Side) {
  const kept = move === undefined ? [] : await keptInvocations(session, tree, move);
  const invoked = trials.flatMap(({ argv, folder, inputs }): [string, string][] => [
    ...argumentsOf(argv),
    ['folder', folder || '.'],
    ...inputs.map(({ path, digest }): [string, string] => [`input ${path}`, digest]),
  ]);
  const digests = [...new Set(trials.flatMap(({ env }) => env ?? []))];
  const environments = await Promise.all(digests.map((digest) => readKept(session.reader.source, tree, digest)));
  const described = environments.map(
    (bytes) => bytes && bytes.length <= LIMITS.line && ifPossible(() => JSON.parse(decoded(bytes)!) as unknown),
  );
  return {
    arguments: pooled([...invoked, ...kept.flatMap(partsOfKept)]),
    environment: pooled(
      described
        .flatMap((each) => leavesOf(each))
        .filter((leaf): leaf is [string, string] => typeof leaf[1] === 'string'),
    ),
  };
}

const whereBothKnown = (before: Parts, after: Parts): Change[] =>
  Object.keys(before).length > 0 && Object.keys(after).length > 0 ? changesBetween(before, after) : [];

/** Those of its trials or, with none, the metrics in its commit. */
async function valuesOn(
  { commit }: Side,
  trials: Side['trials'],
  prober: Prober | undefined,
): Promise<Record<string, Spread>> {
  const measured = spreadsOf(trials);
  if (Object.keys(measured).length > 0 || !commit) return measured;
  const committed = Object.entries((await prober?.graphOf(commit))?.values ?? {});
  return Object.fromEntries(committed.map(([name, mean]) => [name, { n: 1, mean, sd: null, min: mean, max: mean }]));
}

/** Nothing unless both sides have a commit, which must be in this repository. */
export async function filesBetween(
  session: Session,
  [before, after]: [Side, Side],
  count: boolean,
): Promise<FileChange[]> {
  if (!before.commit || !after.commit || before.commit === after.commit) return [];
  return (await changesWithin(session.repo, [[before.commit, after.commit]], count))[0]!;
}

export async function compareSides(
  session: Session,
  tree: Investigation,
  [before, after]: [Side, Side],
  prober: Prober | undefined,
  files: FileChange[],
): Promise<Comparison> {
  const [older, newer, code] = await Promise.all([
    setupOf(session, tree, before),
    setupOf(session, tree, after),
    compareCommits(before.commit && after.commit ? prober : undefined, before.commit!, after.commit!, files),
  ]);
  const trials = withCommonUnits([...before.trials, ...after.trials]);
  return {
    ...code,
    files,
    arguments: whereBothKnown(older.arguments, newer.arguments),
    environment: whereBothKnown(older.environment, newer.environment),
    values: sideBySide(
      await valuesOn(before, trials.slice(0, before.trials.length), prober),
      await valuesOn(after, trials.slice(before.trials.length), prober),
    ),
    warnings: [...new Set([...before.warnings, ...after.warnings, ...code.warnings])],
  };
}
