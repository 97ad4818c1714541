// Counts that a statement spells out: "37 of 50", "all 48", "all but two".
import type { Problem } from '../claim.js';
import { isNamed } from '../evidence/binding.js';
import { about, reportedIn, type Case, type Counted, type Rule } from '../evidence/case.js';
import { quantityInWords } from '../evidence/quantities.js';
import { sizeOf, type Figure } from '../reading/figures.js';
import { phrases, type Span } from '../reading/phrases.js';
import type { Statement } from '../reading/statement.js';
import { thresholdAt } from '../reading/thresholds.js';

export const EXCEPTION = phrases(`
  except|excepting|barring|exceptions, one|single|an|the|#|lone|sole exception, apart|aside from, other than, save|but for`);

export const contradiction = (text: Statement, span: Span, counted: Counted): Problem[] =>
  about(text, [span], 'COUNT_CONTRADICTS', (said) => [
    `${said} is not what was counted: ${quantityInWords(counted)}.`,
    'Give the count as it is.',
  ]);

const WHOLE_SET = phrases(`
  all|every|none|each, all|none|each of, all|none|each of the|these|those|our|its|their, all the|these|those,
  every|each one of, every|each one of the|these|those`);

/** The 9 of "all 9 shards", "none of these 9" and "the 9 shards all". */
export function sizeOfSet(text: Statement, at: number): Figure | undefined {
  const length = WHOLE_SET.lengthAt(text.tokens, at);
  const trails = text.word(at) === 'all' && text.word(at - 1).endsWith('s') && text.clause(at).from <= at - 2;
  const figure = length ? (text.figureAt(at + length) ?? (trails ? text.figureAt(at - 2) : undefined)) : undefined;
  return figure && !figure.unit && figure.step >= 1 && figure.value > 1 ? figure : undefined;
}

export const fits = ({ count, seedCounts }: Counted, k: number, n?: number): boolean =>
  [count, ...seedCounts].some((each) => each.n === (n ?? each.n) && (each.k === k || each.n - each.k === k));

/** The one count over `n` that a clause can be speaking of. A count that only another clause names is not it. */
function countOver({ text, counts }: Case, at: number, n: number): Counted | undefined {
  const [first, ...others] = counts.filter(({ count, seedCounts }) =>
    [count, ...seedCounts].some((each) => each.n === n),
  );
  if (!first || first.count.k === first.count.n || others.some(({ count }) => count.k !== first.count.k))
    return undefined;
  const elsewhere = !isNamed(first, text.stemsIn(text.clause(at))) && isNamed(first, text.stemsIn());
  return elsewhere && text.stemsIn(text.clause(at)).size > 1 ? undefined : first;
}

const MEMBER = phrases('is|was|as|being one of, first|last|top|bottom|best|worst #');
const RANGING = phrases('across|over|of|among all');
const SETTING = phrases('on|in|for|with|using|after|ran|tested|evaluated|scored all|each');

const statedCounts: Rule = (found) => {
  const { text, sources } = found;
  return text.statedCounts.flatMap((span) => {
    const { k, n, from } = span;
    const counted = countOver(found, from, sizeOf(n));
    if (!counted || fits(counted, sizeOf(k), sizeOf(n)) || !text.asserts(from) || text.within(MEMBER, from)) return [];
    const isOtherNumber = sources
      .get(k)
      ?.some(({ is, from: [source] }) => source !== counted && (is === 'value' || is === 'tally'));
    return isOtherNumber || thresholdAt(text, from) ? [] : contradiction(text, span, counted);
  });
};

const wholeSets: Rule = (found) => {
  const { text } = found;
  const starts = text.asserted(WHOLE_SET).filter(({ from }) => sizeOfSet(text, from));
  if (!starts.length) return [];
  // "On all 500 questions accuracy is 83.6%" gives the rate, and claims nothing of all.
  const reported = reportedIn(found);
  return starts.flatMap(({ from }) => {
    const n = sizeOfSet(text, from);
    // In "37 of 50 runs all passed" the set is the 37.
    const counted =
      n && (n.from > from || text.word(n.from - 1) !== 'of') ? countOver(found, from, sizeOf(n)) : undefined;
    if (!n || !counted || fits(counted, 0, sizeOf(n)) || text.within(RANGING, from)) return [];
    const excused = text.has(EXCEPTION, text.sentence(from)) || (text.within(SETTING, from) && reported.has(counted));
    return excused ? [] : contradiction(text, { from: Math.min(from, n.from), to: Math.max(from + 1, n.to) }, counted);
  });
};

const ALL_BUT = phrases('all but|except');

const allBut: Rule = ({ text, counts }) =>
  text.asserted(ALL_BUT).flatMap(({ from, to }) => {
    const exceptions = text.figureAt(to);
    if (!exceptions || exceptions.unit) return [];
    const span = { from, to: exceptions.to };
    if (counts[0])
      return counts.some((each) => fits(each, sizeOf(exceptions))) ? [] : contradiction(text, span, counts[0]);
    return about(text, [span], 'ABSOLUTE_WITHOUT_COUNT', (said) => [
      `${said} counts the exceptions, but no count is bound.`,
      'Record it as k of n.',
    ]);
  });

export const spelledCounts: Rule = (found) => [statedCounts, wholeSets, allBut].flatMap((rule) => rule(found));
