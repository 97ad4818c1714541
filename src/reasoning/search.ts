import { tellingWords } from '../format/names.js';
import { slipsBetween } from './lookup.js';

/** The words around a question like "was this tried?", which say nothing of what is sought. */
const ASKING = new Set(
  'tried try trying already ever anyone anybody someone have has had been what why how'.split(' '),
);
const MOST_TERMS = 16;
const SHEET = 1024;

/** Texts in lower case, joined into sheets: scanning one long string is far quicker than scanning many short ones. */
class Corpus {
  readonly sheets: string[] = [];
  /** Where each text ends in its sheet. */
  readonly ends: Int32Array;

  constructor(count: number, textAt: (index: number) => string) {
    this.ends = new Int32Array(count);
    for (let first = 0; first < count; first += SHEET) {
      let texts = Array.from({ length: Math.min(SHEET, count - first) }, (_, index) => textAt(first + index));
      const joined = texts.join('\n');
      const sheet = joined.toLowerCase();
      // İ is longer in lower case.
      if (sheet.length !== joined.length) texts = texts.map((text) => text.toLowerCase());
      let end = 0;
      texts.forEach((text, index) => (this.ends[first + index] = end += text.length + 1));
      this.sheets.push(sheet);
    }
  }

  /** Raises each text's weight to how well it holds the word: best whole, and in the name. */
  weigh(word: string, weights: Float32Array): void {
    const { ends } = this;
    this.sheets.forEach((sheet, number) => {
      let [index, start] = [number * SHEET, 0];
      for (let at = sheet.indexOf(word); at >= 0; at = sheet.indexOf(word, at + word.length)) {
        while (ends[index]! <= at) start = ends[index++]!;
        const whole = isWordy(sheet.charCodeAt(at + word.length)) ? 0.8 : 1;
        const inside = word.length >= 4 ? 0.3 : 0;
        const weight = isWordy(sheet.charCodeAt(at - 1)) ? inside : whole * (at < sheet.indexOf('\n', start) ? 1.5 : 1);
        if (weight > weights[index]!) weights[index] = weight;
      }
    });
  }

  /** The words that the term may be a slip for. One piece of a mistyped word is always intact. */
  respell(term: string, slips: number): string[] {
    const size = Math.max(2, Math.floor((term.length - 1) / (slips + 1)));
    const middle = (term.length - size) >> 1;
    const pieces = [term.slice(0, size), term.slice(-size)];
    if (slips > 1) pieces.push(term.slice(middle, middle + size));
    if (term.length === 4) pieces.push(term[0]! + term[2]! + term[1]!);
    const clue = new RegExp(pieces.join('|'), 'g');
    const words = new Set<string>();
    for (const sheet of this.sheets) {
      while (clue.test(sheet)) {
        let [start, end] = [clue.lastIndex, clue.lastIndex];
        while (isLetter(sheet.charCodeAt(start - 1))) start--;
        while (isLetter(sheet.charCodeAt(end))) end++;
        if (Math.abs(end - start - term.length) <= slips + 3) words.add(sheet.slice(start, end));
        clue.lastIndex = end;
      }
    }
    const isNear = (word: string) => slipsBetween(term, word) <= slips;
    return [...words].filter((word) => isNear(word) || isNear(stemOf(word))).slice(0, 8);
  }

  lengthOf(index: number): number {
    return this.ends[index]! - (index % SHEET === 0 ? 0 : this.ends[index - 1]!);
  }
}

const stemOf = (word: string): string => /^(.{4,}?)(?:ing|ed|es|s)$/.exec(word)?.[1] ?? word;
const isWordy = (code: number) => (code >= 97 && code <= 122) || (code >= 48 && code <= 57);
const isLetter = (code: number) => isWordy(code) || (code > 0xbf && code < 0x2000);

function indicesAboveZero(values: Float32Array): number[] {
  const indices = [];
  for (let index = values.length - 1; index >= 0; index--) if (values[index]! > 0) indices.push(index);
  return indices;
}

/** The texts that hold the term or, if none does, a word one slip away; for a long term, two. */
function holding(corpus: Corpus, term: string, weights: Float32Array): number[] {
  const mostSlips = term.length < 4 || /\d/.test(term) ? 0 : term.length < 8 ? 1 : 2;
  weights.fill(0);
  for (let slips = 0; ; slips++) {
    for (const word of slips === 0 ? [stemOf(term)] : corpus.respell(term, slips)) corpus.weigh(word, weights);
    const found = indicesAboveZero(weights);
    if (found.length > 0 || slips === mostSlips) return found;
  }
}

/**
 * Which of `count` texts hold any of the query's words: the best `most` in order, the newer of two equals first, and how
 * many there are. Each text is a name, a newline and prose.
 */
export function search(query: string, count: number, textAt: (index: number) => string, most: number) {
  const words = tellingWords(query);
  const sought = words.filter((word) => !ASKING.has(word));
  const corpus = new Corpus(count, textAt);
  const [scores, weights] = [new Float32Array(count), new Float32Array(count)];
  for (const term of [...new Set(sought.length > 0 ? sought : words)].slice(0, MOST_TERMS)) {
    const found = holding(corpus, term, weights);
    const rarity = Math.log(1 + count / found.length) / Math.log(2 + count);
    // Holding one more of the words comes first, then holding rarer ones, then being short.
    for (const index of found) scores[index]! += 1 + weights[index]! * rarity + 10 / (100 + corpus.lengthOf(index));
  }
  const hits = indicesAboveZero(scores);
  const least = scores.toSorted()[count - Math.min(most, count)] ?? Infinity;
  const best = hits.filter((index) => scores[index]! >= least).sort((a, b) => scores[b]! - scores[a]!);
  return { total: hits.length, best: best.slice(0, most) };
}
