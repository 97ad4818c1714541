import { tellingWords } from '../format/names.js';
import { slipsBetween } from './lookup.js';

export interface Hit {
  index: number;
  score: number;
}

/** The words around a question like "was this tried?", which say nothing of what is sought. */
const ASKING = new Set(
  'tried try trying already ever anyone anybody someone have has had been what why how'.split(' '),
);
const MOST_TERMS = 16;

const stemOf = (word: string): string => /^(.{4,}?)(?:ing|ed|es|s)$/.exec(word)?.[1] ?? word;

const isWordy = (code: number) => (code >= 97 && code <= 122) || (code >= 48 && code <= 57);

/** The words in the texts that the term may be a slip for. One piece of a mistyped word is always intact. */
function respellings(term: string, texts: string[]): string[] {
  if (term.length < 4 || /\d/.test(term)) return [];
  const slips = term.length >= 8 ? 2 : 1;
  const size = Math.max(2, Math.floor((term.length - 1) / (slips + 1)));
  const middle = (term.length - size) >> 1;
  const pieces = [term.slice(0, size), term.slice(-size), term.slice(middle, middle + size)];
  const clue = new RegExp([...pieces, ...(term.length === 4 ? [term[0]! + term[2]! + term[1]!] : [])].join('|'), 'g');
  const isLetter = (code: number) => isWordy(code) || (code > 0xbf && code < 0x2000);
  const words = new Set<string>();
  for (const text of texts) {
    for (let found = clue.exec(text); found; found = clue.exec(text)) {
      let [start, end] = [found.index, clue.lastIndex];
      while (isLetter(text.charCodeAt(start - 1))) start--;
      while (isLetter(text.charCodeAt(end))) end++;
      if (Math.abs(end - start - term.length) <= slips + 3) words.add(text.slice(start, end));
      clue.lastIndex = end;
    }
  }
  const near = (word: string) => slipsBetween(term, word) <= slips;
  return [...words].filter((word) => near(word) || near(stemOf(word))).slice(0, 8);
}

/** How well a text holds a word: best whole and in the name, which is the text's first line. */
function weightIn(text: string, word: string): number {
  const first = text.indexOf(word);
  let at = first;
  while (at > 0 && isWordy(text.charCodeAt(at - 1))) at = text.indexOf(word, at + 1);
  if (at < 0) return first >= 0 && word.length >= 4 ? 0.3 : 0;
  return (isWordy(text.charCodeAt(at + word.length)) ? 0.8 : 1) * (at < text.indexOf('\n') ? 1.5 : 1);
}

function weightsOf(words: string[], texts: string[], into: Float32Array): number {
  let holding = 0;
  for (let index = 0; index < texts.length; index++) {
    let weight = 0;
    for (let each = 0; each < words.length; each++) weight = Math.max(weight, weightIn(texts[index]!, words[each]!));
    into[index] = weight;
    if (weight > 0) holding++;
  }
  return holding;
}

/**
 * The texts that hold any of the query's words, best first, and the newer of two equals. Rare words count for more, and
 * a word that is nowhere is taken for a typing slip. Each text is a name, a newline and prose, in lower case.
 */
export function search(query: string, texts: string[]): Hit[] {
  const words = tellingWords(query);
  const sought = words.filter((word) => !ASKING.has(word));
  const terms = [...new Set(sought.length > 0 ? sought : words)].slice(0, MOST_TERMS);
  const scores = new Float32Array(texts.length);
  const weights = new Float32Array(texts.length);
  for (const term of terms) {
    const holding = weightsOf([stemOf(term)], texts, weights) || weightsOf(respellings(term, texts), texts, weights);
    // Holding one more of the words outweighs holding fewer of them better.
    const rarity = Math.log(1 + texts.length / holding) / Math.log(2 + texts.length);
    for (let index = 0; holding > 0 && index < texts.length; index++) {
      if (weights[index]! > 0)
        scores[index]! += 1 + weights[index]! * rarity - 0.1 * (1 - 100 / (100 + texts[index]!.length));
    }
  }
  const hits: Hit[] = [];
  for (let index = scores.length - 1; index >= 0; index--)
    if (scores[index]! > 0) hits.push({ index, score: scores[index]! });
  return hits.sort((a, b) => b.score - a.score);
}
