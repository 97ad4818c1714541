import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isActor } from '../../format/event.js';
import { ifPossible } from '../../format/possible.js';
import { Refusal } from '../../format/refusal.js';
import type { Environment } from '../../git/process.js';
import { Repository } from '../../git/repository.js';
import type { Report } from '../../journal/change.js';
import { overwriteFile } from '../../journal/files.js';
import { Journal } from '../../journal/journal.js';
import { Queue } from '../../journal/queue.js';
import type { JournalReader } from '../../journal/reader.js';
import { DEFAULT_TREE, fileNameOf, treeRef } from '../../journal/refs.js';
import type { Investigation } from '../../reasoning/investigation.js';
import { findMove, unknownMove } from '../../reasoning/lookup.js';
import { blindOn, openBlindOrders, sealedWork } from '../../reasoning/orders.js';
import { NONE } from '../../reasoning/store/store.js';
import type { Move } from '../../reasoning/tables.js';
import { sealedFrom } from '../../reasoning/views.js';
import { markOrphans } from '../../record/orphans.js';
import { prepareNotes } from '../../sharing/notes.js';
import { Sharing } from '../../sharing/sharing.js';
import type { Site } from '../../sharing/site.js';
import type { UrlOptions } from '../../sharing/url.js';
import { Writing } from './writing.js';

export interface OpenOptions {
  /** A folder in the repository. The process's own by default. */
  cwd?: string;
  /** The environment that git and any program run get. The process's own by default. */
  env?: Environment;
  /** A named tree instead of the default one. */
  tree?: string;
  /** The author, instead of git's identity. */
  as?: string;
  /** The clock, in milliseconds. */
  now?: () => number;
  /** Hears warnings and remarks, which are otherwise dropped. Their text may be a stranger's. */
  onNotice?: (notice: string) => void;
  /** Opens no connection and installs no hooks. What a fetch has already brought is still merged. */
  offline?: boolean;
}

/** The standard streams, which only the command has. */
export interface Terminal {
  /** Node makes each when it is first asked for, which costs milliseconds. */
  streams: Pick<NodeJS.Process, 'stdin' | 'stdout' | 'stderr'>;
  /** Whether the result will be printed as JSON. */
  json: boolean;
}

export interface SessionOptions extends OpenOptions {
  terminal?: Terminal;
  /** Findings may not skip their checks. */
  alwaysChecked?: boolean;
}

/** One author's use of one tree: what every verb runs in. */
export class Session {
  readonly cwd: string;
  readonly env: Environment;
  readonly treeName: string;
  readonly now: () => number;
  readonly notice: (notice: string) => void;
  /** Verbs take turns, since a write changes the investigation in place. */
  readonly turns = new Queue();
  private readonly sharing: Sharing | undefined;

  /** A session that reads from a URL has no repository, and one that checks a file has no journal either. */
  constructor(
    readonly options: SessionOptions,
    private readonly opened?: JournalReader,
  ) {
    this.cwd = resolve(options.cwd ?? '.');
    this.env = options.env ?? process.env;
    this.treeName = options.tree ?? DEFAULT_TREE;
    this.now = options.now ?? Date.now;
    this.notice = options.onNotice ?? (() => {});
    this.sharing = this.repository && new Sharing(this.site);
  }

  static async open(options: SessionOptions): Promise<Session> {
    const ref = treeRef(options.tree);
    const { cwd = '.', env = process.env, offline } = options;
    // In a partial clone, git itself fetches whatever it is asked for and lacks.
    const place = { cwd: resolve(cwd), env: offline ? { ...env, GIT_NO_LAZY_FETCH: '1' } : env };
    const repo = await Repository.open(place, { manyWrites: !options.terminal });
    const complete = async (tip: string) => (await import('../../sharing/completing.js')).complete(session.site, tip);
    const session: Session = new Session(options, new Journal(repo, ref, complete));
    return session;
  }

  static async openUrl(url: string, options: SessionOptions & UrlOptions): Promise<Session> {
    return new Session(options, await (await import('../../sharing/url.js')).journalAt(url, options));
  }

  get reader(): JournalReader {
    return this.sharing ?? this.opened ?? this.journal;
  }

  get journal(): Journal {
    if (this.opened instanceof Journal) return this.opened;
    throw new Refusal('not-a-repository', 'this needs a repository', 'Run it inside a clone.');
  }

  get repo(): Repository {
    return this.journal.repo;
  }

  /** The repository, for what can do without one. */
  get repository(): Repository | undefined {
    return this.opened instanceof Journal ? this.opened.repo : undefined;
  }

  /** This session as sharing sees it. */
  get site(): Site {
    const { repo, journal, notice, now, options } = this;
    const isSealed = async (tree: Investigation) => (await this.blindSeat(tree)) !== undefined;
    return { repo, journal, notice, now, isSealed, offline: options.offline ?? false };
  }

  /** Who is at work, if that is known. */
  async author(): Promise<string | undefined> {
    const named = this.options.as?.trim().toWellFormed();
    if (named === undefined) return this.repository?.identity();
    if (isActor(named)) return named;
    throw new Refusal(
      'bad-input',
      '--as needs a name of 1 to 500 characters, on one line',
      'For example: --as reviewer',
    );
  }

  /** The investigation as it is now, and as this author may see it. */
  async read(): Promise<Investigation> {
    const whole = await this.reader.read();
    const seat = await this.blindSeat(whole);
    if (!this.repository) return seat ? sealedFrom(whole, seat) : whole;
    const tree = seat ? await this.journal.readAs(seat) : whole;
    await markOrphans(this.journal, tree);
    return tree;
  }

  /** Makes one write, whole or not at all. `plan` is run again after a lost race, so it must change nothing else. */
  write<T>(plan: (writing: Writing) => T | Promise<T>): Promise<T> {
    return this.writeReporting(async (writing) => {
      const result = await plan(writing);
      return () => result;
    });
  }

  /** The same, for a plan that gives a function for its result. That is worked out while git is busy with the write. */
  async writeReporting<T>(plan: (writing: Writing) => Report<T> | Promise<Report<T>>): Promise<T> {
    this.repo.prepareToWrite();
    const [identity, actor] = await Promise.all([this.repo.identity(), this.author(), this.sharing!.takeIn()]);
    if (!isActor(actor)) {
      throw new Refusal(
        'no-identity',
        'git has no identity here, so the write would have no author',
        'Set git config user.name and user.email, or give --as NAME.',
      );
    }
    const person = identity ?? `${actor.replace(/[<>]/g, '').trim() || 'unknown'} <somatize@localhost>`;
    const writer = { actor, person, now: this.now };
    const { result, writing, finishNotes } = await this.journal.write(writer, async (draft) => {
      const writing = new Writing(this, draft);
      const report = await plan(writing);
      return async () => ({ finishNotes: prepareNotes(this.site, draft), result: await report(), writing });
    });
    const { latest } = writing;
    if (latest) ifPossible(() => overwriteFile(this.latestFile, latest));
    for (const notice of writing.notices) this.notice(notice);
    await finishNotes?.();
    await this.sharing!.afterWrite();
    return result;
  }

  /** The move that a name means, or none. `@` is the move last written from this worktree. */
  findMove(tree: Investigation, name: string): Move {
    if (name !== '@') return findMove(tree, name);
    return tree.moveWithId(ifPossible(() => readFileSync(this.latestFile, 'utf8')) ?? '');
  }

  move(tree: Investigation, name: string): Move {
    const move = this.findMove(tree, name);
    if (move !== NONE) return move;
    if (name === '@')
      throw new Refusal('unknown-move', '@ means nothing yet: no move was written from this worktree', 'Give a name.');
    throw tree.sealed ? sealedWork() : unknownMove(tree, name);
  }

  async close(): Promise<void> {
    await this.turns.run(() => this.opened?.close());
    this.repository?.close();
  }

  /** The author, if they hold a blind order. */
  private async blindSeat(tree: Investigation): Promise<string | undefined> {
    const author = openBlindOrders(tree).length > 0 && (await this.author());
    return author && blindOn(tree, author).length > 0 ? author : undefined;
  }

  private get latestFile(): string {
    return join(this.repo.gitDir, 'somatize', `latest-${fileNameOf(this.journal.ref)}`);
  }
}
