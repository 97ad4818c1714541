import {
  ALPHA,
  boundsInWords,
  cleanTrialsFor,
  countInWords,
  isUnanimous,
  sampleSize,
  zeroBound,
} from '../arithmetic.js';
import { labelOf, type Problem, wholeScope } from '../claim.js';
import { scopeNumbers } from '../evidence/accounting.js';
import { isNamed } from '../evidence/binding.js';
import { about, trialsOf, type Case, type Counted, type Rule } from '../evidence/case.js';
import { isAnotherKind } from '../evidence/kinds.js';
import { hasPart, quantityInWords, thresholdOf } from '../evidence/quantities.js';
import { countsAt } from '../evidence/subjects.js';
import { sizeOf } from '../reading/figures.js';
import { phrases, type Span } from '../reading/phrases.js';
import { contentStems, partsOf } from '../reading/stems.js';
import { sameCut, thresholdIn, type Threshold } from '../reading/thresholds.js';
import { absolutesAsserted, PROOF } from './absolute-words.js';
import { contradiction, EXCEPTION, fits, sizeOfSet } from './counts.js';

const QUANTIFIER = /^(all|every|none)$/;
const DENYING = /^(never|zero|no|none|nothing|nobody|cannot|can't|impossible)$/;
const EACH_SEED = phrases('all|every|none seed|seeds|trial|trials|run|runs, all|none of the seeds|trials|runs');
const ACCURACY = phrases('accuracy|accurate|score|scores|scored');
const LISTED = phrases(':|(|[ #, :|(|[ * #');
/** How far from an absolute its set, its threshold or its list is looked for. */
const REACH = 16;

/** What is the same for every absolute of one statement. */
interface Context {
  found: Case;
  countsAt: (at: number) => Counted[];
  thresholds: Map<Counted, Threshold | undefined>;
  words: Set<string>;
  stated: Set<number>;
  scoped: Set<number>;
  /** Clauses that state a bound count, and the tokens at which any stated count starts. */
  countedClauses: Set<Span>;
  countStarts: Set<number>;
}

function contextOf(found: Case): Context {
  const { text, claim, counts } = found;
  const isBound = (k: number, n: number) =>
    counts.some(({ count, seedCounts }) =>
      [count, ...seedCounts].some((each) => each.n === n && (each.k === k || each.n - each.k === k)),
    );
  const stated = text.statedCounts.filter(({ k, n }) => sizeOf(k) % sizeOf(n) !== 0 && isBound(sizeOf(k), sizeOf(n)));
  return {
    found,
    countsAt: countsAt(found),
    thresholds: new Map(counts.map((each) => [each, thresholdOf(each)])),
    words: new Set([...text.stemsIn(), ...contentStems(partsOf(wholeScope(claim)))]),
    stated: new Set(text.figures.filter(({ role, unit }) => role !== 'name' && !unit).map(sizeOf)),
    scoped: new Set(scopeNumbers(wholeScope(claim))),
    countedClauses: new Set(stated.map(({ from }) => text.clause(from))),
    countStarts: new Set(text.statedCounts.map(({ from }) => from)),
  };
}

/** "All 9 shards", "jobs 1-4 all", "all agree (0.81, 0.82)", or "every seed" when the seeds are on record. */
function rangesOverCountedSet({ found: { text, claim }, countStarts }: Context, at: number): boolean {
  if (!QUANTIFIER.test(text.word(at))) return false;
  if (sizeOfSet(text, at) || (text.starts(EACH_SEED, at) && trialsOf(claim).length > 1)) return true;
  const isNumber = (near: number) => text.tokens[near]?.kind === 'number' || (text.figureAt(near)?.value ?? 0) > 1;
  const clause = text.clause(at);
  const follows =
    text.word(at) === 'all' &&
    [1, 2, 3].some(
      (back) =>
        at - back >= clause.from && isNumber(at - back) && (back === 1 || /(s|^are|^were)$/.test(text.word(at - 1))),
    );
  if (follows) return true;
  const { to } = text.around(at, REACH);
  for (let open = at; open < to; open++) {
    if (!text.starts(LISTED, open)) continue;
    const listed = text.tokens
      .slice(open, to + REACH)
      .map((_, i) => open + i)
      .filter((near) => near < text.sentence(at).to && text.figureAt(near));
    return listed.length >= 2 && !listed.some((near) => countStarts.has(near));
  }
  return false;
}

/** The count of the very thing that the absolute speaks of: `crashes` for "never crashes". */
function countSpokenOf({ text, counts }: Case, { from, to }: Span): Counted | undefined {
  if (!/^(never|always|invariably|consistently|zero)$/.test(text.word(from))) return undefined;
  const [root, more] = text.stemsAt(/^(once|ever|be)$/.test(text.word(to)) ? to + 1 : to);
  if (more || (text.word(from) === 'zero' && /ed$/.test(text.word(to + 1)))) return undefined;
  const isPlain = (each: Counted) =>
    each.stems.length === 1 && !hasPart(each, /^(no|not|non|ok|never|zero|without|tests?)$/);
  return counts.find((each) => each.stems[0] === root && isPlain(each));
}

/** "None of these 30 stalled" needs no count, but one that found a stall refutes it. "None of the 3 stalls" is another matter. */
function exceptionToNone({ text, counts }: Case, span: Span): Problem[] {
  if (text.word(span.from) !== 'none' || text.has(EXCEPTION, text.sentence(span.from))) return [];
  const size = sizeOfSet(text, span.from);
  const named = counts.filter((each) => isNamed(each, text.stemsIn(text.clause(span.from))) && !thresholdOf(each));
  const excused = named.some((each) => isUnanimous(each.count) || (size && fits(each, sizeOf(size))));
  return named[0] && !excused ? contradiction(text, span, named[0]) : [];
}

function judge(context: Context, span: Span): Problem[] {
  const { thresholds, words, stated, scoped, countedClauses } = context;
  const found = { ...context.found, counts: context.countsAt(span.from) };
  const { text, claim } = found;
  const at = span.from;
  const clause = text.clause(at);
  const refuse = (code: string, message: string, fix: string) =>
    about(text, [span], code, (said) => [`${said} ${message}.`, fix]);
  if (countedClauses.has(clause) && !text.starts(PROOF, at)) return [];
  if (rangesOverCountedSet(context, at)) return exceptionToNone(found, span);

  const cut = thresholdIn(text, { from: at, to: text.around(at, REACH, clause).to });
  const atCut = (each: Counted) => {
    const made = thresholds.get(each);
    return !cut || !made || sameCut(cut, made);
  };
  const isRelated = (each: Counted) =>
    atCut(each) &&
    (isNamed(each, text.stemsIn()) ||
      Boolean(cut && thresholds.get(each)) ||
      (text.has(ACCURACY, clause) && hasPart(each, /^correct$/)));
  const related = found.counts.filter(isRelated);
  const broken = related.find(({ count }) => !isUnanimous(count));
  if (text.has(EXCEPTION, text.sentence(at)) && found.counts.some(({ count }) => !isUnanimous(count))) return [];

  // A count backs an absolute from one side only: 400 crashes of 400 is no "never crashes".
  const denies = DENYING.test(text.word(at));
  const spoken = countSpokenOf(found, span);
  const sided = spoken && atCut(spoken) && !cut ? spoken : related.find((each) => cut && thresholds.get(each));
  if (sided) {
    const wantsNone = denies === (!cut || cut.above === thresholds.get(sided)?.above);
    const pointsAway = !cut || !hasPart(sided, /^(no|not|never)$/);
    if (pointsAway && sided.count.k !== (wantsNone ? 0 : sided.count.n)) return contradiction(text, span, sided);
  }

  const unanimous = found.counts.filter(({ count }) => isUnanimous(count));
  if (!unanimous.length) {
    if (broken) return contradiction(text, span, broken);
    const message = 'allows no exception, but no count of trials without one is bound';
    return refuse('ABSOLUTE_WITHOUT_COUNT', message, 'Record it as k of n and give n, or say what was seen.');
  }
  const backing = unanimous.filter(
    (each) => isRelated(each) && (stated.has(each.count.n) || !isAnotherKind(each, words)),
  );
  const [largest] = backing.sort((a, b) => b.count.n - a.count.n);
  if (!largest) {
    const message = `is not what was counted: ${unanimous.slice(0, 3).map(quantityInWords).join(', ')}`;
    return refuse('ABSOLUTE_UNRELATED_COUNT', message, 'Count the thing that the sentence speaks of.');
  }
  const sizes = [largest.count, ...largest.seedCounts].map(({ n }) => n);
  if (sizes.some((n) => stated.has(n))) return [];
  const shown = `means ${boundsInWords(largest.count, claim.exposure)} for ${labelOf(largest)}`;
  if (zeroBound(sampleSize(largest.count)) > ALPHA) {
    const fix = `Give the count, ${countInWords(largest.count)}, or run ${cleanTrialsFor(ALPHA)} trials to bring the bound under 5%.`;
    return refuse('ABSOLUTE_UNDERPOWERED', shown, fix);
  }
  if (sizes.some((n) => scoped.has(n))) return [];
  return refuse('ABSOLUTE_HIDES_DENOMINATOR', shown, 'Give the number of trials in the sentence or its scope.');
}

export const absolutes: Rule = (found) => {
  const provenByBound = found.bound.some((each) => hasPart(each, /^(gap|bound)$/));
  const spans = absolutesAsserted(found.text, provenByBound);
  if (!spans.length) return [];
  const context = contextOf(found);
  return spans.flatMap((span) => judge(context, span));
};
