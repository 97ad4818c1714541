// Counts that a statement only suggests: "most", "half", "hundreds", a bare plural, a superlative.
import { isUnanimous } from '../arithmetic.js';
import { wholeScope } from '../claim.js';
import { scopeNumbers } from '../evidence/accounting.js';
import { isNamed } from '../evidence/binding.js';
import { about, type Case, type Counted, type Rule } from '../evidence/case.js';
import { countedThing, isOutcome, isSuccess } from '../evidence/kinds.js';
import { numberInWords, thresholdOf } from '../evidence/quantities.js';
import { sizeOf, type Figure } from '../reading/figures.js';
import { phrases, type Phrases, type Span } from '../reading/phrases.js';
import type { Statement } from '../reading/statement.js';
import { stem } from '../reading/stems.js';
import { distance, thresholdAt } from '../reading/thresholds.js';
import { unitNamed } from '../reading/units.js';
import { HEDGE } from '../vocabulary.js';
import { contradiction, EXCEPTION } from './counts.js';

const NEGATION = phrases("not|no|never|without|don't|doesn't|didn't|aren't|weren't|cannot|can't, fail|fails|failed to");
const OTHER_SIDE = phrases('fail|fails|failed|miss|missed|misses|wrong|incorrect|invalid|lost|dropped|rejected');

/** Whether a clause says of the counted things what the count's k says of them, and not the opposite. */
function speaksOf({ text }: Case, { from, to }: Span, counted: Counted): boolean {
  const clause = text.clause(from);
  const words = text.stemsIn(clause);
  if (!counted.stems.length || !counted.stems.every((root) => words.has(root)) || text.has(NEGATION, clause))
    return false;
  const noun = text.stemsAt([to, to + 1, to + 2].find((at) => text.stemsAt(at).length) ?? to);
  if (counted.stems.some((root) => !noun.includes(root)))
    return counted.stems.some(isOutcome) || !text.has(OTHER_SIDE, clause);
  // The key is only the noun: "most requests succeed" is about `requests`; "most crashes are in the parser" is not.
  return (
    !noun.some(isOutcome) &&
    [1, 2, 3].some((i) => text.stemsAt(to + i).some(isSuccess)) &&
    !text.has(OTHER_SIDE, clause)
  );
}

const SHARES: [table: Phrases, isWrong: (rate: number) => boolean][] = [
  [phrases('most|majority|mostly|usually, nearly|almost|virtually all|every|always, the bulk'), (rate) => rate <= 0.5],
  [phrases('half'), (rate) => Math.round(rate * 100) !== 50],
  [phrases('only|just a few|handful, very few, a minority'), (rate) => rate > 0.5],
];
const NO_SHARE = phrases(`
  at|the|its|their most, most likely|often|recent|common|important|significant, majority vote|voting|class|baseline,
  than|over|under|least|most|to|in|by|first|second|last|other|a|one|each|around|just half,
  half precision|as|a|an, half the time|size|memory|cost|latency|price`);

const shares: Rule = (found) => {
  const { text, counts } = found;
  return SHARES.flatMap(([table, isWrong], row) =>
    text.asserted(table, NO_SHARE).flatMap((span) => {
      const spoken = counts.filter((each) => speaksOf(found, span, each));
      // Exactly half is no majority of either side.
      const even = row === 0 && counts.every(({ value }) => value === 0.5) && !text.stemsAt(span.to).some(isOutcome);
      const [wrong] = even ? counts : spoken.every(({ value }) => isWrong(value)) ? spoken : [];
      return wrong ? contradiction(text, span, wrong) : [];
    }),
  );
};

const QUALIFIED = phrases(`
  some|most|many|few|several|half|majority|minority|all|every|none|any|often|usually|sometimes|mostly|rarely|can,
  generally|typically|occasionally|largely|partly|nearly|almost|only|but|when|if|unless|that|which|more|less|fewer|than`);

/** "Requests succeed" and "each request succeeds" say that all do. */
const barePlurals: Rule = ({ text, counts }) => {
  const subject = /^(the|each)$/.test(text.word(0)) ? 1 : 0;
  const noun = text.word(subject);
  if (text.figures.length || !(text.word(0) === 'each' || noun.endsWith('s')) || !text.asserts(subject)) return [];
  const verb = text.stemsAt(/^(are|were|is|was)$/.test(text.word(subject + 1)) ? subject + 2 : subject + 1);
  const said = counts.filter(
    (each) =>
      countedThing(each)?.noun === stem(noun) &&
      verb.some((root) => each.stems.includes(root) || (each.stems.length === 1 && isSuccess(root))),
  );
  if (!said[0] || said.some(({ count }) => isUnanimous(count))) return [];
  if ([QUALIFIED, HEDGE, EXCEPTION, NEGATION].some((table) => text.has(table))) return [];
  return contradiction(text, { from: 0, to: subject + 2 }, said[0]);
};

const LEAST_FOR = new Map(Object.entries({ dozens: 24, hundreds: 200, thousands: 2000, countless: 1000 }));
const MULTITUDE = phrases([...LEAST_FOR.keys()].join('|'));

const multitudes: Rule = ({ text, bound, claim }) => {
  const spans = text.asserted(MULTITUDE).filter(({ to }) => !unitNamed(text.word(to + 1)));
  if (!spans.length || !bound.length) return [];
  const largest = [...bound.map(({ count, value }) => count?.n ?? value), ...scopeNumbers(wholeScope(claim))].reduce(
    (a, b) => Math.max(a, b),
  );
  const overstated = spans.filter(({ from }) => largest < (LEAST_FOR.get(text.word(from)) ?? 0));
  return about(text, overstated, 'COUNT_CONTRADICTS', (said) => [
    `${said} is more than was counted: the largest number is ${numberInWords(largest)}.`,
    'Give the number.',
  ]);
};

const HIGHEST = phrases('slowest|longest|largest|biggest|highest|greatest|maximum|max|peak');
const LOWEST = phrases('fastest|quickest|shortest|smallest|lowest|minimum');

/** The figure of a superlative. In "the slowest of 100 jobs took 9 s" it is the 9. */
function extremeOf(text: Statement, { from, to }: Span): Figure | undefined {
  const { to: end } = text.around(from, 10, text.clause(from));
  for (let at = to; at < end; at++) {
    const figure = text.amountAt(at);
    if (figure && (figure.unit || !/^(of|the)$/.test(text.word(at - 1)) || !text.stemsAt(figure.to).length))
      return figure;
  }
  return undefined;
}

/** A count at a threshold parts the line in two sides. An extreme must leave the far side empty, or lie in it. */
const superlatives: Rule = ({ text, counts }) =>
  [HIGHEST, LOWEST].flatMap((table) => {
    const spans = text.asserted(table);
    const cuts = spans.length ? counts.map((counted) => ({ counted, cut: thresholdOf(counted) })) : [];
    return spans.flatMap((span) => {
      const figure = extremeOf(text, span);
      if (!figure || !text.asserts(figure.from) || thresholdAt(text, figure.from)) return [];
      const wrong = cuts.find(({ counted, cut }) => {
        if (!cut || !((cut.unit && figure.unit) || isNamed(counted, text.stemsIn(text.clause(span.from)))))
          return false;
        const outward = cut.above === (table === HIGHEST);
        const beyond = outward ? counted.count.k : counted.count.n - counted.count.k;
        const past = distance({ figure: sizeOf(figure), unit: figure.unit }, cut) * (table === HIGHEST ? 1 : -1);
        const farSideHoldsCut = outward === (cut.inclusive ?? false);
        const onFarSide = past > 0 || (past === 0 && farSideHoldsCut);
        return !Number.isNaN(past) && onFarSide !== beyond > 0;
      });
      return wrong ? contradiction(text, { from: span.from, to: figure.to }, wrong.counted) : [];
    });
  });

export const suggestedCounts: Rule = (found) =>
  [multitudes, ...(found.counts.length ? [shares, barePlurals, superlatives] : [])].flatMap((rule) => rule(found));
