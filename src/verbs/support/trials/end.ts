import { setImmediate } from 'node:timers/promises';
import { redactText } from '../../../format/credentials.js';
import { ifPossible } from '../../../format/possible.js';
import { messageOf, Refusal } from '../../../format/refusal.js';
import { firstLine, shortId } from '../../../format/text.js';
import type { Draft } from '../../../journal/draft.js';
import { trialWithId } from '../../../reasoning/citing.js';
import { NONE } from '../../../reasoning/store/store.js';
import type { Results } from '../../../record/agreement.js';
import { earlierOutputs } from '../../../record/earlier.js';
import { Tally } from '../../../record/tally.js';
import { type Conclusion, RunFolder } from '../../../record/run-folder.js';
import { readTrial, type TrialRecord } from '../../../reasoning/trial.js';
import type { Session } from '../session.js';
import type { StartedTrial } from './start.js';

/** Whether a rerun came out as its original did; nothing if there was nothing to compare. */
export type Judge = (rerun: Results) => boolean | undefined;

const CHUNKS_A_WRITE = 3;
const KILLED: Conclusion = { state: 'interrupted', why: 'git somatize was killed before it saw the end' };

function keepSeries(draft: Draft, chunks: Iterable<Uint8Array>, subject: string): void {
  draft.finishing = true;
  draft.subject = subject;
  for (const bytes of chunks) draft.keep(bytes, { what: 'series' });
}

/** A long series is stored while the rest of it is still being read, so memory stays level and git works alongside. */
async function readFacts(session: Session, blocks: Iterable<string>, tally: Tally, subject: string): Promise<void> {
  let storing: Promise<void> | undefined;
  for (const block of blocks) {
    tally.addLines(block);
    // Git is fed only while the event loop turns.
    if (storing) await setImmediate();
    const chunks = [...tally.kept.values()];
    if (chunks.length < CHUNKS_A_WRITE) continue;
    await storing;
    tally.kept.clear();
    storing = session.write(({ draft }) => keepSeries(draft, chunks, subject));
    // Its failure is heard where it is awaited.
    storing.catch(() => {});
  }
  await storing;
}

/** Moves a run from its folder into the journal. */
async function recordEnd(session: Session, folder: RunFolder, judge?: Judge): Promise<TrialRecord> {
  const { trial: id = '', summarising, conclusion = KILLED } = folder.notes;
  const { metrics = [], outputs = [], ...ending } = conclusion;
  const tally = new Tally(summarising);
  const subject = `facts of trial ${shortId(id)}`;
  await readFacts(session, folder.blocks(true), tally, subject);
  const found = new Set<string>();
  for (const file of metrics) {
    const { additionsFrom } = await import('../../../record/metrics/merge.js');
    const { names, blocks } = await additionsFrom(file, tally, session.notice);
    if (file.asFound) for (const name of names) found.add(name.toWellFormed());
    await readFacts(session, blocks, tally, subject);
  }
  const { values, series, pruned, notices } = tally.end();
  const as_found = found.size > 0 ? Object.keys(values).filter((name) => found.has(name)) : undefined;
  const isPruned = pruned !== undefined && ending.state !== 'interrupted';
  const [state, why] = isPruned ? (['pruned', pruned || undefined] as const) : [ending.state, ending.why];
  const record = await session.write(({ tree, draft, notices: told }) => {
    const trial = trialWithId(tree, id);
    if (trial === NONE)
      throw new Refusal('unknown-trial', 'the journal no longer has its start', 'Restore the journal.');
    // Another command may have found the folder first.
    if (tree.trials.outcome.at(trial) !== NONE) return readTrial(tree, trial);
    keepSeries(draft, tally.kept.values(), `${state} ${tree.nameOf(tree.trials.attempt.at(trial))}`);
    const body = {
      ...ending,
      state: undefined,
      why: why && redactText(firstLine(why, 1000).toWellFormed()).text,
      values,
      as_found,
      outputs,
      series,
    };
    draft.add({ kind: 'outcome', ref: id, payload: { state, agrees: judge?.({ state, values, outputs }) }, body });
    told.push(...notices);
    return readTrial(tree, trial);
  });
  ifPossible(() => folder.remove());
  return record;
}

/** Records how a trial ended. If the journal cannot take it now, all of it waits in the run's folder. */
export async function finishTrial(
  session: Session,
  started: StartedTrial,
  ending: Conclusion,
  judge?: Judge,
): Promise<TrialRecord> {
  const { folder, products } = started;
  // Hashing the outputs can take minutes, and the exit status should not be at risk meanwhile.
  if (products.isWatching) ifPossible(() => folder.note({ conclusion: ending }));
  const outputs = products.outputs();
  const anyOld = ending.state === 'done' && !started.isRerun && outputs.some(({ unchanged }) => unchanged);
  const earlier = anyOld && (await session.read().then(earlierOutputs, () => undefined));
  const isNobodys = (path: string) =>
    earlier && !outputs.some((output) => output.path === path && earlier.get(path)?.has(output.digest));
  const metrics = products.saveMetrics(folder.path, (path) => Boolean(isNobodys(path)));
  ifPossible(() => folder.note({ conclusion: { ...ending, outputs, metrics } }));
  try {
    return await recordEnd(session, folder, judge);
  } catch (error) {
    ifPossible(() => folder.note({ givenUp: true }));
    throw new Refusal(
      'not-recorded',
      `the run is over, but its end could not be recorded: ${messageOf(error)}`,
      `Nothing is lost: it waits in ${folder.path}\nOnce that is mended, record it with: git somatize trials`,
    );
  }
}

/** Records the end of each run that was killed, or that could not be recorded at the time. */
export async function settleRuns(session: Session): Promise<void> {
  for (const folder of session.repository ? RunFolder.all(session.journal) : []) {
    const { trial = '', conclusion } = folder.notes;
    try {
      if (!folder.isStill) continue;
      if (trialWithId(await session.journal.read(), trial) === NONE) {
        if (folder.size === 0 && !conclusion) folder.remove();
      } else {
        const { attempt, state } = await recordEnd(session, folder);
        session.notice(`recorded the end of trial ${shortId(trial)} of ${attempt}: ${state}`);
      }
    } catch (error) {
      session.notice(`the end of trial ${shortId(trial)} still waits in ${folder.path}: ${messageOf(error)}`);
    }
  }
}
