import { byText } from '../../format/text.js';
import type { Parts } from './graph.js';

/** A mapping's entries, whether it was read into a Map or into an object. */
export function entriesOf(value: unknown): [string, unknown][] | undefined {
  if (value instanceof Map) return [...value].map(([key, each]) => [String(key), each]);
  const plain = typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
  return plain ? Object.entries(value) : undefined;
}

/** Every name repeats the path above it, so without an end to that they could take the square of their source's size. */
export const LONGEST_PATH = 256;

/** Each value that is not itself a mapping, under its dotted path, in the order written. */
export function leavesOf(value: unknown, root = ''): [string, unknown][] {
  const leaves: [string, unknown][] = [];
  const pending: [string, unknown][] = [[root, value]];
  for (let next; (next = pending.pop());) {
    const [path] = next;
    const entries = path.length > LONGEST_PATH ? undefined : entriesOf(next[1]);
    if (!entries || (entries.length === 0 && path !== '')) leaves.push(next);
    for (const [key, each] of entries?.reverse() ?? []) pending.push([path ? `${path}.${key}` : key, each]);
  }
  return leaves;
}

/** One spelling for each value: `1.0` is `1`, and the order of keys does not count. */
export function spelled(value: unknown): string {
  if (typeof value === 'bigint' || typeof value === 'number') return String(value);
  return JSON.stringify(value ?? null, (_, each: unknown) => {
    if (typeof each === 'bigint') return Number.isSafeInteger(Number(each)) ? Number(each) : String(each);
    const entries = entriesOf(each);
    return entries ? Object.fromEntries(entries.sort(([a], [b]) => byText(a, b))) : each;
  });
}

export const settingsOf = (value: unknown, root = ''): Parts =>
  Object.fromEntries(leavesOf(value, root).map(([path, leaf]) => [path, spelled(leaf)]));
