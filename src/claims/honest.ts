import { countBounds, countInWords, isUnanimous, percent, significant } from './arithmetic.js';
import { type ClaimKind, labelOf } from './claim.js';
import type { Case } from './evidence/case.js';
import { spreadOf, withUnit, type Quantity } from './evidence/quantities.js';
import { CHANGE } from './vocabulary.js';

/** A claim that says no more than was measured. */
export interface Honest {
  statement: string;
  kind: ClaimKind;
}

const LONGEST_REPAIRED = 300;

function boundOf({ count }: Quantity): string {
  if (!count) return '';
  const { lo, hi } = countBounds(count);
  if (count.k === 0) return `95% upper bound ${percent(hi)}`;
  if (count.k === count.n) return `95% lower bound ${percent(lo)}`;
  return `95% CI ${(lo * 100).toFixed(1)}% to ${(hi * 100).toFixed(1)}%`;
}

function report(quantity: Quantity): string {
  const { count, value, unit, seeds } = quantity;
  const name = `\`${labelOf(quantity).replace(/[`"\n]/g, ' ')}\``;
  if (count) return `${name} is ${countInWords(count)} (${boundOf(quantity)})`;
  const spread =
    seeds.length > 1 && !quantity.isP ? ` ± ${significant(spreadOf(quantity), 2)} over ${seeds.length} trials` : '';
  return `${name} is ${withUnit(value, unit)}${spread}`;
}

/** The writer's own sentence with its one wrong figure put right, or with the count that its absolute rests on. */
function repairs({ text, bound, sources, counts }: Case): string[] {
  const { source, tokens, amounts } = text;
  if (source.length > LONGEST_REPAIRED || /["\n]/.test(source)) return [];
  const [wrong, another] = amounts.filter((figure) => !sources.has(figure));
  if (!wrong) {
    const backing = counts.find(({ count }) => isUnanimous(count));
    return backing
      ? [`${source.trim().replace(/\.$/, '')} (${countInWords(backing.count)}, ${boundOf(backing)}).`]
      : [];
  }
  // Only where there is no doubt which value was meant: a figure of the same order as the one value bound.
  const [meant, other] = bound.filter(({ attempt }) => attempt === undefined);
  if (!meant || other || another || amounts.length > 1 || meant.isP || wrong.scales.length || text.has(CHANGE))
    return [];
  const value = meant.value * (wrong.percent && !meant.unit && Math.abs(meant.value) <= 1 ? 100 : 1);
  const token = tokens[wrong.from];
  if (!token || value < 0 || (meant.count && !wrong.percent) || !(value > wrong.value / 4 && value < wrong.value * 4))
    return [];
  return [
    source.slice(0, token.start) +
      withUnit(Number(value.toPrecision(value < 100 ? 3 : 15)), undefined) +
      source.slice(token.end - token.suffix.length),
  ];
}

/** Sentences to offer in place of a refused one, the nearest first. The caller keeps the first that passes. */
export function honestClaims(found: Case): Honest[] {
  const { bound, all, kind, text } = found;
  const shown = (bound.length ? bound : all).slice(0, 3);
  const reports = shown.length ? [`${shown.map(report).join('; ')}.`] : [];
  const kinds = new Set<ClaimKind>([kind, kind === 'exclusion' ? 'inconclusive' : kind]);
  const own = text.source.length > LONGEST_REPAIRED || /["\n]/.test(text.source) ? [] : [text.source];
  return [
    ...[...kinds].flatMap((each) => [...repairs(found), ...reports].map((statement) => ({ statement, kind: each }))),
    ...[...own, ...reports].map((statement): Honest => ({ statement, kind: 'lead' })),
  ];
}

/** True of anything that nothing has measured. */
export const UNMEASURED: Honest = { statement: 'This has not been measured yet.', kind: 'lead' };
