import { sha256 } from '#sha256';
import canonicalize from 'canonicalize';
import { exceeds, LIMITS, tooLarge } from './limits.js';

export const FORMAT_VERSION = 1;

export type Fields = Record<string, unknown>;

/** An event as a reader holds it: the fields of its line, its hash, and its body if that is present. */
export interface Entry {
  hash: string;
  actor: string;
  /** Milliseconds since 1970. */
  at: number;
  /** Empty when the line links into the chain but is not a well-formed event. */
  kind: string;
  ref: string;
  payload: Fields;
  prev: string[];
  body?: Fields;
  /** The journal commit that carries it, once there is one. */
  commit?: string;
}

export interface Sealed {
  entry: Entry;
  /** The event's line, then its body's, each with its newline. */
  lines: string;
}

export const BODY_START = '{"body":';

function limited(line: string, what: string): string {
  if (exceeds(line, LIMITS.line)) throw tooLarge(what, LIMITS.line, 'Split it into several writes.');
  return line;
}

/** The events of a bulk write share one time. */
let lastTime = { at: NaN, when: '' };

const quoted = (text: string): string => JSON.stringify(text.toWellFormed());

/** Gives an event its stored form and its hash. `salt` keeps an erased body from being guessed from its hash. */
export function seal({ actor, at, kind, ref, payload, prev, body }: Omit<Entry, 'hash'>, salt = ''): Sealed {
  // The outer keys are fixed, so they are written in order here: sorting them each time took a tenth of a bulk write.
  const bodyText = body && canonicalize(body)!;
  const bodyLine = bodyText && limited(`${BODY_START}${bodyText},"salt":"${salt}"}`, "the event's body");
  const payloadText = canonicalize(bodyLine ? { ...payload, body_sha: sha256(bodyLine) } : payload)!;
  if (at !== lastTime.at) lastTime = { at, when: new Date(at).toISOString() };
  const { when } = lastTime;
  const start = `{"actor":${quoted(actor)},"at":"${when}","kind":${quoted(kind)},"payload":${payloadText}`;
  const line = limited(
    `${start},"prev":${JSON.stringify(prev)},"ref":${quoted(ref)},"v":${FORMAT_VERSION}}`,
    'the event',
  );
  // Read back from the text, so that the writer holds exactly what any reader will, in the same order of keys.
  const fields = {
    actor: actor.toWellFormed(),
    at: when,
    kind,
    ref,
    payload: JSON.parse(payloadText) as unknown,
    v: FORMAT_VERSION,
  };
  const entry = entryOf(sha256(line), prev, fields, bodyText && JSON.parse(bodyText), '');
  return { entry, lines: bodyLine ? `${line}\n${bodyLine}\n` : `${line}\n` };
}

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/;
// eslint-disable-next-line no-control-regex
const ACTOR = /^[^\0-\x1f]{1,500}$/;

export const isActor = (actor: unknown): actor is string => typeof actor === 'string' && ACTOR.test(actor);

/** The entry for a line whose hash and `prev` have been checked. */
export function entryOf(hash: string, prev: string[], event: Fields, body: unknown, commit: string): Entry {
  const { actor, kind, ref, payload, v } = event;
  const at = typeof event.at === 'string' && TIME.test(event.at) ? Date.parse(event.at) : NaN;
  const formed = v === FORMAT_VERSION && isActor(actor) && typeof kind === 'string' && typeof ref === 'string';
  return formed && isFields(payload) && !Number.isNaN(at)
    ? { hash, actor, at, kind, ref, payload, prev, body: isFields(body) ? body : undefined, commit }
    : { hash, actor: '', at: at || 0, kind: '', ref: '', payload: {}, prev, body: undefined, commit };
}
