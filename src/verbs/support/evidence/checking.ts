import { type Examination, examineClaim, honestFor, withSentence } from '../../../claims/check.js';
import { MOST_BOUND } from '../../../claims/evidence/binding.js';
import { type Quantity, spreadOf } from '../../../claims/evidence/quantities.js';
import { testOf } from '../../../claims/rules/significance.js';
import { significanceAsserted, significanceDenied } from '../../../claims/vocabulary.js';
import { Refusal } from '../../../format/refusal.js';
import { trialId } from '../../../reasoning/citing.js';
import type { BoundValue } from '../../../reasoning/claim.js';
import type { Investigation } from '../../../reasoning/investigation.js';
import { policyOf } from '../../../reasoning/policy.js';
import { traced } from '../refusals/hook.js';
import type { Writing } from '../writing.js';
import type { Judged, Proposed } from './declaring.js';
import { attemptsBeside, attemptsNamedBy, byAttempt, claimFor, type Measured } from './setting.js';
import type { Measurement } from './trials.js';

/** The option that goes with a rule's advice. */
const OPTION_FOR: Record<string, string> = {
  UNBOUND_NUMBER: '--holds TEXT',
  ABSOLUTE_HIDES_DENOMINATOR: '--holds TEXT',
  ABSOLUTE_UNRELATED_COUNT: '--measure KEY',
  COMPARATIVE_WITHOUT_COMPARISON: '--measure ATTEMPT:KEY',
  EXCLUSION_WITHOUT_POWER: '--power',
};

function examine(
  tree: Investigation,
  proposed: Proposed,
  measurements: Measurement[],
): Examination & { others: Measured[] } {
  const [own, ...alsoOwn] = byAttempt(tree, measurements);
  const seen = new Set([own, ...alsoOwn].map((each) => each?.attempt));
  const unseen = (found: Measured[]) => found.filter(({ attempt }) => !seen.has(attempt) && seen.add(attempt));
  const against = (others: Measured[]) => ({ ...examineClaim(claimFor(tree, proposed, own, others)), others });
  const named = against([...alsoOwn, ...unseen(attemptsNamedBy(tree, proposed))]);
  // Each attempt brought in is another chance for a wrong figure to match, so the neighbours come last.
  const beside = own && named.problems.length > 0 ? unseen(attemptsBeside(tree, own.attempt)) : [];
  return beside.length > 0 ? against([...named.others, ...beside]) : named;
}

function boundValue(quantity: Quantity): BoundValue {
  const { key, attempt, count, value, seeds } = quantity;
  const sd = count ? NaN : spreadOf(quantity);
  return { key, attempt, value: count ?? value, sd: seeds.length > 1 && Number.isFinite(sd) ? sd : undefined };
}

function overclaim(writing: Writing, examination: Examination): Refusal {
  const { found, problems } = examination;
  const honest = honestFor(found);
  const details = { problems: withSentence(examination, honest), honest };
  const maySkip = !policyOf(writing.tree).strict && !writing.session.options.alwaysChecked;
  return new Refusal(
    'claim-refused',
    [
      'the finding says more than its trials show',
      ...problems.map(({ code, message }) => `  ${code}: ${message}`),
    ].join('\n'),
    [
      ...problems.map(({ code, fix }) => (OPTION_FOR[code] ? fix.replace(/\.$/, ` (${OPTION_FOR[code]}).`) : fix)),
      ...(problems.some(({ code }) => code === 'UNBOUND_NUMBER')
        ? ["To quote another attempt's value, name that attempt."]
        : []),
      `This would pass${honest.kind === found.kind ? '' : ` with --kind ${honest.kind}`}: "${honest.statement}"`,
      ...(maySkip ? ['--unchecked records it as it is, and marks it so.'] : []),
    ].join('\n'),
    details,
  );
}

function unverified(): Refusal {
  const message = "no trial with values stands behind it, and this tree's policy is strict";
  const fix = 'Hang it under an attempt that was run, or give --in TRIAL. To record a guess, use: git somatize suppose';
  const problems = [{ code: 'EVIDENCE_MISSING', message, fix, words: [] }];
  return new Refusal('claim-refused', `EVIDENCE_MISSING: ${message}`, fix, { problems });
}

export function checkFinding(
  writing: Writing,
  proposed: Proposed,
  measurements: Measurement[],
  unchecked: boolean,
): Judged {
  const { tree } = writing;
  const { statement } = proposed;
  if (measurements.length === 0 && policyOf(tree).strict) throw traced(unverified(), { statement });
  const examination = examine(tree, proposed, measurements);
  const { found, problems, others } = examination;
  if (unchecked) {
    return {
      payload: { check: 'unchecked' },
      claim: { ...proposed.declared, skipped: problems.map(({ code }) => code) },
    };
  }
  if (problems.length > 0) throw traced(overclaim(writing, examination), { statement, claim: found.claim });
  const values = found.bound.slice(0, MOST_BOUND).map(boundValue);
  const compared = others.filter(({ attempt }) => values.some((each) => each.attempt === tree.nameOf(attempt)));
  const compares = compared.flatMap((each) => each.measurements.map(({ trial }) => trialId(tree, trial)));
  const tested = significanceAsserted(found.text).length + significanceDenied(found.text).length > 0;
  const seeds = byAttempt(tree, measurements)[0]?.measurements.length;
  return {
    payload: { check: 'checked', compares: compares.length > 0 ? compares : undefined },
    claim: { ...proposed.declared, seeds, values, test: tested ? testOf(found) : undefined },
  };
}
