import { Refusal } from '../format/refusal.js';
import { CLAIM_KINDS, type Claim, type ClaimKind, type Problem } from './claim.js';
import { caseOf, valuesOf, type Case, type Rule } from './evidence/case.js';
import { honestClaims, UNMEASURED, type Honest } from './honest.js';
import { absolutes } from './rules/absolutes.js';
import { causalWithoutIntervention, exclusionWithoutPower } from './rules/causes.js';
import { comparativeWithoutComparison, comparisonReversed } from './rules/comparisons.js';
import { spelledCounts } from './rules/counts.js';
import { conventionHedged, evidenceMissing, keyForNumber, scopeMissing, statementEmpty } from './rules/form.js';
import { targetNotMet, unboundNumber } from './rules/numbers.js';
import { suggestedCounts } from './rules/quantifiers.js';
import { significanceContradicted, significanceShown, uncorrectedEffect } from './rules/significance.js';

const FOR_ALL = [statementEmpty, unboundNumber, keyForNumber, targetNotMet, absolutes, spelledCounts, suggestedCounts];
const FOR_EVIDENCE = [
  evidenceMissing,
  comparativeWithoutComparison,
  comparisonReversed,
  significanceShown,
  significanceContradicted,
  causalWithoutIntervention,
];
const RULES: Record<ClaimKind, Rule[]> = {
  finding: [scopeMissing, ...FOR_ALL, ...FOR_EVIDENCE, exclusionWithoutPower, uncorrectedEffect],
  exclusion: [scopeMissing, ...FOR_ALL, ...FOR_EVIDENCE, exclusionWithoutPower],
  inconclusive: [...FOR_ALL, ...FOR_EVIDENCE],
  lead: FOR_ALL,
  convention: [...FOR_ALL, conventionHedged],
};

const broken = (found: Case): Problem[] => RULES[found.kind].flatMap((rule) => rule(found));

/** One problem a code: the first, with the words of the rest. */
function merged(problems: Problem[]): Problem[] {
  const byCode = new Map<string, Problem>();
  for (const problem of problems) {
    const first = byCode.get(problem.code) ?? problem;
    if (first.words.length < 12) first.words = [...new Set([...first.words, ...problem.words])];
    byCode.set(problem.code, first);
  }
  return [...byCode.values()];
}

export interface Examination {
  found: Case;
  /** Each `fix` is only the advice, without the sentence that would pass. */
  problems: Problem[];
}

export function examineClaim(claim: Claim): Examination {
  if (typeof claim?.statement !== 'string') {
    throw new Refusal('bad-input', 'a claim needs a statement', 'Give it as text.');
  }
  if (claim.kind !== undefined && !CLAIM_KINDS.includes(claim.kind)) {
    throw new Refusal('bad-input', `${claim.kind} is not a kind of claim`, `Use one of: ${CLAIM_KINDS.join(', ')}.`);
  }
  const found = caseOf(claim, valuesOf(claim));
  return { found, problems: merged([...found.misbound, ...broken(found)]) };
}

/** A claim to offer in place of a refused one. It has been through the same rules. */
export const honestFor = (found: Case): Honest =>
  honestClaims(found).find((each) => !broken(caseOf({ ...found.claim, ...each }, found.all)).length) ?? UNMEASURED;

export function withSentence({ found, problems }: Examination, { statement, kind }: Honest): Problem[] {
  const offer = `This would pass${kind === found.kind ? '' : `, with the kind ${kind}`}: "${statement}"`;
  return problems.map((each) => ({ ...each, fix: `${each.fix} ${offer}` }));
}

/** Whether a statement says more than the values behind it show. No problems means that it passes. */
export function checkClaim(claim: Claim): { problems: Problem[] } {
  const examination = examineClaim(claim);
  return { problems: examination.problems.length ? withSentence(examination, honestFor(examination.found)) : [] };
}
