import type { Tally } from '../arithmetic.js';
import type { Claim, ClaimKind, Problem } from '../claim.js';
import { sizeOf } from '../reading/figures.js';
import type { Span } from '../reading/phrases.js';
import { Statement } from '../reading/statement.js';
import { account, type Accounts } from './accounting.js';
import { attemptsNamed, bindByWords, isNamed, MOST_BOUND } from './binding.js';
import { bindByHand } from './measurements.js';
import { measuredIn, quantitiesOf, type Quantity } from './quantities.js';

export type Counted = Quantity & { count: Tally };

/** A claim with its statement read and its values bound: all that a rule looks at. */
export interface Case extends Accounts {
  claim: Claim;
  kind: ClaimKind;
  text: Statement;
  /** Every value, bound or not. */
  all: Quantity[];
  byHand: Quantity[];
  /** The bound counts, those that the statement names first. */
  counts: Counted[];
  /** The problems of measurements that could not be bound. */
  misbound: Problem[];
}

export type Rule = (found: Case) => Problem[];

export const trialsOf = ({ values = [] }: Claim) => (Array.isArray(values) ? values : [values]);

export const valuesOf = (claim: Claim): Quantity[] => [
  ...quantitiesOf(trialsOf(claim)),
  ...(claim.others ?? []).flatMap(({ name, trials }) => quantitiesOf(trials, name)),
];

export function caseOf(claim: Claim, all: Quantity[]): Case {
  const text = new Statement(claim.statement, measuredIn(all));
  const { bound: byHand, problems: misbound } = bindByHand(claim.measure ?? [], all);
  const byWords = claim.measure ? [] : bindByWords(text, all, attemptsNamed(text, claim));
  const accounts = account(text, claim, all, byHand, byWords);
  const named = (each: Quantity) => Number(isNamed(each, text.stemsIn()));
  const counts = accounts.bound
    .filter((each): each is Counted => each.count !== undefined)
    .sort((a, b) => named(b) - named(a))
    .slice(0, MOST_BOUND);
  return { claim, kind: claim.kind ?? 'finding', text, all, byHand, counts, misbound, ...accounts };
}

/** The quantities of which the statement prints something other than a count's n. */
export const reportedIn = ({ sources }: Case): Set<Quantity> =>
  new Set(
    [...sources].flatMap(([figure, [first]]) =>
      first?.from[0]?.count?.n === sizeOf(figure) ? [] : (first?.from ?? []),
    ),
  );

/** Whether the claim rests on a quantity, and does not only set itself against it. */
export const isOwn = ({ others = [] }: Claim, { attempt }: Quantity): boolean =>
  attempt === undefined || others.some(({ name, behind }) => behind && name === attempt);

/** A problem with some words of the statement, or none when there are no such words. */
export function about(
  text: Statement,
  spans: Span[],
  code: string,
  explain: (said: string) => [message: string, fix: string],
): Problem[] {
  const words = [...new Set(spans.map((span) => text.quote(span).slice(0, 80)))].slice(0, 12);
  if (!words.length) return [];
  const [message, fix] = explain(words.map((each) => `'${each}'`).join(', '));
  return [{ code, message, fix, words }];
}
