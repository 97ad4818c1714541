import type { Socket } from 'node:net';
import { ended, gitFailed, type GitProcess, type Place, type RunOptions, startGit } from './process.js';

/** Takes one reply from the front of a process's output, or gives nothing until more has come. */
export type ReplyReader<T> = (output: Buffer) => { reply: T; used: number } | { needed: number };

interface Waiting {
  read: ReplyReader<unknown>;
  resolve(reply: unknown): void;
  reject(error: unknown): void;
}

/**
 * A git process that stays to answer one request after another, since starting one costs more than most answers. It is
 * started again if it has gone, holds no lock between requests, and never keeps Node running while idle.
 */
export class Resident {
  private child: GitProcess | undefined;
  private waiting: Waiting[] = [];
  private answered = 0;
  private chunks: Buffer[] = [];
  private buffered = 0;
  private needed = 1;

  constructor(
    private readonly place: Place,
    private readonly args: string[],
    private readonly options: RunOptions = {},
  ) {}

  /** Starts it ahead of need, so that it is ready by the first request. */
  start(): GitProcess {
    if (this.child) return this.child;
    const child = (this.child = startGit(this.place, this.args, this.options));
    child.stdout.on('data', (chunk: Buffer) => child === this.child && this.hear(chunk));
    ended(child, false).then(
      ({ stderr }) => this.fail(child, gitFailed(this.args, stderr)),
      (error) => this.fail(child, error),
    );
    this.hold(false);
    return child;
  }

  ask<T>(request: string, read: ReplyReader<T>): Promise<T> {
    const { stdin } = this.start();
    if (request) stdin.write(request);
    if (this.waiting.length === 0) this.hold(true);
    return new Promise((resolve, reject) => this.waiting.push({ read, resolve, reject }));
  }

  close(): void {
    this.child?.stdin.end();
    if (this.waiting.length === 0) this.child = undefined;
  }

  private hold(held: boolean): void {
    const child = this.child!;
    for (const handle of [child, child.stdin, child.stdout, child.stderr] as (GitProcess | Socket | undefined)[]) {
      if (held) handle?.ref();
      else handle?.unref();
    }
  }

  private hear(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.buffered += chunk.length;
    if (this.buffered < this.needed) return;
    let output = this.chunks.length === 1 ? chunk : Buffer.concat(this.chunks);
    this.needed = 1;
    for (; this.answered < this.waiting.length; this.answered++) {
      const next = this.waiting[this.answered]!;
      const taken = next.read(output);
      if ('needed' in taken) {
        this.needed = taken.needed;
        break;
      }
      output = output.subarray(taken.used);
      next.resolve(taken.reply);
    }
    this.chunks = output.length > 0 ? [output] : [];
    this.buffered = output.length;
    if (this.answered < this.waiting.length) return;
    this.waiting = [];
    this.answered = 0;
    this.hold(false);
  }

  private fail(child: GitProcess, error: unknown): void {
    if (child !== this.child) return;
    const unanswered = this.waiting.slice(this.answered);
    Object.assign(this, { child: undefined, waiting: [], answered: 0, chunks: [], buffered: 0, needed: 1 });
    for (const { reject } of unanswered) reject(error);
  }
}

const NEWLINE = 10;

export const readLine: ReplyReader<string> = (output) => {
  const end = output.indexOf(NEWLINE);
  return end < 0 ? { needed: output.length + 1 } : { reply: output.toString('utf8', 0, end), used: end + 1 };
};
