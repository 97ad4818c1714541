import type { Claim } from '../claim.js';
import type { Prose } from '../reading/prose.js';
import type { Statement } from '../reading/statement.js';
import { COMPARATIVE, significanceAsserted } from '../vocabulary.js';
import type { Quantity } from './quantities.js';

/** Pairs grow with the square of what is bound, and so do coincidences. Only so many enter pairs and word rules. */
export const MOST_BOUND = 40;

/** Whether the words name what was measured. One word is enough for a count; a value needs half of its key's. */
export function isNamed({ stems, count }: Quantity, words: Set<string>): boolean {
  let shared = 0;
  for (const root of stems) if (words.has(root)) shared++;
  return shared > 0 && (count !== undefined || shared * 2 >= stems.length);
}

/** The attempt that a token names, bare, as `[[name]]` or in backticks. */
export const nameAt = (text: Prose, at: number): string =>
  text.word(at).replace(/^(?:\[\[|`)(.*?)(?:\]\]|`)$|'s$/, '$1');

export function attemptsNamed(text: Statement, { others = [] }: Claim): Set<string> {
  if (!others.length) return new Set();
  const words = new Set(text.tokens.map((_, at) => nameAt(text, at)));
  return new Set(others.filter(({ name, named }) => named || words.has(name.toLowerCase())).map(({ name }) => name));
}

/** What a statement rests on when nothing was bound by hand: the values it names, and what it compares them with. */
export function bindByWords(text: Statement, all: Quantity[], named: Set<string>): Quantity[] {
  const words = text.stemsIn();
  const keys = new Set(text.tokens.map((_, at) => nameAt(text, at)));
  const own = all.filter(({ attempt }) => attempt === undefined);
  const spoken = (quantity: Quantity) => isNamed(quantity, words) || keys.has(quantity.key.toLowerCase());
  const bound = own.filter(spoken);
  // With no p-value of its own, "significant" can only be a test of its counts against another attempt's.
  const testsCounts =
    significanceAsserted(text).length > 0 && own.some(({ count }) => count) && own.every(({ p }) => p === undefined);
  const compares = text.has(COMPARATIVE) || testsCounts;
  const others = all.filter(({ attempt }) => attempt !== undefined && (named.size ? named.has(attempt) : compares));
  // "Better than baseline" names no value, and rests on those that both attempts have.
  const theirKeys = new Set(others.map(({ key }) => key));
  const ours = bound.length || !compares ? bound : own.filter(({ key }) => theirKeys.has(key));
  const ourKeys = new Set(ours.map(({ key }) => key));
  return [...ours, ...others.filter((each) => ourKeys.has(each.key) || (named.size > 0 && spoken(each)))];
}
