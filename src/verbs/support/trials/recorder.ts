import { appendFileSync } from 'node:fs';
import { messageOf, Refusal } from '../../../format/refusal.js';
import type { TrialState } from '../../../format/vocabulary.js';
import { type Fact, lineOf } from '../../../reasoning/facts/fact.js';
import type { TrialRecord } from '../../../reasoning/trial.js';
import { sessionOf, type Tree } from '../../library.js';
import type { Session } from '../session.js';
import { finishTrial } from './end.js';
import { type StartedTrial, startTrial } from './start.js';

export interface RecorderOptions {
  /** The attempt, which is made if it is new. */
  name?: string;
  message?: string;
  under?: string[];
  input?: string[];
  output?: string[];
  metrics?: string[];
  stamp?: string[];
  /** The invocation to record. This process's own by default. */
  command?: string[];
  /** The kinds of fact that are copied into each forward's summary, where reading them is cheap. `loss` by default. */
  summarising?: string[];
  /** Is handed each fact as it is reported. */
  watching?: (fact: Fact) => void;
}

/** Records the calling program as a trial, as `run` would from outside. Under `run`, it reports to that trial instead. */
export class Recorder {
  private readonly began = performance.now();
  private closing: Promise<TrialRecord | undefined> | undefined;
  private hasWarned = false;

  private constructor(
    /** The trial's id. */
    readonly id: string,
    private readonly file: string,
    private readonly session: Session,
    private readonly watching: RecorderOptions['watching'],
    private readonly started?: StartedTrial,
  ) {}

  static async start(tree: Tree, options: RecorderOptions = {}): Promise<Recorder> {
    const session = sessionOf(tree);
    const { SOMATIZE_TRIAL: id, SOMATIZE_FACTS: file } = session.env;
    if (id && file) return new Recorder(id, file, session, options.watching);
    const { name, message, under = [], input = [], output = [], metrics = [], stamp = [], summarising } = options;
    const { command = [process.argv0, ...process.execArgv, ...process.argv.slice(1)] } = options;
    const request = { name, message, under, input, output, metrics, stamp, summarising, command };
    const started = await session.turns.run(() => startTrial(session, request));
    return new Recorder(started.id, started.folder.facts, session, options.watching, started);
  }

  /** Reports a fact. It is in a file when this returns, so a crash loses none; a failure to write does not stop the run. */
  readonly saw = (fact: Fact): void => {
    if (this.closing) throw new Refusal('closed', 'this recorder is closed', 'Start another for a new trial.');
    try {
      appendFileSync(this.file, `${lineOf(fact)}\n`);
    } catch (error) {
      if (!this.hasWarned) this.session.notice(`facts are being lost: ${messageOf(error)}`);
      this.hasWarned = true;
    }
    this.watching?.(fact);
  };

  /** Ends the trial and gives it. Under `run` it gives nothing, since that ends the trial when the program exits. */
  close(state: Exclude<TrialState, 'running'> = 'done', why?: string): Promise<TrialRecord | undefined> {
    const { session, started } = this;
    if (!started && state === 'pruned' && !this.closing) this.saw({ fact: 'pruned', why });
    const took_ms = Math.round(performance.now() - this.began);
    return (this.closing ??= session.turns.run(
      async () => started && finishTrial(session, started, { state, why, took_ms }),
    ));
  }
}
