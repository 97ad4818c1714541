import { compareCounts } from '../arithmetic.js';
import type { Claim } from '../claim.js';
import { readFigures, sizeOf, type Figure } from '../reading/figures.js';
import { numbersIn } from '../reading/numerals.js';
import { Prose } from '../reading/prose.js';
import type { Statement } from '../reading/statement.js';
import { CHANGE } from '../vocabulary.js';
import { isNamed, MOST_BOUND } from './binding.js';
import { Candidates, type Candidate } from './candidates.js';
import { isOnSubject } from './figure-subjects.js';
import { lookUp } from './look-up.js';
import { Pool } from './pool.js';
import type { Quantity } from './quantities.js';
import {
  isConstant,
  isConvention,
  isMultiple,
  isPThreshold,
  isSizeOfEffect,
  STATISTICS,
  ratiosOfRates,
} from './wording.js';

export interface Accounts {
  /** What each accounted figure is. Empty for one from the scope, a constant or a convention. */
  sources: Map<Figure, Candidate[]>;
  /** By hand, by words, then by figures. */
  bound: Quantity[];
}

export function scopeNumbers(scope = ''): number[] {
  const spelled = readFigures(new Prose(scope)).map(sizeOf);
  return [...new Set([...numbersIn(scope), ...spelled])];
}

export function pairsOf(quantities: Quantity[]): [Quantity, Quantity][] {
  const few = quantities.slice(0, MOST_BOUND);
  return few.flatMap((a, index) => few.slice(index + 1).map((b): [Quantity, Quantity] => [a, b]));
}

/** Pairs that a writer might compare unasked: one key in two attempts, or two like values of one. */
function comparablePairs(all: Quantity[], bound: Set<Quantity>): [Quantity, Quantity][] {
  const own = all.filter(({ attempt }) => attempt === undefined);
  const spoken = own.filter((each) => bound.has(each));
  const ours = new Map((spoken.length ? spoken : own).map((each) => [each.key, each]));
  const across = all.flatMap((b): [Quantity, Quantity][] => {
    const a = b.attempt === undefined ? undefined : ours.get(b.key);
    return a ? [[a, b]] : [];
  });
  const alike = (a: Quantity, b: Quantity) =>
    own.length === 2 ||
    (a.count && b.count) ||
    (a.unit && a.unit === b.unit) ||
    a.stems.some((root) => b.stems.includes(root));
  const within = pairsOf([...new Set([...spoken, ...own])].slice(0, 12)).filter(([a, b]) => alike(a, b));
  return [
    ...across.slice(0, MOST_BOUND ** 2),
    ...within.filter((pair) => !spoken.length || pair.some((each) => bound.has(each))),
  ];
}

export function pValuesOf(quantities: Quantity[]): number[] {
  const counted = pairsOf(quantities.filter(({ count }) => count));
  return [
    ...quantities.flatMap(({ p }) => p ?? []),
    ...counted.flatMap(([a, b]) => (a.count && b.count ? compareCounts(a.count, b.count).p : [])),
  ];
}

/** Finds where each figure of the statement comes from, binding further values where it must. */
export function account(
  text: Statement,
  claim: Claim,
  all: Quantity[],
  byHand: Quantity[],
  byWords: Quantity[],
): Accounts {
  const sources = new Map<Figure, Candidate[]>();
  const bound = new Set([...byHand, ...byWords]);
  const words = text.stemsIn();
  let open = text.amounts;

  /** Tries the open figures against more candidates, which are only made if a figure needs them. */
  const settle = (
    make: (into: Candidates) => void,
    admits: (figure: Figure, candidate: Candidate) => boolean = () => true,
  ) => {
    if (!open.length) return;
    const candidates = new Candidates();
    make(candidates);
    const pool = new Pool(candidates.list);
    open = open.filter((figure) => {
      const found = lookUp(text, pool, figure).filter((candidate) => admits(figure, candidate));
      if (!found.length) return true;
      // Of several that fit, the words say which is meant; failing that, a value before what is derived from one.
      const clause = text.stemsIn(text.clause(figure.from));
      const rank = ({ from, is }: Candidate) =>
        Number(from.some((each) => isNamed(each, clause))) * 4 +
        Number(is === 'value' || is === 'tally') * 2 +
        Number(from[0]?.attempt === undefined);
      found.sort((a, b) => rank(b) - rank(a));
      for (const quantity of found[0]?.from ?? []) bound.add(quantity);
      sources.set(figure, found);
      return false;
    });
  };
  const singles = (quantities: Quantity[]) => (into: Candidates) =>
    quantities.forEach((each) => into.allOf(each, claim.exposure));
  const pairs = (list: () => [Quantity, Quantity][]) => (into: Candidates) =>
    list().forEach(([a, b]) => into.ofPair(a, b));
  const given = (numbers: () => number[]) => (into: Candidates) => numbers().forEach((each) => into.given(each));

  const onSubject = isOnSubject(text, all);
  const mayBind = (figure: Figure, { is, from, unit }: Candidate) => {
    if (is === 'bound') return text.has(STATISTICS);
    const small = figure.step === 1 && !figure.percent && !(figure.unit && unit) && sizeOf(figure) <= 12;
    return !small || is === 'tally' || from.some((each) => isNamed(each, words));
  };
  const compares = (figure: Figure) => text.has(CHANGE, text.sentence(figure.from)) || isMultiple(text, figure);
  const seeds = Array.isArray(claim.values) ? [claim.values.length] : [];

  settle(singles([...bound]), onSubject);
  settle(
    given(() => [...scopeNumbers(claim.scope), ...seeds, claim.exposure ?? NaN]),
    onSubject,
  );
  settle(
    given(() => scopeNumbers(claim.invocation)),
    (figure, each) => onSubject(figure, each) && !isSizeOfEffect(text, figure),
  );
  // "From 3e-4 to 1e-4" sets a neighbour's setting against its own.
  const settings = new Set([...sources].flatMap(([figure, [first]]) => (first?.from.length ? [] : figure.from)));
  settle(
    given(() => (claim.others ?? []).flatMap(({ invocation = '' }) => numbersIn(invocation))),
    ({ from, percent }) => !percent && [-4, -3, -2, 2, 3, 4].some((away) => settings.has(from + away)),
  );
  open = open.filter((figure) => !isConvention(text, figure) || !sources.set(figure, []));
  const loose = all.filter((each) => !bound.has(each));
  for (const make of [(into: Candidates) => loose.forEach((each) => into.plain(each)), singles(loose)]) {
    settle(make, (figure, each) => onSubject(figure, each) && mayBind(figure, each));
  }
  const stated = new Set([...byHand, ...[...sources.values()].flatMap((found) => found[0]?.from ?? [])]);
  settle(
    pairs(() => pairsOf([...stated])),
    onSubject,
  );
  settle(
    pairs(() => comparablePairs(all, bound)),
    (figure, each) => onSubject(figure, each) && compares(figure),
  );
  const isAllowed = open.length && claim.constants?.length ? isConstant(text, [...bound]) : undefined;
  if (isAllowed)
    settle(
      given(() => claim.constants ?? []),
      (figure, each) => onSubject(figure, each) && isAllowed(figure),
    );
  if (open.length) {
    const ratios = new Set(ratiosOfRates(text, [...bound]));
    const tested = pValuesOf([...bound]);
    const holds = isPThreshold(text, tested.length ? tested : all.flatMap(({ p }) => p ?? []));
    for (const figure of open) if (holds(figure) || ratios.has(figure)) sources.set(figure, []);
  }
  return { sources, bound: [...bound] };
}
