import type { StdioOptions } from 'node:child_process';
import { ifPossible } from '../../../format/possible.js';
import { messageOf, Refusal } from '../../../format/refusal.js';
import { runChild, SignalRelay } from '../../../record/child.js';
import type { Fact } from '../../../reasoning/facts/fact.js';
import { markOf } from '../../../record/liveness.js';
import type { TrialRecord } from '../../../reasoning/trial.js';
import { data } from '../fields.js';
import type { Session } from '../session.js';
import { finishTrial, type Judge } from './end.js';
import type { StartedTrial } from './start.js';

/** What only a program that calls the library can give. */
export const launching = {
  watching: data<(fact: Fact) => void>('is handed each fact while the program runs'),
  stdio: data<StdioOptions>("the program's streams; by default it writes to standard error"),
};

interface Launching {
  command: string[];
  watching: ((fact: Fact) => void) | undefined;
  stdio: StdioOptions | undefined;
}

/** A trial, or the little that is known of one whose end is still waiting to be recorded. */
export type Ran =
  (TrialRecord & { recorded: true }) | (Pick<TrialRecord, 'id' | 'state' | 'exit'> & { recorded: false });

/** Runs the program of a started trial, and records its end. Whatever happens, the program's status is in the result. */
export async function runTrial(
  session: Session,
  started: StartedTrial,
  { command, watching, stdio }: Launching,
  judge?: Judge,
): Promise<Ran> {
  const { id, place, folder } = started;
  const { terminal } = session.options;
  const relay = terminal && new SignalRelay();
  const began = performance.now();
  let over = false;
  const watched =
    watching &&
    folder.follow(watching, () => over).catch((error) => session.notice(`the watcher failed: ${messageOf(error)}`));
  const ending = await runChild({
    argv: command,
    cwd: place.cwd,
    env: { ...place.env, SOMATIZE_FACTS: folder.facts, SOMATIZE_TRIAL: id },
    // With --json, standard output is for the result alone.
    stdio: stdio ?? [terminal ? 0 : 'ignore', terminal?.json === false ? 1 : 2, 2],
    relay,
    started: (pid) => ifPossible(() => folder.note({ program: markOf(pid) })),
  });
  const took_ms = Math.round(performance.now() - began);
  over = true;
  try {
    return {
      ...(await session.turns.run(() => finishTrial(session, started, { ...ending, took_ms }, judge))),
      recorded: true,
    };
  } catch (error) {
    session.notice(`error: ${messageOf(error)}`);
    if (error instanceof Refusal) session.notice(error.hint.replace(/^/gm, 'hint: '));
    return { id, state: ending.state, exit: ending.exit, recorded: false };
  } finally {
    relay?.release();
    // A shell leaves its loop over seeds only if the command itself dies of the interrupt.
    if (relay?.stoppedBy === 'SIGINT' && ending.signal === 'SIGINT')
      process.once('exit', () => process.kill(process.pid, 'SIGINT'));
    await watched;
  }
}
