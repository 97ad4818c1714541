import { join } from 'node:path';
import { Refusal } from '../format/refusal.js';
import { Pack } from '../git/pack.js';
import type { Repository } from '../git/repository.js';
import { Investigation } from '../reasoning/investigation.js';
import { keptBy } from '../reasoning/lookup.js';
import { sealedWork } from '../reasoning/orders.js';
import { absorb, applyEntry } from '../reasoning/replay.js';
import { NONE } from '../reasoning/store/store.js';
import { Cache, type Replayed } from './cache.js';
import type { Change, Report } from './change.js';
import { Draft } from './draft.js';
import { type Merged, prepareMerge } from './merge.js';
import { pinning } from './pinning.js';
import { Queue } from './queue.js';
import type { JournalReader } from './reader.js';
import { type JournalSource, readBeyond, readWhole, replaySync, sourceIn } from './reading.js';
import { fileNameOf } from './refs.js';
import { Retry } from './retry.js';
import { SeatView } from './seat.js';
import { tidyUp } from './upkeep.js';

export interface Writer {
  actor: string;
  /** `Name <email>`, for the commit. */
  person: string;
  now(): number;
}

/** Fetches what a shallow or partial clone lacks of the journal at `tip`. False if there was nothing to try. */
export type Completer = (tip: string) => Promise<boolean>;

/** A process that stays open saves its cache once it has been quiet for this long. */
const SAVE_AFTER = 500;

/** One tree's journal in a repository. Any number of processes may read and write it at once. */
export class Journal implements JournalReader {
  readonly source: JournalSource;
  private readonly cache: Cache;
  private readonly seat: SeatView;
  private readonly queue = new Queue();
  private replayed: Replayed | undefined;
  private saving: NodeJS.Timeout | undefined;

  constructor(
    readonly repo: Repository,
    readonly ref: string,
    private readonly complete?: Completer,
  ) {
    this.source = sourceIn(repo);
    const path = join(repo.commonDir, 'somatize', 'cache', fileNameOf(ref));
    const rebuild = (tip: string, seed: number) => replaySync(repo, tip, seed);
    this.cache = new Cache(path, rebuild);
    this.seat = new SeatView(path, rebuild);
  }

  tip(): Promise<string | undefined> {
    return this.repo.objects.idOf(this.ref);
  }

  read(): Promise<Investigation> {
    return this.queue.run(async () => (await this.catchUp()).tree);
  }

  /** What this author may see of the investigation, with the same events in the same places. */
  readAs(author: string): Promise<Investigation> {
    return this.queue.run(async () => this.seat.of(await this.catchUp(), author));
  }

  /** Makes the write that `plan` drafts, whole or not at all. It gives a function for the result, and is run again after a lost race. */
  write<T>(writer: Writer, plan: (draft: Draft) => Promise<Report<T>>): Promise<T> {
    return this.changing(async ({ tree, tip }) => {
      const seen = this.seat.of({ tree, tip }, writer.actor);
      const draft = new Draft(seen, writer.actor, writer.now());
      const before = tree.log.length;
      const report = await plan(draft);
      const pins = [...draft.pins];
      if (draft.events.length === 0) return { report, pins };
      const pack = new Pack(this.repo.objectFormat);
      const subject = draft.subject || seen.log.kindOf(before)!;
      const { tip: to, carriers } = draft.events.packInto(pack, tip ? [tip] : [], {
        person: writer.person,
        at: draft.now,
        subject,
      });
      if (seen !== tree && seen.log.entriesFrom(before).some((entry) => applyEntry(tree, entry))) throw sealedWork();
      for (const [digest, commit] of carriers)
        if (keptBy(tree, digest) >= before) tree.log.carrier.set(keptBy(tree, digest), commit);
      return { report, pack, pins, to };
    });
  }

  /** Takes in another tip of this tree, once its chain is checked. It refuses a broken or newer one, changing nothing. */
  merge(theirs: string): Promise<Merged> {
    const { source, repo } = this;
    return this.changing((ours) => this.whole(theirs, () => prepareMerge(source, repo.objectFormat, ours, theirs)));
  }

  async whole<T>(tip: string, reading: () => Promise<T>): Promise<T> {
    try {
      return await reading();
    } catch (error) {
      if (!(error instanceof Refusal) || !(await this.complete?.(tip))) throw error;
      return reading();
    }
  }

  close(): Promise<void> {
    clearTimeout(this.saving);
    return this.queue.run(() => {
      this.save();
      this.cache.close();
      this.seat.close();
      this.replayed = undefined;
    });
  }

  private async catchUp(): Promise<Replayed> {
    // The cache is read before the ref, so that it is never the newer of the two.
    const known = (this.replayed ??= this.cache.load());
    const tip = await this.tip();
    if (known && known.tip === tip) return known;
    if (!tip) return this.settle({ tree: new Investigation(), tip });
    // The known tip may be gone, or the ref may have been moved back: then all is read again.
    const read = known?.tip ? await readBeyond(this.source, tip, known).catch(() => undefined) : undefined;
    if (!known || !read?.descends)
      return this.settle({ tree: (await this.whole(tip, () => readWhole(this.source, tip))).tree, tip });
    absorb(known.tree, read.entries);
    return this.settle({ tree: known.tree, tip });
  }

  private settle(replayed: Replayed): Replayed {
    this.saving =
      this.saving?.refresh() ?? setTimeout(() => void this.queue.run(() => this.save()), SAVE_AFTER).unref();
    return (this.replayed = replayed);
  }

  private save(): void {
    if (this.replayed) this.cache.save(this.replayed);
    this.seat.save();
  }

  /** Objects first, then the refs in one compare-and-swap; from the start again if someone else was first. */
  private changing<T>(prepare: (now: Replayed) => Promise<Change<T>>): Promise<T> {
    return this.queue.run(async () => {
      const { repo } = this;
      let unanswered: { head: string; result: T } | undefined;
      for (const retry = new Retry(); ;) {
        const now = await this.catchUp();
        const { tree, tip } = now;
        // Git may have moved the ref and died before saying so.
        if (unanswered && tree.log.find(unanswered.head) !== NONE) return unanswered.result;
        const before = { events: tree.log.length, commits: tree.commits.length };
        const { change, result, failure } = await this.attempt(prepare(now), tip).catch((error) => {
          tree.rewind(before.events);
          throw error;
        });
        const { to, entries = [], replayed = tree } = change;
        if (!failure) {
          absorb(tree, entries);
          this.settle({ tree: replayed, tip: to ?? tip });
          await tidyUp(repo, before, { events: tree.log.length, commits: tree.commits.length });
          return result;
        }
        if (tree.log.length > before.events) unanswered = { head: tree.head!, result };
        tree.rewind(before.events);
        await retry.after(failure, (await this.tip()) !== tip);
      }
    });
  }

  /** The result is worked out while git is busy. A `failure` to move the refs may pass; anything else is thrown. */
  private async attempt<T>(prepared: Promise<Change<T>>, tip: string | undefined) {
    const { repo, ref } = this;
    const change = await prepared;
    const { pack, pins = [], to } = change;
    const storing = pack && repo.store(pack);
    if (storing) repo.refs.prepare();
    const reporting = Promise.resolve().then(change.report);
    // A report that has failed by then stops the write. One that is still at work does not hold it up.
    const moving = Promise.race([storing, reporting.then(() => storing)]).then(async () => {
      if (!to && pins.length === 0) return undefined;
      return pinning(repo, pins)
        .then((updates) => repo.refs.update(to ? [...updates, { ref, to, from: tip ?? null }] : updates))
        .catch((error) => error);
    });
    await Promise.allSettled([reporting, moving]);
    return { change, failure: await moving, result: await reporting };
  }
}
