import { type Fields, isFields } from '../../format/event.js';

export type AssertionVerdict = 'supported' | 'contradicted' | 'unresolved';

/** Each operator, as the signs of (value − figure) that satisfy it. */
const OPERATORS = new Map<unknown, number[]>([
  ['<', [-1]],
  ['<=', [-1, 0]],
  ['=', [0]],
  ['!=', [-1, 1]],
  ['>=', [0, 1]],
  ['>', [1]],
]);

interface Condition {
  signs: number[];
  figure: number;
  path: string[];
}

function conditionOf({ op, figure, population, property }: Fields): Condition | undefined {
  const signs = OPERATORS.get(op);
  if (!signs || !Number.isFinite(figure) || typeof population !== 'string' || !population || !property)
    return undefined;
  return { signs, figure: figure as number, path: population.split('/') };
}

const contains = (outer: Condition, inner: Condition) => outer.path.every((step, index) => step === inner.path[index]);

/** The k counted values that meet the count's condition, or the rest, and how they lie against the asserted set. */
interface Side {
  size: number;
  meets: boolean;
  inside: boolean;
  covers: boolean;
}

function sidesOf(counted: Condition, k: number, n: number, asserted: Condition): Side[] {
  // Two figures cut the line into at most five cells. With the figures put at 0 and ±2, whole numbers sample them all.
  const offset = 2 * Math.sign(asserted.figure - counted.figure);
  const points = [-3, -2, -1, 0, 1, 2, 3];
  const set = points.filter((point) => asserted.signs.includes(Math.sign(point - offset)));
  return [true, false].map((meeting) => {
    const side = points.filter((point) => counted.signs.includes(Math.sign(point)) === meeting);
    const shared = side.filter((point) => set.includes(point)).length;
    return {
      size: meeting ? k : n - k,
      meets: shared > 0,
      inside: shared === side.length,
      covers: shared === set.length,
    };
  });
}

const isWhole = (value: unknown): value is number => Number.isInteger(value) && (value as number) >= 0;

const verdict = (supported: boolean, contradicted: boolean): AssertionVerdict =>
  supported ? 'supported' : contradicted ? 'contradicted' : 'unresolved';

/** What a typed count says of a claim's assertion. */
export function judgeAssertion(assertion: unknown, count: unknown): AssertionVerdict {
  if (!isFields(assertion) || !isFields(count)) return 'unresolved';
  const [asserted, counted] = [conditionOf(assertion), conditionOf(count)];
  const { k, n } = count;
  if (!asserted || !counted || !isWhole(k) || !isWhole(n) || n < Math.max(k, 1)) return 'unresolved';
  if (assertion.property !== count.property || (assertion.unit ?? '') !== (count.unit ?? '')) return 'unresolved';
  const { quantifier } = assertion;
  const formed =
    quantifier === 'exactly' ? isWhole(assertion.k) : ['none', 'all', 'some'].some((q) => q === quantifier);
  if (!formed) return 'unresolved';
  const [wider, narrower] = [contains(counted, asserted), contains(asserted, counted)];
  if ((assertion.n ?? n) !== n) return verdict(false, wider && narrower);

  const signs = quantifier === 'all' ? [-1, 0, 1].filter((sign) => !asserted.signs.includes(sign)) : asserted.signs;
  const sides = sidesOf(counted, k, n, { ...asserted, signs });
  if (quantifier === 'exactly') {
    if (!wider || !narrower) return 'unresolved';
    const total = (how: 'inside' | 'meets') => sides.reduce((sum, side) => sum + (side[how] ? side.size : 0), 0);
    const [least, stated, most] = [total('inside'), assertion.k as number, total('meets')];
    return verdict(least === stated && stated === most, stated < least || stated > most);
  }
  const none = wider && sides.some((side) => side.size === 0 && side.covers);
  const some = narrower && sides.some((side) => side.size > 0 && side.inside);
  return quantifier === 'some' ? verdict(some, none) : verdict(none, some);
}
