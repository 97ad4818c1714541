// The classes of words that claims and write-ups are both judged by.
import { phrases, type Span } from './reading/phrases.js';
import type { Prose } from './reading/prose.js';

const MORE_OR_LESS = 'better|worse|higher|lower|faster|slower|more|fewer|less|larger|smaller';

export const COMPARATIVE = phrases(`
  better|worse|beat|beats|beaten|beating|superior|inferior|faster|slower|uplift|improvement|improvements,
  outperform|outperforms|outperformed|outperforming|underperform|underperforms|underperformed|underperforming,
  improve|improves|improved|improving|exceed|exceeds|exceeded|exceeding|surpass|surpasses|surpassed|surpassing,
  higher|lower|more|fewer|less than, higher|lower|more|fewer|less * than, gain|gains|lift|advantage|win|wins over`);

/** Wording that relates two amounts, so that a figure near it may be their difference or ratio. */
export const CHANGE = phrases(`
  ${MORE_OR_LESS}|longer|shorter|cheaper|greater|bigger|than|by|vs|versus|against|compared|above|below|ahead|behind,
  up|down|times|x|×|pp|points|point|gap|gain|gains|gained|lift|lifts|drop|drops|dropped|fell|falls|rose|rises|cut|cuts,
  difference|differ|differs|delta|δ|ratio|speedup|speed-up|slowdown|overhead|change|changes|changed|margin|extra,
  increase|increases|increased|decrease|decreases|decreased|reduction|reduces|reduced|improvement|improves|improved,
  saves|saved|saving|adds|added|costs|loses|lost|beats|outperforms|raises|raised|lowers|lowered|boosts|grew|grows,
  total|together|combined|sum|relative, as fast|slow|large|much|many|long, +|− #`);

export const EFFECT = phrases(`
  change|changes|changed|alter|alters|altered|lower|lowers|lowered|raise|raises|raised|shift|shifts|shifted,
  increase|increases|increased|decrease|decreases|decreased|reduce|reduces|reduced|boost|boosts|boosted,
  improve|improves|improved|worsen|worsens|worsened|affect|affects|affected|differ|differs|differed|different,
  an effect on, effect of, associated with`);

export const HEDGE = phrases(`
  could|might|may|likely|probably|perhaps|possibly|plausible|plausibly|suggest|suggests|suggested|suggesting,
  consistent|align|aligns|aligned with`);

export const CORRECTION = phrases(`
  holm|bonferroni|holm-bonferroni|sidak|šidák|fdr|bh|benjamini-hochberg|benjamini|fwer|correction|corrections,
  corrected|adjusted|adjustment|correcting|adjusting|holm-corrected|holm-adjusted|bonferroni-corrected|fdr-corrected,
  fdr-adjusted|bonferroni-adjusted, multiple comparisons|testing`);
export const UNCORRECTED = phrases(`
  uncorrected|unadjusted|nominal|nominally, raw p|p-value|p-values, before|without correction|adjustment|correcting,
  before|without * correction, not|doesn't|didn't|don't survive, not after|once|under`);

const SIGNIFICANCE = phrases(`
  significant|significantly, statistically, reliably better|worse|higher|lower,
  measurable|noticeable|discernible difference|change|effect|gain|improvement|drop|increase|decrease|loss|impact|gap,
  measurably|noticeably|discernibly ${MORE_OR_LESS}|different|improves|improved|reduces|reduced|increases|increased`);
const SAME = 'indistinguishable|insignificant|non-significant|nonsignificant|equivalent|identical|tied|similar|equal';
const NOT_A_TEST = phrases(`
  significant digit|digits|figure|figures|bit|bits|byte|bytes, most|least significant,
  statistically ${SAME}|significant|not|no|independent|comparable|speaking|inconclusive|unclear|underpowered|the`);
const PLAIN_DENIAL = phrases(`
  insignificant|insignificantly|non-significant|nonsignificant|n.s, statistically ${SAME},
  not|didn't|doesn't reach|reaching significance, not|didn't|doesn't reach statistical significance`);
const DENIER = phrases("not|no|never|neither|nor|none|isn't|aren't|wasn't|weren't|doesn't|don't|didn't");

const isTestWord = (prose: Prose, { from }: Span): boolean =>
  (!prose.starts(NOT_A_TEST, from) && !prose.starts(NOT_A_TEST, from - 1)) ||
  (prose.word(from - 1) === 'statistically' && prose.word(from) === 'significant');

export const significanceAsserted = (prose: Prose): Span[] =>
  prose
    .asserted(SIGNIFICANCE)
    .filter((span) => isTestWord(prose, span) && !/^(almost|nearly)$/.test(prose.word(span.from - 2)));

/** A negator far back in the clause leaves a word unasserted, but only a near one denies it. */
export const significanceDenied = (prose: Prose): Span[] =>
  [
    ...prose.find(PLAIN_DENIAL).filter(({ from }) => prose.asserts(from)),
    ...prose
      .find(SIGNIFICANCE)
      .filter((span) => isTestWord(prose, span) && !prose.asserts(span.from))
      .filter(({ from }) => prose.has(DENIER, { from: prose.around(from, 3, prose.clause(from)).from, to: from })),
  ].filter(({ from }) => !prose.isQuestion(from));

const CAUSAL = phrases(`
  cause|causes|caused|causing|causal|causally|drive|drives|drove, because of, lead|leads|led to, due to, driven by,
  resulted|results in, responsible for, is|was the reason`);
const NOT_CAUSAL = phrases(`
  causal mask|masks|masking|attention|lm|language|convolution|convolutions|decoder|model|transformer|order|graph,
  disk|hard|flash|ssd|nvme|usb|network|tape|the|a|each|per|two|both|one|of|on|# drive|drives, drive|drives is|are|was|were|failed|fail|with|in,
  the|our|these|those|its|their|all|same|of|for|test|# results in, a|the|# lead to,
  cause|causes is|are|remains|remain|was unknown|unclear|not|still|open, cause of * is|remains unknown|unclear,
  cause of the * is|remains unknown|unclear, find|identify|isolate|determine the cause`);
const OUR_CHOICE = phrases(`
  we|i use|used|chose|choose|picked|kept|keep|stopped|skipped|dropped|ran|report|switched|excluded|omit|omitted|set,
  was|were chosen|picked|skipped|excluded|omitted|used`);

/** The reason for a choice of ours ("we used fp16 because…") is no claim about the world. */
export const causesAsserted = (prose: Prose): Span[] =>
  prose
    .asserted(CAUSAL, NOT_CAUSAL)
    .filter(({ from }) => !/^(because|due)$/.test(prose.word(from)) || !prose.has(OUR_CHOICE, prose.sentence(from)));

const MATTER = 'affect|matter|help|work|change|improve';
const ABSENCE = phrases(`
  no effect|effects|difference|differences|impact|influence|benefit|improvement|association|relationship|bearing,
  does|do|did not ${MATTER}, doesn't|don't|didn't ${MATTER}, not|isn't|aren't associated|related|correlated,
  unrelated to, ineffective|useless|exclude|excludes, rule|rules|ruled out`);
const NOT_ABSENCE = phrases(`
  exclude|excludes zero|one|#|chance|warm-up|warmup|outliers|duplicates|padding|startup|start-up,
  rule|rules|ruled out zero|chance|#, exclude|excludes the first|last|time|cost,
  interval|intervals|ci|mean|average|median|timing|timings|total|figure|figures|number|numbers|count|filter excludes|exclude,
  we|benchmark|split|set|score|metric|latency|time excludes|exclude, to rule|exclude`);
const SURVIVAL = phrases('survive|survives|survived|surviving');

/** "No difference survives correction" reports a test, and claims no absence. */
export function absenceAsserted(prose: Prose): Span[] {
  const spans = prose.asserted(ABSENCE, NOT_ABSENCE);
  if (!spans.length) return spans;
  const denied = new Set(significanceDenied(prose).map(({ from }) => from));
  return spans.filter(({ from }) => {
    const near = prose.around(from, 20, prose.whole);
    for (let at = near.from; at < near.to; at++) if (denied.has(at)) return false;
    return !prose.has(CORRECTION, near) && !prose.has(SURVIVAL, near);
  });
}
