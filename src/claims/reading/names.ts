import { isFunctionWord, phrases } from './phrases.js';
import type { Prose } from './prose.js';

/** Whether a word names something that was measured; `exactly`, whether a key ends with it, as `best_epoch` does. */
export type IsMeasured = (word: string, exactly?: boolean) => boolean;

const LABELS =
  'case|test|line|step|item|row|issue|rule|question|fold|seed|epoch|layer|shard|job|run|trial|attempt|column|page|' +
  'phase|stage|round|rank|worker|node|host|gpu|head|block|class|task|example|sample|checkpoint|iteration|part|' +
  'experiment|ticket|port|pr|id|index|level|tier|week|day|group|option|variant|split|partition|channel|commit|' +
  'figure|table|section|chapter|equation|version|release|build|revision';
const LABEL = phrases(`${LABELS}|fig|eq|status|code|signal|appendix|no, no|fig|eq|sec|tab .`);
const ALWAYS_LABEL = /^(case|test|line|step|item|row|issue|rule|question|seed|fold)$/;
const PLURAL_LABEL = phrases(`${LABELS.replaceAll('|', 's|')}s|classes|indices`);
const DOTTED_LABEL = phrases('figure|fig|table|section|rule|chapter|equation|eq|version|versions|release|step|.');
const RANGE = phrases('-|–|to|through|and|or|& #');
const LIST_ITEM = phrases('( # ) *, # .|) *');
const COUNTED_THING = phrases('the|this|that|each|per|a|one|our|every * # of|out|/');

/** For each token, whether it numbers a thing instead of measuring one: "line 212", "jobs 1-4", "fold 2 of 5". */
export function findLabels(prose: Prose, hasUnit: (at: number) => boolean, isMeasured: IsMeasured): Set<number> {
  const labels = new Set<number>();
  const isPlain = (at: number, dotted: boolean) =>
    prose.tokens[at]?.kind === 'number' && !hasUnit(at) && (dotted || /^\d+$/.test(prose.word(at)));
  for (const plural of [false, true]) {
    for (const { from, to } of prose.find(plural ? PLURAL_LABEL : LABEL)) {
      const dotted = prose.starts(DOTTED_LABEL, to - 1);
      if (!isPlain(to, dotted) || prose.starts(COUNTED_THING, from - 1) || prose.word(to - 1) === 'no') continue;
      if (!plural && !ALWAYS_LABEL.test(prose.word(from)) && isMeasured(prose.word(from), true)) continue;
      const list = [to];
      for (let last = to; ;) {
        const comma = plural && prose.word(last + 1) === ',';
        const link = comma && prose.starts(RANGE, last + 2) ? last + 2 : last + 1;
        const ranked = !plural && list.length === 1 && /^(of|\/)$/.test(prose.word(link));
        if (!(comma || ranked || prose.starts(RANGE, link)) || !isPlain(link + 1, dotted)) break;
        list.push((last = link + 1));
      }
      // Alone, the number after a plural is a verb's object: "runs 40 jobs".
      if (!plural || list.length > 1) for (const at of list) labels.add(at);
    }
  }
  for (const { from } of prose.find(LIST_ITEM)) {
    const at = prose.word(from) === '(' ? from + 1 : from;
    if (
      prose.clause(from).from === from &&
      /^\d$/.test(prose.word(at)) &&
      (at > from || prose.sentence(from).from === from)
    )
      labels.add(at);
  }
  return labels;
}

const MONTH = phrases(`
  january|february|march|april|june|july|august|september|october|november|december,
  jan|feb|mar|apr|jun|jul|aug|sep|sept|oct|nov|dec`);
const BEFORE_YEAR = phrases('in|since|until|before|after|during|the|early|late|mid|year|circa|q1|q2|q3|q4');
const BEFORE_AMOUNT = phrases(`
  is|was|are|were|=|:|at|about|only|just|all|reached|reaches|takes|took|hit|hits|than, out of, # of|/`);

/** A year, or the day of a named month. */
export function isDate(prose: Prose, at: number): boolean {
  const month = (near: number) => prose.starts(MONTH, near) || prose.quote({ from: near, to: near + 1 }) === 'May';
  const digits = prose.word(at);
  if (/^\d\d?$/.test(digits)) return month(at - 1) || month(at + 1) || /^(19|20)\d\d[-–]$/.test(yearBefore(prose, at));
  if (!/^(19|20)\d\d$/.test(digits)) return false;
  if (month(at - 1)) return true;
  const next = prose.word(at + 1);
  const counts = next === 'of' || next === '/' || (/[^su']s$/.test(next) && !isFunctionWord(next));
  const recent = digits >= '1950' && digits < '2040';
  if (prose.starts(BEFORE_YEAR, at - 1)) return !counts || (recent && digits !== '2000');
  return recent && !prose.within(BEFORE_AMOUNT, at - 1) && !(counts && /ed$/.test(prose.word(at - 1)));
}

const yearBefore = (prose: Prose, at: number): string => prose.word(at - 2) + prose.word(at - 1);

const PRODUCT = phrases(`
  python|torch|pytorch|cuda|cudnn|node|node.js|java|jdk|gcc|clang|llvm|rust|rustc|ruby|php|perl|numpy|pandas|scipy,
  jax|tensorflow|keras|transformers|vllm|triton|ubuntu|debian|linux|macos|ios|android|postgres|postgresql|mysql,
  sqlite|redis|git|npm|pip|http|tls|llama|gemma|gemini|claude|mistral|qwen|gpt|zig|top|bottom`);
export const MEASURE = phrases(`
  accuracy|acc|recall|precision|loss|error|score|bleu|rouge|rouge-l|meteor|chrf|auc|auroc|auprc|map|mrr|ndcg|mse|rmse,
  mae|mape|wer|cer|fid|psnr|ssim|iou|miou|ece|nll|kl|ppl|perplexity|em|elo|ci|sd|se|sem|std|iqr|latency|throughput,
  qps|rps|fps|tps|rss|cpu|mean|median|average|total|max|min|maximum|minimum|variance|correlation|reward|cost|p|r|n|k`);
const COMMON_OPENER = phrases(`
  all|only|just|about|around|roughly|nearly|almost|exactly|some|another|every|each|across|between|among|within|out,
  up|down|now|then|still|ran|took|got|saw|found|lost|won|hit|made|kept|left|sent|needs|takes|uses|no|not|plus|minus`);
const PINNED = phrases('c + + #, python|torch|numpy|jax|transformers|cuda = = #');
const AFTER_AMOUNT = phrases('of|out|/|vs|versus|against|±');

/** Whether the digits finish a name: `CUDA 12.4`, `Llama 3`, `top 5`. `BLEU 34.2` is a figure. */
export function endsName(prose: Prose, at: number, isMeasured: IsMeasured): boolean {
  if (prose.starts(PINNED, at - 3) || (prose.starts(PRODUCT, at - 2) && prose.word(at - 1) === '>=')) return true;
  const name = prose.tokens[at - 1];
  if (name?.kind !== 'word' || !/^\d+(\.\d+)?$/.test(prose.word(at))) return false;
  if (prose.starts(PRODUCT, at - 1)) return !isMeasured(name.text) || !prose.word(at).startsWith('0.');
  const written = prose.quote({ from: at - 1, to: at });
  if (!/[A-Z]/.test(written) || /[\d']/.test(written) || isFunctionWord(name.text)) return false;
  if (prose.starts(MEASURE, at - 1) || isMeasured(name.text) || prose.starts(AFTER_AMOUNT, at + 1)) return false;
  if (/^0\./.test(prose.word(at))) return false;
  // Any word takes a capital at the start of a sentence.
  const opens = prose.sentence(at).from === at - 1 && !/.[A-Z]/.test(written);
  return !opens || !(prose.starts(COMMON_OPENER, at - 1) || /(ed|ly|[^r]ing)$/.test(name.text));
}

const NEXT_VERSION = phrases('# and|or|to|vs|than|over|versus|/ #');

/** The 12.4 of "CUDA 11.8 and 12.4". */
export const continuesName = (prose: Prose, at: number, isMeasured: IsMeasured): boolean =>
  prose.starts(NEXT_VERSION, at - 2) &&
  prose.word(at - 2).includes('.') === prose.word(at).includes('.') &&
  !prose.word(at).startsWith('0.') &&
  !prose.starts(AFTER_AMOUNT, at + 1) &&
  endsName(prose, at - 2, isMeasured);

const SHAPE = phrases('# × #, # / # split|splits, # / # / # split|splits');

/** `3×3` and "an 80/20 split" say how a thing is laid out. In "2× 5 ms" both are figures. */
export const isShape = (prose: Prose, at: number): boolean =>
  prose.within(SHAPE, at) &&
  [at + 1, at - 1].some(
    (mark) => /^[×/]$/.test(prose.word(mark)) && prose.tokens[mark]?.glued && prose.tokens[mark + 1]?.glued,
  );
