import { sha256 } from '#sha256';
import { type Fields, isFields } from '../../format/event.js';
import { ifPossible } from '../../format/possible.js';
import { firstLine } from '../../format/text.js';
import { parsePythonJson } from '../../reasoning/facts/fact.js';

/** Why a bundle does not verify. The first one ends the check. */
export class Fault extends Error {
  constructor(
    problem: string,
    /** The `seq` of the event at which the chain breaks. */
    readonly brokenAt?: number,
  ) {
    super(problem);
  }
}

export const malformed = (what: string): Fault => new Fault(`malformed bundle: ${what}`);

/** A stranger's value, short enough for a sentence. */
export const quoted = (value: unknown): string =>
  typeof value === 'object' && value !== null
    ? `a ${Array.isArray(value) ? 'list' : 'mapping'}`
    : firstLine(JSON.stringify(value) ?? 'nothing', 80);

export function fieldsAt(value: unknown, place: string): Fields {
  if (!isFields(value)) throw malformed(`${place} is not an object`);
  return value;
}

/** An absent list is an empty one. */
export function listAt(value: unknown, place: string): Fields[] {
  const list = value ?? [];
  if (!Array.isArray(list)) throw malformed(`${place} is not a list`);
  const stray = list.findIndex((item) => !isFields(item));
  if (stray >= 0) throw malformed(`item ${stray + 1} of ${place} is not an object`);
  return list as Fields[];
}

/** The value of JSON carried inside a string, or undefined if it is not JSON. */
export const carriedJson = (text: string): unknown => ifPossible(() => parsePythonJson(text));

// Most reasons are empty and most edges carry no data.
const COMMON = new Map(['', '{}'].map((text) => [text, sha256(text)]));

/** Half a surrogate pair has no UTF-8 form: Node would hash U+FFFD in its place, and so pass an edited text. */
export const hashesTo = (text: unknown, hash: unknown): text is string =>
  typeof text === 'string' && text.isWellFormed() && ((text.length <= 2 && COMMON.get(text)) || sha256(text)) === hash;
