import { numbersIn } from '../reading/numerals.js';
import { remembered } from '../reading/remembered.js';
import { contentStems, partsOf } from '../reading/stems.js';
import { unitNamed, type Unit } from '../reading/units.js';

export const P_VALUE = /^(p|pval|pvalue|padj)$/;
const END = /^(lo|hi|low|high|lower|upper|lb|ub)$/;
const CUTOFF = /^(top|alpha|threshold|thr|cutoff|level|critical)$/;
export const CORRECTED = /^(holm|bonferroni|sidak|fdr|bh|benjamini|hochberg|fwer|adj|padj|adjusted|corrected|corr)$/;

/** What the name of a value says of it. */
export interface Key {
  parts: string[];
  /** The stems of the parts that say what it is about. */
  stems: string[];
  /** The unit that it ends with. */
  unit: Unit | undefined;
  /** The 10 of `recall@10`. */
  numbers: number[];
  /** One end of an interval. */
  namesEnd: boolean;
  namesP: boolean;
  namesCorrection: boolean;
}

export const readKey = remembered((key): Key => {
  const parts = partsOf(key);
  const has = (pattern: RegExp) => parts.some((part) => pattern.test(part));
  const last = parts.at(-1);
  return {
    parts,
    stems: contentStems(parts),
    // `loss_min` is no time, and neither is `tokens_per_s`.
    unit: last === 'min' || parts.at(-2) === 'per' ? undefined : unitNamed(last),
    numbers: numbersIn(key),
    namesEnd: has(END),
    namesP: has(P_VALUE) && !has(CUTOFF),
    namesCorrection: has(CORRECTED) && !has(CUTOFF),
  };
});
