import type { Entry } from '../format/event.js';
import type { Payload } from '../format/kinds.js';
import { upTo } from '../format/lists.js';
import { Refusal } from '../format/refusal.js';
import { firstLine } from '../format/text.js';
import { trialWithId } from './citing.js';
import { Investigation } from './investigation.js';
import { blindOn } from './orders.js';
import { isPerson } from './policy.js';
import { applyEntry } from './replay.js';
import { NONE } from './store/store.js';

// Other investigations made from one: as it once was, and as a seat with a blind order may see it.

/** An event and all that it follows, in order. */
function pastOf({ log }: Investigation, last: number): number[] {
  const past = new Set([last]);
  for (const event of past) if (event !== NONE) past.add(log.prev.at(event)).add(log.otherPrev.at(event));
  return [...past].filter((event) => event !== NONE).sort((a, b) => a - b);
}

const DATE = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)? ?(?:Z|[+-]\d\d:?\d\d)?)?$/;

/** JavaScript takes 31 February for a day in March. */
const isOnTheCalendar = (day: string): boolean => new Date(day).toJSON()?.startsWith(day);

/** As it was when an event was the head, or at a time. A day alone means its end, in local time. */
export function asOf(tree: Investigation, moment: string): Investigation {
  const { log } = tree;
  const events = upTo(log.length);
  function seen(past: number[]): Investigation {
    const view = Object.assign(new Investigation(), { sealed: tree.sealed });
    for (const event of past) applyEntry(view, log.entry(event));
    return view;
  }
  if (DATE.test(moment) && isOnTheCalendar(moment.slice(0, 10))) {
    const time = Date.parse(moment.length === 10 ? `${moment}T23:59:59.999` : moment);
    const until = (event: number) => log.clockOf(event).time <= time;
    if (!Number.isNaN(time)) return seen(events.filter(until));
  }
  const matches = /^[0-9a-f]{6,64}$/.test(moment) ? events.filter((event) => log.hashOf(event).startsWith(moment)) : [];
  if (matches.length === 1) return seen(pastOf(tree, matches[0]!));
  throw new Refusal(
    'bad-input',
    `${firstLine(moment)} is ${matches.length > 1 ? 'the start of several events' : 'neither a date nor the hash of an event'}`,
    'Give 2026-03-31, 2026-03-31T14:00Z, or a hash that git somatize head printed.',
  );
}

/** What anyone's event of these kinds says is no result. */
const UNSEALED = ['reword', 'rename', 'hang', 'retract', 'policy', 'rewrite', 'unpin', 'merge'];
/** That these happened is for everyone, but the words that came with them may tell a result. */
const WORDLESS = ['verdict', 'take', 'release', 'order-end'];

function sealing(view: Investigation, seat: string, ordered: Set<string>) {
  const isSeat = isPerson(seat);
  return (entry: Entry): Entry => {
    const { kind, actor, hash, payload } = entry;
    const isOpen =
      isSeat(actor) ||
      UNSEALED.includes(kind) ||
      (kind === 'order' && typeof payload.for === 'string' && isSeat(payload.for)) ||
      (kind === 'cite' && ordered.has(entry.ref) && payload.what !== 'trial') ||
      (kind === 'move' && (ordered.has(hash) || payload.kind === 'question' || payload.kind === 'hypothesis'));
    const visible = (id: unknown) => typeof id === 'string' && view.moveWithId(id) !== NONE;
    const aboutSealed = ['reword', 'rename', 'order-end'].includes(kind) && !visible(entry.ref);
    if (!isOpen && !aboutSealed && WORDLESS.includes(kind)) return { ...entry, body: undefined };
    if (!isOpen || aboutSealed) return { ...entry, actor: '', kind: 'foreign', ref: '', payload: {}, body: undefined };
    const shown = { ...payload };
    for (const key of ['under', 'scope', 'based_on']) {
      if (Array.isArray(payload[key])) shown[key] = payload[key].filter(visible);
    }
    if (Array.isArray(payload.cites)) {
      const cites = payload.cites as Payload<'cite'>[];
      shown.cites = cites.filter((cited) => cited?.what !== 'trial' || trialWithId(view, String(cited.id)) !== NONE);
    }
    return { ...entry, payload: shown };
  };
}

/**
 * The investigation as a seat with a blind order may see it. Other people's attempts, trials, findings, decisions, notes
 * and reviews are blanks, so nothing derived from it can tell of them. `view` may be one that was sealed for the same
 * orders before, from an investigation that has only grown since.
 */
export function sealedFrom(tree: Investigation, seat: string, view = new Investigation()): Investigation {
  const { log } = tree;
  const sealed = sealing(view, seat, new Set(blindOn(tree, seat)));
  let kept = view.log.length;
  // A merge puts events among the earlier ones.
  while (kept > 0 && view.log.hashOf(kept - 1) !== log.hashOf(kept - 1)) kept--;
  view.rewind(kept);
  for (let event = kept; event < log.length; event++) applyEntry(view, sealed(log.entry(event)));
  view.ignored.truncate(0);
  view.sealed = true;
  return view;
}
