import { readdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ifPossible } from '../format/possible.js';
import type { Investigation } from '../reasoning/investigation.js';
import { applyDelta, type Delta, deltaOf } from '../reasoning/store/delta.js';
import { loadChecksummed, saveChecksummed, TEMPORARY } from './files.js';
import { lengthsOf, type Rebuild, Snapshot } from './snapshot.js';

/** An investigation, and the journal commit that it is the replay of. */
export interface Replayed {
  tree: Investigation;
  tip: string | undefined;
}

interface Tail {
  snapshot: string;
  tip: string;
  delta: Delta;
}

/** Every command reads the tail, and a snapshot costs in proportion to the journal. This evens the two out. */
const longestTail = (events: number): number => 16 + events / 2000;

/** In the name of a blind seat's cache. No tree's name can hold it. */
export const OF_SEAT = '@';

const HOUR = 3_600_000;

/** A snapshot, and a short tail of what has changed since. Both are checksummed, and either may be missing. */
export class Cache {
  /** The snapshot that the investigation is paged in from. */
  private loaded: Snapshot | undefined;
  /** The snapshot that a tail would continue, and the investigation it was taken of. */
  private base: { id: string; events: number; lengths: number[]; tree: Investigation } | undefined;
  private savedTip: string | undefined;
  private mended = false;

  constructor(
    private readonly path: string,
    private readonly rebuild: Rebuild,
  ) {}

  load(): Replayed | undefined {
    const snapshot = (this.loaded = Snapshot.open(`${this.path}.snapshot`, this.rebuild));
    if (!snapshot) return undefined;
    const tree = snapshot.load();
    this.continueFrom(snapshot.id, tree);
    const tail = this.readTail(snapshot.id);
    if (tail) applyDelta(tree.store, tail.delta);
    return { tree, tip: (this.savedTip = tail?.tip ?? snapshot.tip) };
  }

  save({ tree, tip }: Replayed): void {
    const damaged = (this.loaded?.damaged ?? false) && !this.mended;
    if (tip === undefined || (tip === this.savedTip && !damaged)) return;
    this.savedTip = tip;
    this.mended ||= damaged;
    const { base } = this;
    const continues = !damaged && base?.tree === tree && tree.undisturbed >= base.events;
    ifPossible(() => {
      if (continues && tree.log.length - base.events <= longestTail(base.events)) {
        const tail: Tail = { snapshot: base.id, tip, delta: deltaOf(tree.store, base.lengths) };
        return saveChecksummed(`${this.path}.tail`, tail);
      }
      this.continueFrom(Snapshot.write(`${this.path}.snapshot`, tree, tip), tree);
      this.sweep();
    });
  }

  close(): void {
    this.loaded?.close();
  }

  private continueFrom(id: string, tree: Investigation): void {
    this.base = { id, events: tree.log.length, lengths: lengthsOf(tree.store), tree };
    tree.undisturbed = tree.log.length;
  }

  private readTail(snapshot: string): Tail | undefined {
    const tail = loadChecksummed<Tail>(`${this.path}.tail`);
    return tail?.snapshot === snapshot ? tail : undefined;
  }

  /** Removes what writers that were killed left half written, and the caches of seats that have gone quiet. */
  private sweep(): void {
    const folder = dirname(this.path);
    for (const name of readdirSync(folder).filter((each) => each.endsWith(TEMPORARY) || each.includes(OF_SEAT))) {
      if (statSync(join(folder, name)).mtimeMs < Date.now() - HOUR) rmSync(join(folder, name));
    }
  }
}
