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
  /** Each `fix` is only the advice; `honest` is the sentence that would pass. */
  problems: Problem[];
  honest?: Honest;
}

export function examineClaim(claim: Claim): Examination {
  if (typeof claim.statement !== 'string')
    throw new Refusal('bad-claim', 'a claim needs a statement', 'Give it as text.');
  if (claim.kind !== undefined && !CLAIM_KINDS.includes(claim.kind)) {
    throw new Refusal('bad-claim', `${claim.kind} is not a kind of claim`, `Use one of: ${CLAIM_KINDS.join(', ')}.`);
  }
  const all = valuesOf(claim);
  const found = caseOf(claim, all);
  const problems = merged([...found.misbound, ...broken(found)]);
  if (!problems.length) return { found, problems };
  const passes = (each: Honest) => !broken(caseOf({ ...claim, ...each }, all)).length;
  return { found, problems, honest: honestClaims(found).find(passes) ?? UNMEASURED };
}

/** Whether a statement says more than the values behind it show. No problems means that it passes. */
export function checkClaim(claim: Claim): { problems: Problem[] } {
  const { found, problems, honest } = examineClaim(claim);
  const kind = honest?.kind === found.kind ? '' : `, with the kind ${honest?.kind}`;
  return {
    problems: problems.map((each) => ({ ...each, fix: `${each.fix} This would pass${kind}: "${honest?.statement}"` })),
  };
}
