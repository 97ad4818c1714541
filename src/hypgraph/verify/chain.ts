import { type Fields, isFields } from '../../format/event.js';
import { type BundleEvent, FIRST_PREV } from '../bundle.js';
import { carriedJson, Fault, hashesTo, listAt, malformed, quoted } from './fault.js';

export interface Chain {
  /** Only `seq` and `hash` are known to be there: an event of unknown kind may hold anything. */
  events: BundleEvent[];
  redacted: number;
  head: string;
}

interface Link extends Fields {
  seq: number;
  hash: string;
}

function linksOf(bundle: Fields): Link[] {
  const links = listAt(bundle.events, 'events');
  const stray = links.findIndex(({ seq, hash }) => !Number.isInteger(seq) || typeof hash !== 'string');
  if (stray >= 0) throw malformed(`item ${stray + 1} of events lacks a whole seq or a hash`);
  return (links as Link[]).toSorted((a, b) => a.seq - b.seq);
}

function bodyOf({ seq, hash, body }: Link): Fields {
  if (typeof body !== 'string' || !body.isWellFormed()) throw malformed(`the body of event ${seq} is not text`);
  if (!hashesTo(body, hash)) throw new Fault(`event ${seq} does not match its hash`, seq);
  const event = carriedJson(body);
  if (!isFields(event)) throw new Fault(`the body of event ${seq} is not a JSON object`, seq);
  return event;
}

/** Checks every hash and `prev`, then the numbering, then the stated head. Bodies are hashed as they are carried. */
export function checkChain(bundle: Fields): Chain {
  const links = linksOf(bundle);
  const events: BundleEvent[] = [];
  let head = FIRST_PREV;
  let last: number | undefined;
  for (const link of links) {
    const { seq, hash } = link;
    if (seq === last) throw new Fault(`event ${seq} appears twice`, seq);
    const { actor, at, kind, ref, payload, prev } = link.redacted ? link : bodyOf(link);
    if (prev !== head) {
      const before = last === undefined ? 'start the chain' : `follow event ${last}`;
      throw new Fault(`event ${seq} does not ${before}: an event before it is missing, moved or changed`, seq);
    }
    if (!link.redacted) events.push({ seq, hash, actor, at, kind, ref, payload } as BundleEvent);
    head = hash;
    last = seq;
  }
  const gap = links.findIndex(({ seq }, index) => seq !== index + 1);
  if (gap >= 0) throw new Fault(`events must be numbered from 1, and event ${gap + 1} is numbered ${links[gap]!.seq}`);
  if ((bundle.head ?? '') !== '' && bundle.head !== head) {
    throw new Fault(`the chain ends after event ${links.length}, at ${head}, but its head is ${quoted(bundle.head)}`);
  }
  return { events, redacted: links.length - events.length, head };
}
