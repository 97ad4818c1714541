import type { Fact } from '../../../reasoning/facts/fact.js';
import type { Forward } from '../../../reasoning/facts/forwards.js';
import type { Curve, SeriesReader } from '../../../reasoning/facts/reader.js';
import type { FleetRow, NodeRow } from '../../../reasoning/facts/work.js';
import type { TrialRecord } from '../../../reasoning/trial.js';
import { sessionOf, type Tree } from '../../library.js';
import { chooseTrials, noTrials } from './choice.js';
import { folderOf, seriesOf } from './series.js';

/** A trial's id, or an attempt's name for its last trial. The last of all by default. */
interface Which {
  run?: string;
}

async function idOf(tree: Tree, { run }: Which): Promise<string> {
  const session = sessionOf(tree);
  const words = run === undefined ? [] : [run];
  const [trial] = await session.turns.run(() => chooseTrials(session, words, 1));
  if (!trial) throw noTrials(words);
  return trial.id;
}

async function reading<T>(tree: Tree, which: Which, read: (reader: SeriesReader) => T | Promise<T>): Promise<T> {
  const [session, id] = [sessionOf(tree), await idOf(tree, which)];
  return session.turns.run(async () => read(await seriesOf(session, id)));
}

export type Run = TrialRecord & { facts: number; forwards: number; broke: number; took_us: number };

/** Every trial with its totals, oldest first. No series is read. */
export async function runs(tree: Tree): Promise<Run[]> {
  const session = sessionOf(tree);
  return (await session.turns.run(() => chooseTrials(session, []))).map((trial) => {
    const { facts = 0, forwards = 0, broke = 0, took_us = 0 } = trial.series ?? {};
    return { ...trial, facts, forwards, broke, took_us };
  });
}

/** A summary of each forward. The facts themselves are not read. */
export const forwards = (tree: Tree, which: Which = {}): Promise<Forward[]> =>
  reading(tree, which, (reader) => reader.forwards());

/** One measurement over the trial: a fact's name or `<kind>.<field>`, `loss` by default. */
export const curve = (tree: Tree, which: Which & { of?: string } = {}): Promise<Curve> =>
  reading(tree, which, (reader) => reader.curve(which.of ?? 'loss'));

/** Whether that curve is `scanned` from the summaries, or `fetched` from every fact. */
export const curveCosts = (tree: Tree, which: Which & { of?: string } = {}): Promise<'scanned' | 'fetched'> =>
  reading(tree, which, (reader) => reader.curveCosts(which.of ?? 'loss'));

/** The facts as they arrived: all of them, or one forward's. Null if there is no such forward. */
export const facts = (tree: Tree, which: Which & { forward?: number } = {}): Promise<Fact[] | null> =>
  reading(tree, which, (reader) => reader.facts(which.forward));

/** What each node did, slowest first: in every forward, or in the `last` few. */
export const nodes = (tree: Tree, which: Which & { last?: number } = {}): Promise<NodeRow[]> =>
  reading(tree, which, (reader) => reader.nodes(which.last));

/** What each machine did. */
export const fleet = (tree: Tree, which: Which & { last?: number } = {}): Promise<FleetRow[]> =>
  reading(tree, which, (reader) => reader.fleet(which.last));

/** Hands over each fact of a trial from its first, live while it runs in this repository, and resolves when it has ended. */
export async function watch(tree: Tree, watcher: (fact: Fact) => void, which: Which = {}): Promise<void> {
  const run = await idOf(tree, which);
  if (await folderOf(sessionOf(tree), run)?.follow(watcher)) return;
  for (const fact of (await facts(tree, { run })) ?? []) watcher(fact);
}
