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
  tree.log.kind.put(event, EVENT_KINDS.indexOf(kind));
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
  if (tree.derivations.size > 0) tree.spoilDerivations(entry.kind as EventKind);
  return problem;
}

/** Whether each event follows the one before it, and the first follows the head. They are then new, and in order. */
function continues({ head }: Investigation, entries: Entry[]): boolean {
  return entries.every(({ prev }, index) => (index === 0 ? prev[0] === head : prev[0] === entries[index - 1]!.hash));
}

/** Winds back to the earliest of the new events, and gives all that are to be applied from there. */
function makeRoomFor(tree: Investigation, entries: Entry[]): Entry[] {
  const { log } = tree;
  const fresh = entries.filter(({ hash }) => log.find(hash) === NONE);
  const ordered = inOrder(fresh, (hash) => log.clockOf(log.find(hash)));
  let kept = log.length;
  while (ordered.length > 0 && kept > 0 && byClock(log.clockOf(kept - 1), ordered[0]!) > 0) kept--;
  const later = log.entriesFrom(kept).map((entry, index) => ({ ...log.clockOf(kept + index), entry }));
  tree.rewind(kept);
  return [...ordered, ...later].sort(byClock).map(({ entry }) => entry);
}

/** Takes in a checked chain's events, in any order. Those already there are skipped. Gives how many it applied, again or anew. */
export function absorb(tree: Investigation, entries: Entry[]): number {
  const ordered = continues(tree, entries) ? entries : makeRoomFor(tree, entries);
  for (const entry of ordered) applyEntry(tree, entry);
  return ordered.length;
}

/** The investigation that a whole, checked chain tells of. */
export function replay(entries: Entry[], seed?: number): Investigation {
  const tree = new Investigation(seed);
  absorb(tree, entries);
  return tree;
}
