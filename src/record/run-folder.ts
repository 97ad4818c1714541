import {
  appendFileSync,
  closeSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ifPossible } from '../format/possible.js';
import type { TrialState } from '../format/vocabulary.js';
import type { Journal } from '../journal/journal.js';
import { type Fact, parseFacts } from '../reasoning/facts/fact.js';
import type { End } from '../reasoning/trial.js';
import { LineReader } from './lines.js';
import { hasEnded, markOf, type ProcessMark } from './liveness.js';
import { runsHome } from './runs-home.js';
import type { MetricsFile } from './products.js';

const POLL_MS = 100;
const NOTES = 'notes.jsonl';

/** How a run ended, with all that could change once it is over. */
export interface Conclusion extends Partial<Omit<End, 'series'>> {
  state: TrialState;
  metrics?: MetricsFile[];
}

interface Notes {
  trial?: string;
  summarising?: string[];
  /** The process that will record the end. */
  recorder: ProcessMark;
  program?: ProcessMark;
  conclusion?: Conclusion;
  /** The recorder tried, failed and moved on. */
  givenUp?: boolean;
}

/** Where a run's facts and end wait until the journal has them, so that neither a kill nor a failed write loses them. */
export class RunFolder {
  readonly facts: string;

  private constructor(
    readonly path: string,
    readonly notes: Notes,
  ) {
    this.facts = join(path, 'facts.jsonl');
  }

  static create(journal: Journal, summarising?: string[]): RunFolder {
    mkdirSync(runsHome(journal), { recursive: true });
    const folder = new RunFolder(mkdtempSync(`${runsHome(journal)}/`), { recorder: markOf(process.pid), summarising });
    writeFileSync(folder.facts, '');
    return folder;
  }

  /** The runs of this tree, from any worktree of the repository, whose end is not in the journal yet. */
  static all(journal: Journal): RunFolder[] {
    const home = runsHome(journal);
    return (ifPossible(() => readdirSync(home)) ?? []).flatMap((name) => {
      const lines = ifPossible(() => readFileSync(join(home, name, NOTES), 'utf8').split('\n')) ?? [];
      const notes = lines.flatMap((line) => ifPossible(() => JSON.parse(line) as Notes) ?? []).at(-1);
      return notes?.recorder ? [new RunFolder(join(home, name), notes)] : [];
    });
  }

  /** Appended, because replacing a file makes some file systems wait for the disk. A torn note spoils no other. */
  note(more: Partial<Notes>): void {
    Object.assign(this.notes, more);
    appendFileSync(join(this.path, NOTES), `\n${JSON.stringify(this.notes)}`);
  }

  /** Nobody is left to record its end. */
  get isAbandoned(): boolean {
    return this.notes.givenUp === true || hasEnded(this.notes.recorder);
  }

  /** Nobody will add to it either: a program can outlive the command that started it. */
  get isStill(): boolean {
    const { program, conclusion } = this.notes;
    return this.isAbandoned && (!program || conclusion !== undefined || hasEnded(program));
  }

  /** What became of an abandoned run. */
  get fate(): { state: TrialState; why: string } {
    const { conclusion, program } = this.notes;
    if (conclusion) return { state: conclusion.state, why: 'its end is not recorded yet' };
    const still = this.isStill ? '' : `; its program still runs, as process ${program?.pid}`;
    return { state: 'interrupted', why: `git somatize was killed${still}` };
  }

  get size(): number {
    return statSync(this.facts, { throwIfNoEntry: false })?.size ?? 0;
  }

  /** The facts so far, in blocks of lines. */
  *blocks(ended: boolean): Generator<string> {
    if (this.size === 0) return;
    const descriptor = openSync(this.facts, 'r');
    try {
      yield* new LineReader(descriptor).blocks(ended);
    } finally {
      closeSync(descriptor);
    }
  }

  /** Hands over each fact, from the first, until the run is over. False if the journal has taken the facts already. */
  async follow(
    watcher: (fact: Fact) => void,
    isOver = () => !existsSync(this.facts) || this.isStill,
  ): Promise<boolean> {
    // An open file can be read to its end even after the folder is removed.
    const descriptor = ifPossible(() => openSync(this.facts, 'r'));
    if (descriptor === undefined) return false;
    try {
      for (const lines = new LineReader(descriptor); ; await sleep(POLL_MS)) {
        const over = isOver();
        for (const block of lines.blocks(over)) parseFacts(block).forEach((fact) => watcher(fact));
        if (over) return true;
      }
    } finally {
      closeSync(descriptor);
    }
  }

  remove(): void {
    rmSync(this.path, { recursive: true, force: true });
  }
}
