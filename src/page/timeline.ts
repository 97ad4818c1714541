import type { Entry } from '../format/event.js';
import type { Investigation } from '../reasoning/investigation.js';
import { applyEntry } from '../reasoning/replay.js';

/** Takes an investigation back and forth through its history, in place. A move keeps its number throughout. */
export class Timeline {
  /** The events that someone would stop at: not merges, kept bytes or what was ignored. */
  readonly stops: number[] = [];
  position: number;
  private entries: Entry[] | undefined;

  constructor(private readonly tree: Investigation) {
    for (let event = 0; event < tree.log.length; event++) {
      if (!['merge', 'keep', 'foreign', undefined].includes(tree.log.kindOf(event))) this.stops.push(event);
    }
    this.position = this.last;
  }

  get last(): number {
    return this.stops.length - 1;
  }

  get isPast(): boolean {
    return this.position < this.last;
  }

  /** The event that has just happened. */
  get event(): number | undefined {
    return this.stops[this.position];
  }

  goTo(position: number): void {
    const { tree } = this;
    this.entries ??= tree.log.entriesFrom(0);
    this.position = Math.min(Math.max(position, 0), this.last);
    const count = this.stops[this.position + 1] ?? this.entries.length;
    tree.rewind(count);
    while (tree.log.length < count) applyEntry(tree, this.entries[tree.log.length]!);
  }
}
