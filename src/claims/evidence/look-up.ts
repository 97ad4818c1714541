import type { Figure } from '../reading/figures.js';
import type { Numeral } from '../reading/numerals.js';
import { phrases } from '../reading/phrases.js';
import type { Statement } from '../reading/statement.js';
import { thresholdAt } from '../reading/thresholds.js';
import { isNamed } from './binding.js';
import type { Candidate } from './candidates.js';
import type { Pool } from './pool.js';
import type { Quantity } from './quantities.js';
import { mayPrint } from './wording.js';

const APPROXIMATOR = phrases('about|roughly|around|approximately|approx|nearly|almost|some|~|≈, close to');

/** "About 41,000" is printed to the thousand, if that is within a twentieth. */
function loosened({ value, step }: Figure): Numeral {
  let coarse = step;
  while (value > 0 && step === 1 && value % (coarse * 10) === 0) coarse *= 10;
  return { value, step: Math.max(step, Math.min(coarse, value / 10)) };
}

/** The candidates that a figure may be printing, given the words around it. */
export function lookUp(text: Statement, pool: Pool, figure: Figure): Candidate[] {
  const printed = text.within(APPROXIMATOR, figure.from - 1) ? loosened(figure) : figure;
  const found = pool.matching(figure, printed).filter((candidate) => mayPrint(text, figure, candidate));
  const side = found.length ? undefined : thresholdAt(text, figure.from);
  if (!side || text.word(side.from).startsWith('reach')) return found;
  // "Under 500 ms" is true of 410 ms. Far from the figure, some value or other would always be on the right side.
  const above = side.above === text.asserts(side.from);
  // A bare "under 40 words" says nothing of a recall of 0.31, or of a loss of 35.
  const noun = new Set(text.stemsAt(figure.to));
  const isOfSource = (value: number, source: Quantity) =>
    value === Math.abs(source.value) && (noun.size === 0 || isNamed(source, noun));
  const within = (factor: number) =>
    pool
      .inRange(figure, above ? figure.value : figure.value / factor, above ? figure.value * factor : figure.value)
      // "At most 18%" of a count is a claim about its bound, not about its rate.
      .filter(({ is, from }) => is === 'value' && !(side.inclusive && from[0]?.count))
      .filter(({ value, from: [source] }) => figure.unit || (source && isOfSource(value, source)));
  const words = text.stemsIn(text.clause(figure.from));
  return [...within(2).filter(({ from }) => from.some((each) => isNamed(each, words))), ...within(1.25)];
}
