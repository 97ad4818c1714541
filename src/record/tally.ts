import { sha256 } from '#sha256';
import { findCredential, redactText } from '../format/credentials.js';
import { counted } from '../format/text.js';
import type { Value, Values } from '../format/values.js';
import { type Fact, forEachMeasurement, parseFact, textOf, valueOf } from '../reasoning/facts/fact.js';
import type { Series } from '../reasoning/facts/reader.js';
import { ForwardSummaries, type Position } from '../reasoning/facts/forwards.js';

export interface Tallied {
  values: Values;
  series?: Series;
  /** Why the program gave up early, if it said that it did. */
  pruned?: string;
  notices: string[];
}

// In UTF-16 units: as UTF-8, and with one more line, a chunk still fits in a commit.
const CHUNK = 2 ** 21;
// With names this long, the values still fit in one line of the journal.
const MOST_VALUES = 1000;
const LONGEST_NAME = 200;
const MOST_CURVES = 32;

/** As JSON, a control code takes six characters. */
const fits = (name: string): boolean => JSON.stringify(name).length - 2 <= LONGEST_NAME;

class Chunker {
  private lines: string[] = [];
  private length = 0;

  constructor(private readonly emit: (bytes: Uint8Array) => void) {}

  add(line: string): void {
    this.lines.push(line);
    this.length += line.length + 1;
    if (this.length >= CHUNK) this.flush();
  }

  flush(): void {
    if (this.length > 0) this.emit(Buffer.from(`${this.lines.join('\n')}\n`));
    this.lines = [];
    this.length = 0;
  }
}

/** Turns the lines that a program wrote into a trial's values and series, in one pass. */
export class Tally {
  /** The finished chunks, by digest. The caller may store and remove them at any time. */
  readonly kept = new Map<string, Uint8Array>();
  private readonly curves = new Set<string>();
  private readonly last = new Map<string, Fact>();
  private readonly redacted = new Set<string>();
  private readonly series = { facts: 0, chunks: [] as Series['chunks'], summaries: [] as string[] };
  private readonly summaryChunks = new Chunker((bytes) => this.series.summaries.push(this.keep(bytes)));
  private readonly chunks = new Chunker((bytes) => {
    this.series.chunks.push({ ...this.chunkStart, digest: this.keep(bytes) });
    this.chunkStart = { ...this.forwards.position };
  });
  private readonly forwards: ForwardSummaries;
  private chunkStart: Position = { closed: 0, open: false };
  private lineNumber = 0;
  private unread?: { first: number; count: number };
  private overflowed = false;
  private pruned?: string;

  constructor(summarising: readonly string[] = ['loss']) {
    this.forwards = new ForwardSummaries(summarising, (forward) => this.summaryChunks.add(JSON.stringify(forward)));
  }

  /** Takes whole lines. They are kept as they were written, so that no digit of a long integer is lost. */
  addLines(text: string): void {
    const suspect = findCredential(text) !== undefined;
    const lines = text.split('\n');
    if (lines.at(-1) === '') lines.pop();
    for (const written of lines) {
      this.lineNumber++;
      let line = written.trim();
      if (line === '') continue;
      let fact = parseFact(line);
      if (!fact) {
        (this.unread ??= { first: this.lineNumber, count: 0 }).count++;
        // After a writer died in mid-line, the next writer's fact is on the same line.
        line = line.slice(Math.max(0, line.lastIndexOf('{"fact"')));
        fact = parseFact(line);
      }
      if (fact && suspect && findCredential(line) !== undefined) {
        line = this.redact(line);
        fact = parseFact(line);
      }
      if (fact) this.add(fact, line);
    }
  }

  valueNamed(name: string): Value | undefined {
    const last = this.last.get(name);
    return last && valueOf(last);
  }

  end(): Tallied {
    const summarised = this.forwards.end();
    this.chunks.flush();
    this.summaryChunks.flush();
    const values = [...this.last].map(([name, fact]) => [name.toWellFormed(), valueOf(fact)] as const);
    const notices = [...this.redacted].map((kind) => `redacted ${kind} in the facts`);
    const unusable = values.filter(([, value]) => value === undefined).map(([name]) => name);
    if (unusable.length > 0) {
      notices.push(`no value for ${unusable.slice(0, 5).join(', ')}: give a number as "value", or "k" of "n"`);
    }
    if (this.unread) {
      const { count, first } = this.unread;
      notices.push(
        `skipped ${counted(count, 'line')} of facts, torn or not {"fact": NAME, …} (first at line ${first})`,
      );
    }
    if (this.overflowed) {
      notices.push(`only ${MOST_VALUES} names of up to ${LONGEST_NAME} characters become values; the series has all`);
    }
    return {
      values: Object.fromEntries(values.filter(([, value]) => value !== undefined)) as Values,
      series:
        this.series.facts > 0
          ? { ...this.series, ...this.forwards.totals, summarised, curves: [...this.curves] }
          : undefined,
      pruned: this.pruned,
      notices,
    };
  }

  private add(fact: Fact, line: string): void {
    this.series.facts++;
    this.forwards.add(fact);
    this.chunks.add(line);
    if (fact.fact === 'pruned' && fact.value === undefined && fact.k === undefined) {
      this.pruned = (textOf(fact.why) ?? '').slice(0, 1000).toWellFormed();
    }
    forEachMeasurement(fact, this.measured);
  }

  private readonly measured = (name: string, measurement: Fact): void => {
    if (this.curves.size < MOST_CURVES && this.last.has(name)) this.curves.add(name.toWellFormed());
    if (this.last.has(name) || (this.last.size < MOST_VALUES && fits(name))) {
      this.last.set(name, measurement);
    } else this.overflowed = true;
  };

  private redact(line: string): string {
    const { text, redacted } = redactText(line);
    for (const kind of redacted) this.redacted.add(kind);
    return text;
  }

  private keep(bytes: Uint8Array): string {
    const digest = sha256(bytes);
    this.kept.set(digest, bytes);
    return digest;
  }
}
