import { ALPHA, compareCounts, countInWords, testInWords } from '../arithmetic.js';
import { labelOf, type Test } from '../claim.js';
import { about, isOwn, type Case, type Rule } from '../evidence/case.js';
import { CORRECTED, P_VALUE } from '../evidence/keys.js';
import { hasPart, isChange, quantityInWords, type Quantity } from '../evidence/quantities.js';
import { phrases } from '../reading/phrases.js';
import { contentStems } from '../reading/stems.js';
import { CORRECTION, EFFECT, significanceAsserted, significanceDenied, UNCORRECTED } from '../vocabulary.js';

const isCorrected = ({ reading }: Quantity): boolean => reading.namesCorrection;

function smallestP(quantities: Quantity[]): Test | undefined {
  let least: Test | undefined;
  for (const each of quantities)
    if (each.p !== undefined && each.p < (least?.p ?? Infinity)) least = { p: each.p, of: labelOf(each) };
  return least;
}

function testOfPair(a: Quantity | undefined, b: Quantity | undefined): Test | undefined {
  if (!a?.count || !b?.count) return undefined;
  const { p, difference, lo, hi } = compareCounts(a.count, b.count);
  return {
    p,
    difference,
    lo,
    hi,
    of: `${labelOf(a)} (${countInWords(a.count)}) against ${labelOf(b)} (${countInWords(b.count)})`,
  };
}

/** The first two counts; but where attempts are compared, each count against its like in the other attempt. */
function testOfCounts({ bound, counts }: Case): Test | undefined {
  const twins = counts
    .filter(({ attempt }) => attempt === undefined)
    .flatMap(
      (own) =>
        testOfPair(
          own,
          counts.find((each) => each !== own && each.key === own.key),
        ) ?? [],
    );
  const [a, b] = bound.filter(({ count }) => count);
  return twins.sort((one, other) => one.p - other.p)[0] ?? testOfPair(a, b);
}

/** Another attempt's p-value tested something else, unless the writer points at it. */
function ownTests({ bound, byHand, sources, claim }: Case): Quantity[] {
  const meant = new Set([...byHand, ...[...sources.values()].flatMap(([first]) => first?.from ?? [])]);
  return bound.filter((each) => isOwn(claim, each) || meant.has(each));
}

export const testOf = (found: Case): Test | undefined =>
  smallestP(ownTests(found)) ??
  testOfCounts(found) ??
  smallestP(found.all.filter(({ attempt }) => attempt === undefined));

const EXCLUDES_ZERO = phrases('excludes|exclude|excluding|above|below zero|#');

/** An interval for a difference is a test too. */
function intervalExcludesZero({ bound, text }: Case): boolean {
  const apart = (ends: number[]) => ends.length === 2 && (ends[0] ?? 0) * (ends[1] ?? 0) > 0;
  if (bound.some((each) => isChange(each) && apart(each.ends))) return true;
  return (
    text.has(EXCLUDES_ZERO) &&
    apart(bound.filter((each) => hasPart(each, /^(ci|lo|hi|low|high|lower|upper)$/)).map(({ value }) => value))
  );
}

export const significanceShown: Rule = (found) => {
  const { text, bound } = found;
  const spans = significanceAsserted(text);
  if (!spans.length) return [];
  const corrected = text.has(CORRECTION) && !text.has(UNCORRECTED) ? smallestP(bound.filter(isCorrected)) : undefined;
  const test = corrected ?? testOf(found);
  if (!test) {
    return about(text, intervalExcludesZero(found) ? [] : spans, 'SIGNIFICANCE_WITHOUT_TEST', (said) => [
      `${said} claims a test, but there is no p-value and no pair of counts.`,
      'Record a p-value or both counts, or drop the word.',
    ]);
  }
  return about(text, test.p < ALPHA ? [] : spans, 'SIGNIFICANCE_NOT_SHOWN', (said) => [
    `${said} needs p below 0.05, but ${testInWords(test)}.`,
    'Say that it is not significant, or gather more.',
  ]);
};

export const significanceContradicted: Rule = (found) => {
  const { text, bound } = found;
  const spans = significanceDenied(text);
  if (!spans.length || text.asserted(EFFECT).length || significanceAsserted(text).length) return [];
  // With several tests printed, the denial may be of any of them.
  const printed = [...found.sources.values()].some(([first]) => first?.from[0]?.isP && first.from[0].value >= ALPHA);
  const test = text.has(CORRECTION) ? smallestP(bound.filter(isCorrected)) : testOf(found);
  if (!test || test.p >= ALPHA || printed) return [];
  return about(text, spans, 'SIGNIFICANCE_CONTRADICTED', (said) => [
    `Significance is denied at ${said}, but ${testInWords(test)}.`,
    'Report the test as it came out.',
  ]);
};

const SURVIVORS = /^(sig|significant|rejected|discoveries)$/;
const BOOKKEEPING = /^(q|qval|qvalue|min|max|smallest|best|after|val)$/;

function failsCorrection(quantity: Quantity): boolean {
  if (!isCorrected(quantity)) return false;
  if (hasPart(quantity, SURVIVORS)) return quantity.value === 0;
  return (quantity.isP || hasPart(quantity, /^q(val|value)?$/)) && quantity.value >= ALPHA;
}

export const uncorrectedEffect: Rule = ({ text, all, bound }) => {
  const failing = all.filter(failsCorrection);
  if (!failing.length || (text.has(CORRECTION) && bound.some(isCorrected))) return [];
  const bindsRawP = bound.some((each) => (each.p ?? 1) < ALPHA && !isCorrected(each));
  const failed = failing.find(({ parts }) => {
    const outcome = contentStems(
      parts.filter((part) => ![CORRECTED, P_VALUE, SURVIVORS, BOOKKEEPING].some((each) => each.test(part))),
    );
    return outcome.length ? outcome.every((root) => text.stemsIn().has(root)) : bindsRawP;
  });
  if (!failed) return [];
  const spans = [...text.asserted(EFFECT), ...significanceAsserted(text)];
  return about(
    text,
    spans.filter(({ from }) => !text.has(UNCORRECTED, text.around(from, 20))),
    'UNCORRECTED_EFFECT',
    (said) => [
      `${said} claims an effect that did not survive correction: ${quantityInWords(failed)}.`,
      'Call the test uncorrected, or give the corrected value.',
    ],
  );
};
