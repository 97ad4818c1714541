import type { Entry } from '../format/event.js';
import { EVENT_KINDS, type EventKind, faultyKey, isEventKind } from '../format/kinds.js';
import { byClock, inOrder } from '../format/order.js';
import { Refusal } from '../format/refusal.js';
import { firstLine } from '../format/text.js';
import { EFFECTS, senseless } from './effects.js';
import { Investigation } from './investigation.js';
import { NONE } from './store/store.js';

function takeEffect(tree: Investigation, entry: Entry, event: number): Refusal | void {
  const { kind, payload } = entry;
  if (!isEventKind(kind)) {
    throw senseless(kind ? `its kind, ${JSON.stringify(firstLine(kind))}, is unknown` : 'it is not well formed');
  }
  const key = faultyKey(kind, payload);
  if (key) throw senseless(`the ${firstLine(key)} of this ${kind} event is not valid`);
  const clash = EFFECTS[kind](tree, payload as never, entry, event);
  tree.log.kind.set(event, EVENT_KINDS.indexOf(kind));
  return clash;
}

/** Applies the next event in the order, and gives what a writer would have refused it for. */
export function applyEntry(tree: Investigation, entry: Entry): Refusal | undefined {
  const event = tree.log.append(entry);
  let problem;
  try {
    problem = takeEffect(tree, entry, event) ?? undefined;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tree.ignored.reason.set(tree.ignored.add(), error.message);
    problem = error;
  }
  tree.derivations.forEach(({ spoiledBy }, key) => {
    if (!spoiledBy || spoiledBy.includes(entry.kind as EventKind)) tree.derivations.delete(key);
  });
  return problem;
}

/** Takes in a checked chain's events, in any order. Those already there are skipped. Gives how many it applied, again or anew. */
export function absorb(tree: Investigation, entries: Entry[]): number {
  const { log } = tree;
  const fresh = log.length === 0 ? entries : entries.filter(({ hash }) => log.find(hash) === NONE);
  let ordered = inOrder(fresh, (hash) => log.clockOf(log.find(hash)));
  if (ordered.length === 0) return 0;
  let kept = log.length;
  while (kept > 0 && byClock(log.clockOf(kept - 1), ordered[0]!) > 0) kept--;
  if (kept < log.length) {
    const later = log.entriesFrom(kept).map((entry, index) => ({ ...log.clockOf(kept + index), entry }));
    ordered = [...ordered, ...later].sort(byClock);
    tree.rewind(kept);
  }
  for (const { entry } of ordered) applyEntry(tree, entry);
  return ordered.length;
}

/** The investigation that a whole, checked chain tells of. */
export function replay(entries: Entry[], seed?: number): Investigation {
  const tree = new Investigation();
  if (seed !== undefined) tree.store.seed = seed;
  absorb(tree, entries);
  return tree;
}
