import { sha256 } from '#sha256';
import { Investigation } from '../reasoning/investigation.js';
import { blindOn } from '../reasoning/orders.js';
import { NONE } from '../reasoning/store/store.js';
import { sealedFrom } from '../reasoning/views.js';
import { Cache, OF_SEAT, type Replayed } from './cache.js';
import type { Rebuild } from './snapshot.js';

interface Held extends Replayed {
  /** Stands for the seat and its orders, which together decide what is sealed. */
  key: string;
  cache: Cache;
  /** How many of its events are the journal's. Any others were drafted on it. */
  events: number;
}

/** What a seat with a blind order may see. It has a cache of its own, or each command would replay the journal. */
export class SeatView {
  private held: Held | undefined;

  constructor(
    private readonly cachePath: string,
    private readonly rebuild: Rebuild,
  ) {}

  /** The investigation itself, unless the seat holds a blind order. */
  of({ tree, tip }: Replayed, seat: string): Investigation {
    const ordered = blindOn(tree, seat);
    if (ordered.length === 0) return tree;
    const held = this.hold(seat, sha256(JSON.stringify([seat, ordered])).slice(0, 16));
    held.tree.rewind(held.events);
    // The ref was moved back.
    if (tree.log.find(held.tree.head ?? '') === NONE) held.tree = new Investigation();
    Object.assign(held, { tip, events: tree.log.length });
    return sealedFrom(tree, seat, held.tree);
  }

  save(): void {
    this.held?.tree.rewind(this.held.events);
    this.held?.cache.save(this.held);
  }

  close(): void {
    this.held?.cache.close();
    this.held = undefined;
  }

  private hold(seat: string, key: string): Held {
    if (this.held?.key === key) return this.held;
    this.close();
    const cache = new Cache(this.cachePath + OF_SEAT + key, (tip, seed) =>
      sealedFrom(this.rebuild(tip, seed), seat, new Investigation(seed)),
    );
    const { tree = new Investigation(), tip } = cache.load() ?? {};
    return (this.held = { key, cache, tree, tip, events: tree.log.length });
  }
}
