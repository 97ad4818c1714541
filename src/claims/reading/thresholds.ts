import { sizeOf } from './figures.js';
import { phrases, type Span } from './phrases.js';
import { Statement } from './statement.js';
import { partsOf } from './stems.js';
import { inBase, type Unit } from './units.js';

/** One side of the number line: "longer than 9 s". */
export interface Threshold {
  above: boolean;
  /** Whether the figure itself is on that side; unknown for a key such as `over_9s`. */
  inclusive: boolean | undefined;
  figure: number;
  unit: Unit | undefined;
}

const SIDES = [
  [true, true, phrases('>=|≥|ge|gte, at least, no|not less|fewer|lower than, reach|reaches|reached')],
  [false, true, phrases('<=|≤|le|lte|within, at most, up to, no|not more|higher|longer than')],
  [
    true,
    false,
    phrases(`
      >|gt|over|above|beyond|past|exceed|exceeds|exceeded|exceeding|surpass|surpasses|surpassed,
      more|longer|higher|greater|larger|bigger|slower|later than`),
  ],
  [false, false, phrases('<|lt|under|below|beneath, less|fewer|shorter|lower|smaller|faster|sooner than')],
] as const;

/** The threshold that the words before a figure make of it. */
export function thresholdAt(text: Statement, at: number): (Threshold & Span) | undefined {
  const figure = text.figureAt(at);
  if (!figure) return undefined;
  for (const length of [3, 2, 1]) {
    const side = SIDES.find(([, , table]) => table.lengthAt(text.tokens, at - length) === length);
    if (!side) continue;
    const [above, inclusive] = side;
    return { above, inclusive, figure: sizeOf(figure), unit: figure.unit, from: at - length, to: figure.to };
  }
  return undefined;
}

export function thresholdIn(text: Statement, { from, to }: Span): Threshold | undefined {
  for (let at = from; at < to; at++) {
    const threshold = thresholdAt(text, at);
    if (threshold) return threshold;
  }
  return undefined;
}

/** The threshold in a key or a measurement's name. */
export function thresholdNamed(name: string): Threshold | undefined {
  if (!/\d/.test(name)) return undefined;
  const text = new Statement(partsOf(name.replaceAll('>=', ' ge ').replaceAll('<=', ' le ')).join(' '));
  return thresholdIn(text, text.whole);
}

/** How far `a` lies above `b`; 0 when they are the same figure. Units count only where both have one. */
export function distance(a: Pick<Threshold, 'figure' | 'unit'>, b: Pick<Threshold, 'figure' | 'unit'>): number {
  if (a.unit && b.unit && a.unit.dimension !== b.unit.dimension) return NaN;
  const [x, y] = a.unit && b.unit ? [inBase(a.figure, a.unit), inBase(b.figure, b.unit)] : [a.figure, b.figure];
  return Math.abs(x - y) <= 1e-9 * Math.abs(x) ? 0 : x - y;
}

/** Whether both cut the line at the same place: "over 9" does as "at most 9" does, and not as "under 9". */
export function sameCut(a: Threshold, b: Threshold): boolean {
  if (distance(a, b) !== 0) return false;
  return (
    a.inclusive === undefined || b.inclusive === undefined || (a.above === b.above) === (a.inclusive === b.inclusive)
  );
}
