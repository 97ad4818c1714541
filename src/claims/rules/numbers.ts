import { compareCounts, significant } from '../arithmetic.js';
import { about, type Case, type Rule } from '../evidence/case.js';
import { numberInWords, quantityInWords, withUnit, type Quantity } from '../evidence/quantities.js';
import { changesInPercent, GOAL } from '../evidence/wording.js';
import { phrases } from '../reading/phrases.js';
import { CHANGE } from '../vocabulary.js';

function differenceInWords(a: Quantity, b: Quantity): string {
  if (a.count && b.count) {
    return `; they differ by ${significant(Math.abs(compareCounts(a.count, b.count).difference) * 100, 3)} points`;
  }
  if (a.isP || b.isP || a.unit !== b.unit || b.value === 0) return '';
  const relative = significant(Math.abs(a.value / b.value - 1) * 100, 3);
  return `; they differ by ${withUnit(Math.abs(a.value - b.value), a.unit)}, ${relative}% of the second`;
}

function recordedInWords({ bound, all, text }: Case): string {
  const shown = (bound.length ? bound : all).slice(0, 6);
  const [a, b] = shown;
  if (!a) return 'Nothing was measured';
  return `Measured: ${shown.map(quantityInWords).join(', ')}${b && text.has(CHANGE) ? differenceInWords(a, b) : ''}`;
}

export const unboundNumber: Rule = (found) =>
  about(
    found.text,
    found.text.amounts.filter((figure) => !found.sources.has(figure)),
    'UNBOUND_NUMBER',
    (said) => [
      `No value gives ${said}. ${recordedInWords(found)}.`,
      'Write what was measured; a number that describes the setting belongs in the scope.',
    ],
  );

const MET = phrases(`
  meet|meets|met|beat|beats|beaten|hit|hits|reach|reaches|reached|exceed|exceeds|exceeded|achieve|achieves|achieved,
  surpass|surpasses|surpassed|clears|cleared|satisfies|satisfied|delivers|delivered|fulfils|fulfills|fulfilled`);
const PLAN = phrases(`
  will|would|should|could|might|may|must|aim|aims|plan|plans|hope|hopes|expect|expects|intend|need|needs|if|once|until,
  short|missed|misses|below|under|against|vs|versus|toward|towards|compared, % of, to meet|beat|hit|reach|exceed|achieve`);

export const targetNotMet: Rule = ({ text, bound }) => {
  const changes = changesInPercent(bound);
  if (!changes.length) return [];
  const best = changes.reduce((a, b) => Math.max(a, b));
  const claimed = new Set(text.asserted(MET).map(({ from }) => text.clause(from)));
  const missed = text.amounts.filter(({ from, to, percent, value, step }) => {
    const clause = text.clause(from);
    const isGoal =
      text.has(GOAL, { from: to, to: Math.min(to + 3, clause.to) }) ||
      text.has(GOAL, { from: Math.max(from - 3, clause.from), to: from });
    return (
      percent &&
      isGoal &&
      claimed.has(clause) &&
      !text.has(PLAN, clause) &&
      best < value &&
      (step === 1 || best < value - step / 2)
    );
  });
  return about(text, missed, 'TARGET_NOT_MET', (said) => [
    `The target of ${said} is said to be met, but the largest measured change is ${numberInWords(best)}%.`,
    'Say how far it got.',
  ]);
};
