import type { Entry } from './event.js';
import { byText } from './text.js';

/** An event's time, raised to just after every event it follows. */
export interface Moment {
  time: number;
  counter: number;
}

/** An event's place in the order. */
export interface Clock extends Moment {
  hash: string;
}

export const byClock = (a: Clock, b: Clock): number =>
  a.time - b.time || a.counter - b.counter || byText(a.hash, b.hash);

/** Raises a moment to just after an earlier one, unless it is there already. Gives whether it did. */
export function raise(moment: Moment, { time, counter }: Moment): boolean {
  if (moment.time > time || (moment.time === time && moment.counter > counter)) return false;
  moment.time = time;
  moment.counter = counter + 1;
  return true;
}

export interface Timed extends Clock {
  entry: Entry;
}

/** The entries in order, each once. `known` gives the clock of any event that they follow and that is not among them. */
export function inOrder(entries: Entry[], known: (hash: string) => Clock): Timed[] {
  const UNTIMED = -1;
  const byHash = new Map<string, Timed>();
  for (const entry of entries) byHash.set(entry.hash, { time: entry.at, counter: UNTIMED, hash: entry.hash, entry });
  const ordered = [];
  const waiting = [...byHash.values()];
  while (waiting.length > 0) {
    const timed = waiting.at(-1)!;
    if (timed.counter === UNTIMED) {
      const earlier = timed.entry.prev.map((hash) => byHash.get(hash) ?? known(hash));
      const untimed = earlier.find((clock) => clock.counter === UNTIMED);
      if (untimed) {
        waiting.push(untimed as Timed);
        continue;
      }
      timed.counter = 0;
      for (const clock of earlier) raise(timed, clock);
      ordered.push(timed);
    }
    waiting.pop();
  }
  return ordered.sort(byClock);
}
