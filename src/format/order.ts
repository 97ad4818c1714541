import type { Entry } from './event.js';
import { byText } from './text.js';

/** An event's place in the order: its time, raised to just after every event it follows. */
export interface Clock {
  time: number;
  counter: number;
  hash: string;
}

export const byClock = (a: Clock, b: Clock): number =>
  a.time - b.time || a.counter - b.counter || byText(a.hash, b.hash);

export function clockAfter(earlier: Omit<Clock, 'hash'>[], at: number, hash: string): Clock {
  let time = at;
  let counter = 0;
  for (const clock of earlier) {
    if (clock.time > time) counter = clock.counter + 1;
    else if (clock.time === time) counter = Math.max(counter, clock.counter + 1);
    time = Math.max(time, clock.time);
  }
  return { time, counter, hash };
}

export interface Timed extends Clock {
  entry: Entry;
}

/** The entries in order, each once. `known` gives the clock of any event that they follow and that is not among them. */
export function inOrder(entries: Entry[], known: (hash: string) => Clock): Timed[] {
  const UNTIMED = -1;
  const byHash = new Map<string, Timed>();
  for (const entry of entries) byHash.set(entry.hash, { time: 0, counter: UNTIMED, hash: entry.hash, entry });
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
      const { time, counter } = clockAfter(earlier, timed.entry.at, timed.hash);
      timed.time = time;
      timed.counter = counter;
      ordered.push(timed);
    }
    waiting.pop();
  }
  return ordered.sort(byClock);
}
