import { derived, type Investigation } from '../reasoning/investigation.js';
import type { Move } from '../reasoning/tables.js';

const folded = (text: string) => text.normalize('NFC').toLowerCase();

/** Each move's name, a newline and its prose. It is filled as it is needed, since the cache gives text out by pages. */
const texts = derived((): string[] => [], ['move', 'reword', 'rename']);

function textsUpTo(tree: Investigation, count: number): string[] {
  const known = texts(tree);
  for (let move = known.length; move < Math.min(count, tree.moves.length); move++)
    known.push(folded(`${tree.nameOf(move)}\n${tree.proseOf(move)}`));
  return known;
}

/** Reads a few milliseconds' worth of text ahead of a search, and says whether there is more. */
export const readAhead = (tree: Investigation): boolean =>
  textsUpTo(tree, texts(tree).length + 1000).length < tree.moves.length;

export const wordsOf = (query: string): string[] => folded(query).split(/\s+/).filter(Boolean);

/** 0 for the very name, 1 for its start, 2 for a part of it, 3 for the prose; -1 unless every word is there. */
export function matcher(tree: Investigation, words: string[]): (move: Move) => number {
  const [first, ...others] = words;
  if (first === undefined) return () => 0;
  const all = textsUpTo(tree, Infinity);
  return (move) => {
    const text = all[move]!;
    const at = text.indexOf(first);
    if (at < 0) return -1;
    for (const word of others) if (!text.includes(word)) return -1;
    if (at === 0) return text[first.length] === '\n' ? 0 : 1;
    return at < text.indexOf('\n') ? 2 : 3;
  };
}
