// "Recall is 0.88" is about recall, whatever else happens to be 0.88.
import type { Figure } from '../reading/figures.js';
import { phrases } from '../reading/phrases.js';
import type { Statement } from '../reading/statement.js';
import { CHANGE } from '../vocabulary.js';
import { MOST_BOUND } from './binding.js';
import type { Candidate } from './candidates.js';
import type { Quantity } from './quantities.js';

export const COPULA = /^(is|was|=|:|reaches|reached)$/;
const FILLER = /^(the|our|its|mean|average|final|overall|now|only|about)$/;

/** The stems of a key that a figure is said to be: "Recall is 0.31", at the start of a clause or after "and". */
function subjectOf(text: Statement, figure: Figure, isKey: (stems: Set<string>) => boolean): Set<string> | undefined {
  const clause = text.clause(figure.from);
  const before: number[] = [];
  for (let at = figure.from - 1; at >= clause.from && text.word(at) !== 'and'; at--) {
    if (figure.from - at > 6) return undefined;
    if (!FILLER.test(text.word(at))) before.push(at);
  }
  if (!COPULA.test(text.word(before.shift() ?? -1)) || text.has(CHANGE, clause)) return undefined;
  const stems = new Set(before.flatMap((at) => text.stemsAt(at)));
  return stems.size && before.every((at) => text.stemsAt(at).length) && isKey(stems) ? stems : undefined;
}

const AND = phrases('and');

const hasStems = (quantity: Quantity, stems: Set<string>): boolean =>
  quantity.stems.length === stems.size && quantity.stems.every((root) => stems.has(root));

/** Makes a test for whether a candidate is what its figure is said to be. */
export function isOnSubject(text: Statement, all: Quantity[]): (figure: Figure, candidate: Candidate) => boolean {
  const isKey = (stems: Set<string>) => all.some((each) => hasStems(each, stems));
  const subjects = new Map(text.amounts.slice(0, MOST_BOUND).map((figure) => [figure, subjectOf(text, figure, isKey)]));
  const [first] = text.amounts;
  const isAlone =
    text.amounts.length === 1 && text.clause(first!.from).from === 0 && !text.has(AND, { from: 0, to: first!.from });
  const spoken = [...subjects.values()].filter((stems) => stems !== undefined);
  return (figure, { from: [source, second] }) => {
    const stems = subjects.get(figure);
    if (!stems || (!second && source?.stems.some((root) => stems.has(root)))) return true;
    // Among other figures it may be quoted or worked out, so only one that has changed places with another is wrong.
    return !isAlone && !(source && !second && spoken.some((other) => hasStems(source, other)));
  };
}
