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

function lineOf(value: Fields, what: string): string {
  const line = canonicalize(value)!;
  if (exceeds(line, LIMITS.line)) throw tooLarge(what, LIMITS.line, 'Split it into several writes.');
  return line;
}

/** Gives an event its stored form and its hash. `salt` keeps an erased body from being guessed from its hash. */
export function seal({ actor, at, kind, ref, payload, prev, body }: Omit<Entry, 'hash'>, salt = ''): Sealed {
  const bodyLine = body && lineOf({ body, salt }, "the event's body");
  if (bodyLine) payload = { ...payload, body_sha: sha256(bodyLine) };
  const when = new Date(at).toISOString();
  const line = lineOf({ actor, at: when, kind, payload, prev, ref, v: FORMAT_VERSION }, 'the event');
  // Read back from the lines, so that the writer holds exactly what any reader will, in the same order of keys.
  const entry = entryOf(
    sha256(line),
    prev,
    JSON.parse(line) as Fields,
    bodyLine && (JSON.parse(bodyLine) as Fields).body,
    '',
  );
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
