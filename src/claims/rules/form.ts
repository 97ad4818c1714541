import { about, trialsOf, type Case, type Rule } from '../evidence/case.js';
import { quantityInWords } from '../evidence/quantities.js';
import { phrases, type Span } from '../reading/phrases.js';
import { HEDGE } from '../vocabulary.js';

const PLACEHOLDER = phrases('placeholder|tbd|tba|todo|fixme|n/a|pending, to be determined|decided|confirmed|written');
const LEFT_OPEN = phrases('tbd|todo|fixme|placeholder :, is|are|=|: tbd|todo');
const SLOT = phrases('{ * }, < * >');
const MARKUP = /^(eos|bos|pad|unk|mask|sep|cls|s|br|div|p|a|img|script|think)$/;
const RESULT_NAME = /^(?!top_p$|min_p$)\w+_(p|pval|pvalue|mean|diff|delta|std|sd|ci|lo|hi|median|avg)$/;
const GIVES_NUMBER = phrases('=|:|≈|is|was|of|at|<|> #, =|:|≈|is|was|of|at -|−|+|about|~ #');

const isGiven = ({ text }: Case, at: number): boolean => text.starts(GIVES_NUMBER, at + 1);

/** The keys, in lower case, whose values the statement prints. */
const keysStated = ({ sources }: Case): Set<string> =>
  new Set(
    [...sources.values()].flatMap((found) => found.flatMap(({ from }) => from.map(({ key }) => key.toLowerCase()))),
  );

function unfilledSlots(found: Case): Span[] {
  const { text, all, claim } = found;
  const keys = new Set(all.map(({ key }) => key.toLowerCase()));
  const stated = keysStated(found);
  // Where values bind by their names, naming one is how a writer points at it.
  const pointsAt = (word: string) => stated.has(word) || (!claim.measure && keys.has(word));
  const bracketed = text.find(SLOT).filter(({ from }) => {
    const [open, name, close] = text.tokens.slice(from, from + 3);
    const generic = open?.text === '<' && open.glued && text.tokens[from - 1]?.kind === 'word';
    return name?.kind === 'word' && name.glued && close?.glued && !generic && !MARKUP.test(name.text);
  });
  const bare = text.tokens.flatMap(({ kind, text: word, glued, start }, at): Span[] => {
    if (kind !== 'word' || isGiven(found, at)) return [];
    const before = text.word(at - 1);
    const variable = before === '$' && glued && text.source[start] === word[0] && text.word(at + 1) !== '$';
    const assigned = before === '=' && word.includes('_') && (!glued || keys.has(word));
    const unfilled = variable || assigned || (word.length < 80 && RESULT_NAME.test(word) && !pointsAt(word));
    return unfilled ? [{ from: variable ? at - 1 : at, to: at + 1 }] : [];
  });
  return [...bracketed, ...bare];
}

export const statementEmpty: Rule = (found) => {
  const { text } = found;
  const empty = (spans: Span[], why: string) =>
    about(text, spans, 'STATEMENT_EMPTY', (said) => [`${said} ${why}.`, 'Say what was found.']);
  let words = 0;
  text.tokens.forEach(({ kind, text: word }, at) => {
    if (text.within(PLACEHOLDER, at)) return;
    // A script without spaces holds several words in one run.
    if (kind === 'word' && /^[\u0e00-\u1dff\u3040-\ud7af]/.test(word)) words += word.length / 2;
    else if ((kind === 'word' && (word.length >= 3 || /\d/.test(word) || isGiven(found, at))) || word[0] === '`')
      words++;
  });
  if (words < (text.figures.length ? 1 : 2)) return empty([text.whole], 'says nothing yet');
  if (text.isQuestion(text.whole.to - 1))
    return empty([text.sentence(text.whole.to - 1)], 'asks, where a finding answers');
  // After a sentence that says something, "TODO:" is a note of what comes next.
  const open = text
    .find(LEFT_OPEN)
    .filter(({ from }) => from === 0 || text.word(from) !== 'todo' || text.sentence(from).from < from);
  return empty([...open, ...unfilledSlots(found)], 'was never filled in');
};

export const scopeMissing: Rule = ({ claim: { scope = '' } }) =>
  scope.trim().length >= 10
    ? []
    : [
        {
          code: 'SCOPE_MISSING',
          message: 'Nothing says where this holds.',
          fix: 'Give a scope of 10 characters or more: the data, the setting, the version.',
          words: [],
        },
      ];

export const evidenceMissing: Rule = ({ claim, bound }) =>
  bound.length || trialsOf(claim).some((values) => Object.keys(values).length)
    ? []
    : [
        {
          code: 'EVIDENCE_MISSING',
          message: 'No measured value stands behind this.',
          fix: 'Measure it first.',
          words: [],
        },
      ];

export const keyForNumber: Rule = (found) => {
  const { text, byHand } = found;
  const keys = new Map(
    byHand.filter(({ key }) => key.length >= 4 && /[_\d]/.test(key)).map((each) => [each.key.toLowerCase(), each]),
  );
  if (!keys.size) return [];
  const stated = keysStated(found);
  const spans = text.tokens.flatMap(({ text: word }, at) =>
    keys.has(word) && !stated.has(word) && !isGiven(found, at) ? { from: at, to: at + 1 } : [],
  );
  const first = keys.get(text.word(spans[0]?.from ?? -1));
  return about(text, spans, 'KEY_FOR_NUMBER', (said) => [
    `${said} stands where its number should: ${first && quantityInWords(first)}.`,
    'Write the number, or put the key in backticks.',
  ]);
};

export const conventionHedged: Rule = ({ text }) =>
  about(
    text,
    text.find(HEDGE).filter((span) => text.quote(span) !== 'May' || span.from === text.sentence(span.from).from),
    'CONVENTION_HEDGED',
    (said) => [`${said} hedges, but a convention is decided and not estimated.`, 'Drop the hedge, or make it a lead.'],
  );
