import { statSync } from 'node:fs';
import { join } from 'node:path';
import { ifPossible } from '../format/possible.js';
import { messageOf } from '../format/refusal.js';
import { BUILD } from '../journal/build.js';
import type { JournalReader } from '../journal/reader.js';
import type { JournalSource } from '../journal/reading.js';
import type { Investigation } from '../reasoning/investigation.js';
import { NONE } from '../reasoning/store/store.js';
import { askedOf, hasFetched, seenOf } from './memory.js';
import { OURS, type Remote, remoteNames, remotesSetUp, trackingRefOf } from './remotes.js';
import type { Site } from './site.js';

/** A remote's copy of the tree, as last fetched. */
interface Fetched {
  remote: Remote;
  isNew: boolean;
  /** The head that was last merged from it. */
  head?: string;
}

/**
 * What sharing adds to every read and write. With nothing to adopt, merge or note, it starts no process and loads no
 * more code than this. Its troubles are notices, since local work must go on.
 */
export class Sharing implements JournalReader {
  readonly source: JournalSource;
  private arriving: Promise<void> | undefined;
  private configured: number | undefined;

  constructor(private readonly site: Site) {
    this.source = site.journal.source;
  }

  async tip(): Promise<string | undefined> {
    await this.merge((await this.fetched()).filter(({ isNew }) => isNew));
    return this.site.journal.tip();
  }

  /** The investigation, with all that a clone or a fetch has brought. */
  async read(): Promise<Investigation> {
    return (await this.takeIn()) ?? this.site.journal.read();
  }

  /** Merges what a clone or a fetch has brought. Gives the investigation if it was read on the way, and still holds. */
  async takeIn(): Promise<Investigation | undefined> {
    const fetched = await this.fetched();
    if (fetched.length === 0) return undefined;
    const tree = await this.site.journal.read();
    // What was merged once is merged again if the local ref has been moved back since.
    const waiting = fetched.filter(({ isNew, head }) => isNew || (head && tree.log.find(head) === NONE));
    await this.merge(waiting);
    return waiting.length === 0 ? tree : undefined;
  }

  whole<T>(tip: string, reading: () => Promise<T>): Promise<T> {
    return this.site.journal.whole(tip, reading);
  }

  close(): Promise<void> {
    return this.site.journal.close();
  }

  /** The first write in a clone that adopted a journal sets the rest up. */
  async afterWrite(): Promise<void> {
    const { repo, offline } = this.site;
    if (offline || remotesSetUp(repo.config).length === 0 || !askedOf(repo).get()?.adopted) return;
    await this.trying('the hooks were not installed', async () =>
      (await import('./setup.js')).finishAdoption(this.site),
    );
  }

  private async fetched(): Promise<Fetched[]> {
    const { repo, journal, now, offline } = this.site;
    await (this.arriving ??= this.arrive());
    await this.followConfig();
    const looking = remotesSetUp(repo.config).map(async (remote): Promise<Fetched> => {
      const trackingRef = trackingRefOf(remote, journal.ref);
      const tip = await repo.objects.idOf(trackingRef);
      const { tip: merged, head, refused } = seenOf(repo, trackingRef).get() ?? {};
      if (!refused || refused.tip !== tip) return { remote, isNew: tip !== merged, head };
      const mayHavePassed = now() >= (refused.again ?? Infinity) || (refused.offline === true && !offline);
      return { remote, isNew: mayHavePassed || refused.build !== BUILD };
    });
    return Promise.all(looking);
  }

  private async merge(waiting: Fetched[]): Promise<void> {
    for (const { remote } of waiting) {
      await (await import('./merging.js')).mergeArrived(this.site, this.site.journal, remote);
    }
  }

  private async arrive(): Promise<void> {
    const { repo, offline, now } = this.site;
    if (remoteNames(repo.config).length === 0) return;
    // In this order, since another command may be adopting at this moment, and it changes the config first.
    const asked = askedOf(repo).get();
    await this.followConfig();
    const { config } = repo;
    const isSetUp = remotesSetUp(config).length > 0;
    // Should this fail, the reading that needs the rest of the journal says so.
    if (isSetUp && repo.shallow) await (await import('./completing.js')).deepen(this.site).catch(() => {});
    if (offline || config.flag('somatize.adopt') === false) return;
    const isDue = isSetUp
      ? hasFetched(repo)
      : !asked ||
        now() >= (asked.again ?? Infinity) ||
        // A journal may have appeared since. Moves that were written to stay here must not come to be shared that way.
        (asked.none && hasFetched(repo) && !(await repo.objects.idOf(`${OURS}tree`)));
    if (!isDue) return;
    const { adopt, followPull } = await import('./adoption.js');
    await this.trying('the journal was not fetched', () => (isSetUp ? followPull : adopt)(this.site));
  }

  /** A session that stays open must see a remote that was set up, or undone, meanwhile. */
  private async followConfig(): Promise<void> {
    const { repo } = this.site;
    const changed = ifPossible(() => statSync(join(repo.commonDir, 'config')).mtimeMs);
    const started = Date.now() - 1000 * process.uptime();
    const isStale = this.configured === undefined ? changed! > started : changed !== this.configured;
    if (isStale) await repo.rereadConfig();
    this.configured = changed;
  }

  private trying(what: string, attempt: () => Promise<void>): Promise<void> {
    return attempt().catch((error) => this.site.notice(`warning: ${what}: ${messageOf(error)}`));
  }
}
