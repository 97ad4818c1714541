import { nameAt } from '../evidence/binding.js';
import { about, type Case, type Rule } from '../evidence/case.js';
import { isChange, quantityInWords, type Quantity } from '../evidence/quantities.js';
import type { Figure } from '../reading/figures.js';
import { phrases, type Phrases, type Span } from '../reading/phrases.js';
import { stemsOf } from '../reading/stems.js';
import { inBase } from '../reading/units.js';
import { COMPARATIVE, significanceAsserted } from '../vocabulary.js';

const NO_COMPARISON = phrases(`
  to improve|beat|exceed|surpass|outperform, room for improvement, need|needs|needed improvement|improving, better understand|understood|understanding,
  higher|lower is better|worse, more|fewer|less than half|once|twice|a|one, more often than not, faster r-cnn,
  higher|lower|more|fewer|less * than expected|planned|needed|allowed,
  rate|limit|quota|deadline|timeout|budget exceeded, exceed|exceeds|exceeded the|its|a limit|quota|deadline|timeout|budget`);
const AGAINST_FIGURE = /^(than|exceed|surpass|beat)/;

export const comparativeWithoutComparison: Rule = ({ text, bound }) => {
  const sides = bound.filter(({ isP }) => !isP);
  if (sides.length >= 2 || sides.some((each) => isChange(each) || each.ends.length || each.p !== undefined)) return [];
  // A p-value is no side, but "significantly better" rests on a test of both, which its own rule examines.
  if (sides.length < bound.length && sides.length > 0 && significanceAsserted(text).length) return [];
  // In "no job exceeds 9 s" the figure is the other side.
  const hasOtherSide = ({ to }: Span) =>
    sides.length > 0 &&
    (AGAINST_FIGURE.test(text.word(to - 1)) || text.word(to) === 'than') &&
    [to, to + 1].some((at) => text.figureAt(at));
  const spans = text.asserted(COMPARATIVE, NO_COMPARISON).filter((span) => !hasOtherSide(span));
  return about(text, spans, 'COMPARATIVE_WITHOUT_COMPARISON', (said) => [
    `${said} compares, but ${sides[0] ? `only one side was measured: ${quantityInWords(sides[0])}` : 'neither side is bound'}.`,
    'Measure both sides, and name the other attempt or give its figure.',
  ]);
};

/** Which way the first side is said to lie, by size or by merit. */
const ORDERS: [table: Phrases, sign: number, by: 'size' | 'merit' | 'speed'][] = [
  [phrases('higher|greater|larger|bigger|longer|more than, exceeds|exceeded|exceed, is|was above'), 1, 'size'],
  [phrases('lower|smaller|shorter|less|fewer than, is|was below'), -1, 'size'],
  [
    phrases(
      'beat|beats|outperform|outperforms|outperformed|surpasses|surpassed, better than, superior to, improves|improved over|on|upon',
    ),
    1,
    'merit',
  ],
  [phrases('underperform|underperforms|underperformed, worse than, inferior to'), -1, 'merit'],
  [phrases('faster than'), 1, 'speed'],
  [phrases('slower than'), -1, 'speed'],
];
const TURN_ROUND = 'Turn the comparison round.';
const BRACKETED = phrases('( # ), ( # %|ms|s )');
const isGood = stemsOf(
  'accuracy acc recall precision score throughput f1 auc bleu rouge reward correct pass success qps',
);
const isBad = stemsOf('error err loss cost latency perplexity ppl wer mse rmse mae fail crash');

/** 1 when more is better, -1 when less is, and 0 when the key does not say. */
function meritOf({ stems, unit }: Quantity, by: 'merit' | 'speed'): number {
  if (by === 'speed') return unit?.dimension === 'time' ? -1 : 0;
  return Number(stems.some(isGood)) - Number(stems.some(isBad));
}

/** The quantity whose own value a figure is. */
const valueAt = ({ sources }: Case, figure: Figure | undefined): Quantity | undefined =>
  figure && sources.get(figure)?.find(({ is, from }) => is === 'value' && !from[0]?.isP)?.from[0];

/** The two sides of a comparison: the nearest figures in its clause, or one value of two attempts. */
function sidesOf(found: Case, { from, to }: Span): [Quantity | undefined, Quantity | undefined] {
  const { text, bound } = found;
  const near = text.around(from, 16, text.clause(from));
  const figures = text.tokens.slice(near.from, near.to).flatMap((_, i) => text.amountAt(near.from + i) ?? []);
  // Also "ours (68%) beats theirs (73%)".
  const bracketed = (at: number) => (text.starts(BRACKETED, at) ? text.figureAt(at + 1) : undefined);
  const left = figures.findLast((each) => each.to <= from) ?? bracketed(near.from - 3) ?? bracketed(near.from - 4);
  const right = figures.find((each) => each.from >= to) ?? bracketed(near.to - 1);
  // In "5 points higher than" the figure is the gap.
  if (left && right)
    return [
      left.to === from && !/s$|d$/.test(text.word(from)) ? undefined : valueAt(found, left),
      valueAt(found, right),
    ];
  const [a, b, third] = bound;
  const named = [0, 1, 2].some((i) => b?.attempt?.toLowerCase() === nameAt(text, to + i));
  return named && !third && a?.attempt === undefined && a?.key === b?.key ? [a, b] : [undefined, undefined];
}

const sidesReversed: Rule = (found) =>
  ORDERS.flatMap(([table, sign, by]) =>
    found.text.asserted(table).flatMap((span) => {
      const [a, b] = sidesOf(found, span);
      if (!a || !b || a.unit?.dimension !== b.unit?.dimension) return [];
      const way = by === 'size' ? 1 : meritOf(a, by) === meritOf(b, by) ? meritOf(a, by) : 0;
      // 0.9 and 85 may be a fraction and a percentage.
      const unlike = !a.unit && a.key !== b.key && Math.min(a.value, b.value) <= 1 && Math.max(a.value, b.value) > 10;
      if (unlike || (inBase(a.value, a.unit) - inBase(b.value, b.unit)) * sign * way >= 0) return [];
      return about(found.text, [span], 'COMPARISON_REVERSED', (said) => [
        `${said} runs the wrong way: ${quantityInWords(a)}, and ${quantityInWords(b)}.`,
        TURN_ROUND,
      ]);
    }),
  );

const TRENDS: [table: Phrases, sign: number, by: 'size' | 'merit'][] = [
  [phrases('rises|rose|grows|grew|increases|increased|climbs|climbed|up from #'), 1, 'size'],
  [phrases('falls|fell|drops|dropped|decreases|decreased|shrinks|shrank|down from #'), -1, 'size'],
  [phrases('improves|improved from #'), 1, 'merit'],
  [phrases('worsens|worsened from #'), -1, 'merit'],
];

/** "The loss drops from 1.9 to 2.1." */
const trendReversed: Rule = (found) =>
  TRENDS.flatMap(([table, sign, by]) =>
    found.text.asserted(table).flatMap((span) => {
      const { text } = found;
      const first = text.amountAt(span.to - 1);
      const last = first && text.word(first.to) === 'to' ? text.amountAt(first.to + 1) : undefined;
      const [a, b] = [valueAt(found, first), valueAt(found, last)];
      // Only one value of two attempts, and only if it is what is said to move.
      if (!a || !b || a.key !== b.key || first!.unit !== last!.unit || a.value < 0 || b.value < 0) return [];
      const isSubject = b.stems.some((root) => text.stemsAt(span.from - 1).includes(root));
      const way = !isSubject ? 0 : by === 'size' ? 1 : meritOf(b, by);
      if ((b.value - a.value) * sign * way >= 0) return [];
      return about(text, [{ from: span.from, to: last!.to }], 'COMPARISON_REVERSED', (said) => [
        `${said} runs the wrong way.`,
        TURN_ROUND,
      ]);
    }),
  );

export const comparisonReversed: Rule = (found) => [...sidesReversed(found), ...trendReversed(found)];
