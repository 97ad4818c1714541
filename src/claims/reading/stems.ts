import { isFunctionWord } from './phrases.js';
import { remembered } from './remembered.js';

/** As keys shorten them. */
const IN_FULL = new Map(Object.entries({ acc: 'accuracy', err: 'error', mem: 'memory', ppl: 'perplexity' }));

/** A crude stem, at which plural, -ed, -ing and noun forms meet: `failures`, `failed` and `fails` give `fail`. */
export function stem(word: string): string {
  let root = (IN_FULL.get(word) ?? word)
    .slice(0, 40)
    .replace(/'s$|(?<=....)ness$/, '')
    .replace(/^succeed/, 'success');
  for (const ending of [/(?<![su])s$/, /(?:ing|ed|ly|ful|ure|ence|ation|ion|er)$/, /[eiy]+$|(?<=(.))\1$/]) {
    const shorter = root.replace(ending, '');
    if (shorter.length >= 3) root = shorter;
  }
  return root;
}

/** Makes a test for whether a stem is that of one of the words. */
export function stemsOf(words: string): (root: string) => boolean {
  let roots: Set<string> | undefined;
  return (root) => (roots ??= new Set(words.trim().split(/\s+/).map(stem))).has(root);
}

const isStopStem = stemsOf(`
  data model result claim rate time test trial case item run count num number total value mean avg per all any not
  never always every each none only also very more most some such into then which what when where will would could`);

/** The words of a key or a compound, in lower case: `valLoss`, `val/loss` and `val_loss` are alike. */
export const partsOf = (name: string): string[] =>
  name
    .replace(/([a-z])([A-Z][a-z])/g, '$1 $2')
    .toLowerCase()
    .split(/[\s_\-/:@()[\],=]+|\.(?!\d)/)
    .filter(Boolean);

const contentStem = remembered((word) => {
  const root = (word.length >= 3 ? !/^\d/.test(word) : /^\D\d/.test(word)) && !isFunctionWord(word) ? stem(word) : '';
  return isStopStem(root) ? '' : root;
});

/** The stems of the words that say what something is about. `f1` is one; `of`, `10` and `rate` are not. */
export function contentStems(words: string[]): string[] {
  const stems = [];
  for (const word of words) {
    const root = contentStem(word);
    if (root) stems.push(root);
  }
  return stems;
}
