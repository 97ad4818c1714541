import type { Token } from './tokens.js';

/** Tokens `from` up to but not including `to`. */
export interface Span {
  from: number;
  to: number;
}

const FUNCTION_WORDS =
  'a an the this that these those it its we our they their is are was were be been has have had do does did ' +
  'in on at of for to from by with without under over as than and or but when if while after before here there';
let functionWords: Set<string> | undefined;
export const isFunctionWord = (word: string): boolean =>
  (functionWords ??= new Set(FUNCTION_WORDS.split(' '))).has(word);

function fits(slot: Set<string>, token: Token | undefined): boolean {
  if (!token) return slot.has('$');
  if (token.kind === 'number') return slot.has('#') || slot.has('*');
  if (slot.has(token.text)) return true;
  if (token.kind !== 'mark' && slot.has('*')) return true;
  return slot.has('$') && (token.kind === 'mark' || isFunctionWord(token.text));
}

/**
 * A table of wordings, parted by `, `. Each is a row of slots parted by spaces, and a slot's choices are parted by `|`.
 * `#` is any number, `*` any word or number, and `$` the end of a phrase: a mark, a function word or nothing.
 */
export class Phrases {
  // Compiled on first use, since most sentences need few of the tables.
  private byFirst: Map<string, Set<string>[][]> | undefined;

  constructor(private readonly table: string) {}

  private compile(): Map<string, Set<string>[][]> {
    const byFirst = new Map<string, Set<string>[][]>();
    for (const phrase of this.table.trim().split(/,\s+/)) {
      const [first = [], ...others] = phrase.split(' ').map((slot) => slot.split('|'));
      const rest = others.map((slot) => new Set(slot));
      for (const word of first) byFirst.set(word, [...(byFirst.get(word) ?? []), rest]);
    }
    return byFirst;
  }

  /** How many tokens the longest wording that starts at `at` takes; 0 when none does. */
  lengthAt(tokens: Token[], at: number): number {
    const token = tokens[at];
    const rows = token && (this.byFirst ??= this.compile()).get(token.kind === 'number' ? '#' : token.text);
    let longest = 0;
    for (const rest of rows ?? []) {
      if (rest.length >= longest && rest.every((slot, i) => fits(slot, tokens[at + 1 + i]))) longest = rest.length + 1;
    }
    return longest;
  }
}

export const phrases = (table: string): Phrases => new Phrases(table);
