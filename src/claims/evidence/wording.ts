// What the words around a figure allow it to be.
import type { Figure } from '../reading/figures.js';
import { phrases } from '../reading/phrases.js';
import type { Statement } from '../reading/statement.js';
import { thresholdAt } from '../reading/thresholds.js';
import { isPercent } from '../reading/units.js';
import { CHANGE } from '../vocabulary.js';
import { isNamed, MOST_BOUND } from './binding.js';
import type { Candidate } from './candidates.js';
import { COPULA } from './figure-subjects.js';
import { isChange, type Quantity } from './quantities.js';

const BOUND_LABEL = phrases(`
  upper|lower bound|limit, upper|lower bound|limit of|is|:|=|at|was, at most|least, no more|less than, up to`);
const OTHER_SIDE = phrases('error|errors|miss|misses|missed|wrong|fail|fails|failed|failure|incorrect|remaining|rest');
const APPROXIMATE = /^(about|roughly|~|≈)$/;

export function mayPrint(text: Statement, figure: Figure, { is, from, value }: Candidate): boolean {
  const clause = text.clause(figure.from);
  // The 20 of "1 in 20" is no percentage.
  const isInHundredths = is === 'value' && value > 1 && from.some((each) => Math.abs(each.value) <= 1);
  if (isInHundredths && !figure.percent && text.starts(RATIO, figure.from - 2)) return false;
  if (is === 'total') return !isMultiple(text, figure);
  if (is === 'seed') return text.word(figure.from - 1) !== 'by';
  if (is === 'complement') {
    const isOfOtherSide = text.starts(OTHER_SIDE, figure.from - 2) && COPULA.test(text.word(figure.from - 1));
    const isOfItself = () =>
      from.some((each) => isNamed(each, isOfOtherSide ? new Set(text.stemsAt(figure.from - 2)) : text.stemsIn(clause)));
    return text.has(OTHER_SIDE, clause) && !isOfItself();
  }
  if ((is !== 'bound' && is !== 'test') || figure.step < 1) return true;
  const before = figure.from - (APPROXIMATE.test(text.word(figure.from - 1)) ? 2 : 1);
  return figure.percent && (text.within(BOUND_LABEL, before) || (value === figure.value && value % 100 === 0));
}

export const CONVENTIONS = [95, 99, 90, 80, 0.05, 0.01];
export const STATISTICS = phrases(`
  interval|intervals|confidence|ci|cis|bound|bounds|power|alpha|α|level|significant|significantly|significance,
  insignificant|non-significant|fdr`);

export const isConvention = (text: Statement, { value, unit, percent }: Figure): boolean =>
  (percent || !unit) &&
  text.has(STATISTICS) &&
  (CONVENTIONS.includes(value) || (percent && value === 5 && text.has(LEVEL)));
const LEVEL = phrases('# % level|significance');

const P_WORD = phrases('p|p-value|p-values|q|padj, p value|values, p|p-value|value is|was|of');

/** `p < 0.001` stands when a p-value lies on that side of it. */
export function isPThreshold(text: Statement, ps: number[]): (figure: Figure) => boolean {
  const least = ps.reduce((a, b) => Math.min(a, b), Infinity);
  const most = ps.reduce((a, b) => Math.max(a, b), -Infinity);
  return ({ from, value }) => {
    const side = thresholdAt(text, from);
    if (!side || !text.within(P_WORD, side.from - 1) || value !== Number(value.toPrecision(1))) return false;
    return side.above ? most >= value : least <= value;
  };
}

/** The bound changes that are in percent. */
export const changesInPercent = (bound: Quantity[]): number[] =>
  bound
    .filter((each) => isChange(each) && (isPercent(each.unit) || (!each.unit && Math.abs(each.value) < 1)))
    .map(({ value, unit }) => Math.abs(value) * (unit ? 1 : 100));

/** A constant may not pose as the size of an effect, unless it understates one that is bound. */
export function isConstant(text: Statement, bound: Quantity[]): (figure: Figure) => boolean {
  const [a, b] = bound.filter((each) => !each.isP && !isChange(each));
  const relative = a && b && a.unit === b.unit ? (100 * Math.abs(a.value - b.value)) / Math.max(a.value, b.value) : 0;
  const largest = changesInPercent(bound).reduce((x, y) => Math.max(x, y), relative);
  return (figure) => !figure.percent || !isSizeOfEffect(text, figure) || largest >= figure.value;
}

export const isMultiple = (text: Statement, { from }: Figure): boolean => /x/i.test(text.tokens[from]?.suffix ?? '');

/** "10% faster", "cut by 10%", "2x slower". */
export function isSizeOfEffect(text: Statement, figure: Figure): boolean {
  const { from, to, percent } = figure;
  const isEffect = text.has(BY, text.around(from, 3, { from: 0, to: from })) || text.starts(CHANGE, to);
  return (percent || isMultiple(text, figure)) && isEffect && !text.starts(GOAL, to + 1);
}
const BY = phrases('by, speedup|speed-up|gain|reduction|improvement of');
export const GOAL = phrases('target|targets|goal|goals|promise|promised|objective|targeted');

const RATIO = phrases(`
  # in #, one|two|three|four|nine in three|four|five|six|eight|ten|twenty|#,
  one|two|three|four|seven|eight|nine out of three|four|five|ten`);

/** The figures of "1 in 5" and "nine out of ten", where that is near a bound rate. */
export const ratiosOfRates = (text: Statement, bound: Quantity[]): Figure[] =>
  text.find(RATIO).flatMap(({ from, to }) => {
    const [k, n] = [text.figureAt(from), text.figureAt(to - 1)];
    if (!k || !n || k.unit || n.unit || k.step !== 1 || k.value > 9) return [];
    const ratio = k.value / n.value;
    const isNear = ({ value, unit }: Quantity) =>
      !unit && [value, 1 - value].some((rate) => Math.abs(rate - ratio) <= Math.min(ratio, 1 - ratio) / 10);
    return bound.slice(0, MOST_BOUND).some(isNear) ? [k, n] : [];
  });
