// Which words of a text say "without exception", and which only look as if they did.
import { MEASURE } from '../reading/names.js';
import { isFunctionWord, phrases, type Span } from '../reading/phrases.js';
import type { Statement } from '../reading/statement.js';
import { thresholdIn } from '../reading/thresholds.js';

const MISHAP =
  'error|errors|failure|failures|fault|faults|crash|crashes|bug|bugs|mistake|mistakes|glitch|glitches|hitch';
export const PROOF = phrases(`
  prove|proves|proven|proving|proof|certain|certainly|guarantee|guarantees|guaranteed|impossible|cannot|can't,
  definitively|conclusively|undeniably`);
const ABSOLUTE = phrases(`
  never|always|all|every|none|nothing|nobody|no-one|impossible|cannot|can't|prove|proves|proven|proving|proof|certain,
  certainly|guarantee|guarantees|guaranteed|eliminates|eliminated|eliminating|entirely|completely|totally|universally,
  invariably|consistently|perfect|perfectly|solve|solves|solved|definitively|conclusively|undeniably|undefeated,
  unbeaten|zero|flawless|flawlessly|error-free|failure-free|fault-free|crash-free|bug-free|all-green|all-pass|all-passing,
  no one, without exception|fail, without ${MISHAP}, without a|any ${MISHAP}, without a single ${MISHAP}`);

const KNOW =
  'conclude|say|tell|rule|determine|confirm|show|distinguish|verify|know|exclude|establish|decide|separate|attribute|' +
  'infer|claim|judge|assess|estimate|measure|compare|explain|prove|detect|reject|resolve|reproduce|guarantee|test';
const KNOWN =
  'ruled|used|reproduced|established|concluded|said|determined|confirmed|shown|distinguished|verified|known|excluded|' +
  'separated|attributed|inferred|judged|assessed|estimated|measured|compared|explained|proven|proved|trusted|rejected|' +
  'told|tested|checked|guaranteed|sure|certain';
const AVERAGE = 'mean|average|averaged|averaging|median|summed|sum|pooled|total|aggregated|computed|measured|evaluated';

const IDIOM = phrases(`
  cannot|can't ${KNOW}, cannot|can't yet|reliably|fully|really|currently|now ${KNOW}|be, cannot|can't be ${KNOWN},
  cannot|can't be * ${KNOWN}, impossible to ${KNOW}, we|i|one cannot|can't,
  says|say|said|tells|tell|shows|show|proves|know|knows|learned|means nothing, tells|tell us nothing,
  nothing suggests|indicates|points|shows|here|yet|interesting|unusual|notable|special|obvious,
  nothing else changed|differs|differed|varied, nothing else was|has changed|varied|touched,
  all other * kept|held|fixed|unchanged|equal|identical, all other * are|were|stay|stayed kept|held|fixed|unchanged|equal|identical,
  all other * are|were as|left|default|defaults, all over the place|map, nothing to write|worry|report|add,
  all other * are|were|stay|stayed the same, evaluated|logged|saved|measured|checkpointed|sampled every,
  perfectly acceptable|fine|reasonable|usable|normal,
  at|above|after|in all $, at all anymore|either|yet, all told|else|along|right|but, all in all, first|most|best|worst of all,
  all the same|more|way|while, %|percent|half|most|some|many|few|third|quarter|fraction|share|# of all,
  ${AVERAGE} over|across|on|of all, ${AVERAGE} * over|across all, all or nothing, every other|second|third|few|so|#,
  if|when|whenever|once|until|unless|after|before|where|with|using all|every|nothing|none,
  from|above|below|around|near|than|at|toward|towards|through|between|temperature|step|epoch|index|rank|layer|seed zero,
  excludes|exclude|excluding|includes|include|including|contains|crosses|spans|straddles|covers|overlaps|out zero,
  close|set|initialised|initialized|clipped|clamped|compared|next to zero, division|divide|divided by zero,
  zero mean|padding|shot|init|initialisation|initialization|vector|point|crossing|temperature|dropout|weight|offset|bound,
  entirely|completely above|below|within|inside|outside|positive|negative,
  proof of concept|work|stake|principle, perfect hash|hashing|square|squares|information|matching,
  to|the|a|per|each|linear|sparse solve, solve|solves|solved time|times|rate|step|for|#|only|most|some|more|fewer|about|half|just`);
const AS_PROOF = phrases('is|are|as|gives|provides|constitutes|offers proof, is|are|as|provides * proof, proof that');
const AS_CERTAIN = phrases("is|are|was|were|am|be|for|seems|absolutely|quite|it's certain $");
const FULL_USE = phrases(
  'cpu|gpu|utilisation|utilization|load|usage|faster|slower|more|higher|larger|increase|overhead',
);
const AT_FULL_USE = phrases(
  'cpu|gpu|utilisation|utilization|usage * at #, cpu|gpu|utilisation|utilization|usage is|was * at #',
);
const RANGE_END = phrases('to|-|–|and|,');
const GERUND = /^(?!pass|solv|fix|beat)[a-z]{3,}ing$/;

const APPLIED = phrases('with|applying|adding|putting|enabling|disabling|removing * on|to|in|from|after');
const OVER_ALL = phrases('on|over|across all * is|was #, on|over|across all * * is|was #');

/** "Recall on all documents is 0.61" and "0.61 over all documents" give one figure for the whole. */
function isAggregate(text: Statement, at: number): boolean {
  if (text.starts(OVER_ALL, at - 1)) return text.starts(MEASURE, at - 2);
  const figure = [2, 3].map((back) => text.amountAt(at - back)).find((each) => each?.to === at - 1);
  const isStated = figure && /^(is|was|of)$/.test(text.word(figure.from - 1));
  return Boolean(isStated) && text.word(at - 1) === 'over' && text.word(at) === 'all';
}

function isFigurative(text: Statement, { from }: Span, provenByBound: boolean): boolean {
  const opens = text.sentence(from).from === from;
  switch (text.word(from)) {
    case 'proof':
      return !text.within(AS_PROOF, from);
    case 'certain':
      return !text.within(AS_CERTAIN, from);
    case 'proving':
      return opens;
    case 'proven':
      return provenByBound;
    case 'none':
      return !opens && text.source[text.tokens[from]?.start ?? 0] === 'N' && text.word(from + 1) !== 'of';
    case 'solve':
    case 'solves':
    case 'solved':
      // "40 problems were solved" counts them.
      return [1, 2, 3, 4].some((back) => text.figureAt(from - back)) || text.figureAt(from + 1) !== undefined;
    case 'all':
    case 'every':
      // "Freezing all layers" says what was done, not what came of it.
      if (text.clause(from).from === from - 1 && GERUND.test(text.word(from - 1))) return true;
      return (text.clause(from).from === from - 3 && text.starts(APPLIED, from - 3)) || isAggregate(text, from);
    default:
      return false;
  }
}

/** "100%", unless it is a load, a doubling or the end of an interval. */
export const hundredPercents = (text: Statement): Span[] =>
  text.amounts.filter(
    ({ from, to, value, percent }) =>
      percent &&
      value === 100 &&
      text.asserts(from) &&
      !text.starts(FULL_USE, to) &&
      !text.starts(FULL_USE, from - 2) &&
      !text.within(AT_FULL_USE, from) &&
      !endsRange(text, from),
  );

const endsRange = (text: Statement, at: number): boolean =>
  text.word(at - 1) === 'by' || (text.starts(RANGE_END, at - 1) && text.has(INTERVAL, text.around(at, 8)));
const INTERVAL = phrases('ci|interval|between|[');

const THAN = phrases('longer|shorter|higher|lower|larger|smaller|faster|slower|more|less|fewer than');
const NO_MEMBER = phrases(`
  more|less|fewer|longer|one|better|worse|faster|slower|higher|lower|larger|smaller,
  evidence|sign|signs|indication|reason|need|point|benefit|gain|difference|effect, * evidence|sign|gain|difference|effect`);

/** "No job ran longer than 9 s." A bare "no failures" is a report, not an absolute. */
const comparingNoes = (text: Statement): Span[] =>
  text.tokens.flatMap(({ text: word }, at) => {
    if (word !== 'no' || text.clause(at).from !== at || !text.asserts(at) || isFunctionWord(text.word(at + 1)))
      return [];
    const near = text.around(at, 12, text.clause(at));
    const compares = !text.starts(NO_MEMBER, at + 1) && (thresholdIn(text, near) ?? text.has(THAN, near));
    return compares ? { from: at, to: at + 2 } : [];
  });

export const isIdiom = (text: Statement, at: number): boolean => text.within(IDIOM, at);

/** `provenByBound`: a solver's gap or bound was measured, so "proven" has its technical sense. */
export const absolutesAsserted = (text: Statement, provenByBound: boolean): Span[] => [
  ...text.asserted(ABSOLUTE, IDIOM).filter((span) => !isFigurative(text, span, provenByBound)),
  ...hundredPercents(text),
  ...comparingNoes(text),
];
