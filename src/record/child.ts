import { type ChildProcess, spawn, type StdioOptions } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { constants } from 'node:os';
import { ifPossible } from '../format/possible.js';

const STOPPING: NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'];
// Batch schedulers warn with these before a time limit.
const PASSED: NodeJS.Signals[] = [...STOPPING, 'SIGUSR1', 'SIGUSR2'];
/** Signals this close together are one: git repeats to its plugin whatever it receives itself. */
const SAME_SIGNAL_MS = 300;
/** A program that is over by then needs no witness. */
const WITNESS_AFTER_MS = 30;

export interface Ending {
  state: 'done' | 'failed' | 'interrupted';
  /** As a shell reports it: 128 plus the number of a signal, 127 for a program that was not found. */
  exit: number;
  signal?: NodeJS.Signals;
  why?: string;
}

/** Node undoes `nohup` for itself and its children. What is left of it is a terminal that no stream is attached to. */
function underNohup(): boolean {
  const { isatty } = process.getBuiltinModule('node:tty');
  if ([0, 1, 2].some(isatty)) return false;
  const terminal = ifPossible(() => openSync('/dev/tty', 'r'));
  if (terminal !== undefined) closeSync(terminal);
  return terminal !== undefined;
}

/**
 * Holds this process's signals until `release`, so that a trial is recorded whole, and passes them to its program.
 *
 * Ctrl-C reaches the whole process group, and many programs take a second one as "do not save a checkpoint". Node
 * cannot tell that from a signal meant for it alone, so an idle shell waits in the group as a witness. If it can still
 * answer after a signal, the group did not get that one, and it is passed on.
 */
export class SignalRelay {
  readonly nohup = underNohup();
  /** The first request to stop. */
  stoppedBy?: NodeJS.Signals;
  private child?: ChildProcess;
  private witness?: ChildProcess;
  private witnessTimer?: NodeJS.Timeout;
  private witnessedAt = -Infinity;
  /** Signals that wait for the witness to answer. */
  private readonly pending = new Set<NodeJS.Signals>();

  constructor() {
    for (const signal of PASSED) process.on(signal, this.received);
  }

  passTo(child: ChildProcess): void {
    this.child = child;
    this.callWitnessSoon();
    child.once('exit', () => clearTimeout(this.witnessTimer));
  }

  release(): void {
    for (const signal of PASSED) process.off(signal, this.received);
    clearTimeout(this.witnessTimer);
    this.witness?.removeAllListeners('exit').stdin?.end();
  }

  private callWitnessSoon(): void {
    const script = `trap exit ${PASSED.map((signal) => signal.slice(3)).join(' ')}; while read line; do echo; done`;
    this.witness = undefined;
    this.witnessTimer = setTimeout(() => {
      const witness = (this.witness = spawn('/bin/sh', ['-c', script], { stdio: ['pipe', 'pipe', 'ignore'] }));
      witness.on('error', () => (this.witness = undefined));
      witness.on('exit', () => {
        this.witnessedAt = performance.now();
        this.pending.clear();
        this.callWitnessSoon();
      });
      witness.stdin?.on('error', () => {});
      witness.stdout?.on('data', () => this.passOn());
    }, WITNESS_AFTER_MS);
  }

  private passOn(): void {
    for (const signal of this.pending) this.child?.kill(signal);
    this.pending.clear();
  }

  private readonly received = (signal: NodeJS.Signals): void => {
    if (this.nohup && signal === 'SIGHUP') return;
    if (STOPPING.includes(signal)) this.stoppedBy ??= signal;
    if (performance.now() - this.witnessedAt < SAME_SIGNAL_MS) return;
    this.pending.add(signal);
    if (this.witness) this.witness.stdin?.write('\n');
    else this.passOn();
  };
}

export interface Launch {
  argv: readonly string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  stdio: StdioOptions;
  relay?: SignalRelay;
  started?: (pid: number) => void;
}

const killedBy = (signal: NodeJS.Signals): Ending => ({
  state: signal === 'SIGKILL' || STOPPING.includes(signal) ? 'interrupted' : 'failed',
  exit: 128 + constants.signals[signal],
  signal,
});

/** Runs a program, with no shell between, and says how it ended. */
export function runChild({ argv, cwd, env, stdio, relay, started }: Launch): Promise<Ending> {
  if (relay?.stoppedBy) return Promise.resolve(killedBy(relay.stoppedBy));
  const [program = '', ...rest] = relay?.nohup ? ['nohup', ...argv] : argv;
  return new Promise<Ending>((resolve, reject) => {
    const child = spawn(program, rest, { cwd, env, stdio });
    child.on('error', reject).on('exit', (exit, signal) => {
      if (signal) return resolve(killedBy(signal));
      // A program that tidies up after Ctrl-C and exits with 0 has still not done all its work.
      if (relay?.stoppedBy)
        return resolve({ state: 'interrupted', exit: exit ?? 1, why: `stopped by ${relay.stoppedBy}` });
      resolve({ state: exit === 0 ? 'done' : 'failed', exit: exit ?? 1 });
    });
    relay?.passTo(child);
    if (child.pid !== undefined) started?.(child.pid);
  }).catch(({ code }: NodeJS.ErrnoException) => ({
    state: 'failed',
    exit: code === 'ENOENT' ? 127 : 126,
    why: code === 'ENOENT' ? 'the program, or its interpreter, was not found' : `the program could not start (${code})`,
  }));
}
