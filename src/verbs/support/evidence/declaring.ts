import { CLAIM_KINDS } from '../../../claims/claim.js';
import type { Payload } from '../../../format/kinds.js';
import { Refusal } from '../../../format/refusal.js';
import type { StoredClaim } from '../../../reasoning/claim.js';
import { policyOf } from '../../../reasoning/policy.js';
import type { Trial } from '../../../reasoning/tables.js';
import { choice, flag, list, number, type Parsed, text } from '../fields.js';
import { badInput } from '../input.js';
import { proseFrom, type Writing } from '../writing.js';
import { measurementsIn } from './trials.js';

/** What `found` and `reword` take besides the sentence. */
export const claimOptions = {
  measure: list('bind a value by hand: KEY, ATTEMPT:KEY or KEY=VALUE', { value: 'KEY' }),
  holds: text('where it holds, beyond its attempt and invocation', { value: 'TEXT' }),
  kind: choice('what it claims', CLAIM_KINDS, { value: 'KIND' }),
  power: flag('the test was shown to find an effect that was planted'),
  exposure: number('how many uses it will be applied to', { value: 'N' }),
  unchecked: flag('record it even if it says more than its trials show'),
};

export type ClaimOptions = Parsed<typeof claimOptions>;

export const declaresAnything = ({
  measure,
  holds,
  kind,
  power,
  exposure,
  unchecked,
}: Partial<ClaimOptions>): boolean =>
  Boolean(measure?.length || power || unchecked) || (holds ?? kind ?? exposure) !== undefined;

/** A finding about to be written. */
export interface Proposed {
  statement: string;
  trials: Trial[];
  declared: StoredClaim;
}

/** What a finding's event stores of its check. */
export interface Judged {
  payload: Pick<Payload<'move'>, 'check' | 'compares'>;
  claim: StoredClaim | undefined;
}

/** What is not given stays as it was declared. An empty `--measure` or `--holds` takes that back. */
export function declared(verb: string, options: ClaimOptions, before: StoredClaim = {}): StoredClaim {
  const { kind = before.kind, exposure = before.exposure, holds = before.holds } = options;
  if (exposure !== undefined && !(Number.isSafeInteger(exposure) && exposure >= 1)) {
    throw badInput(verb, '--exposure must be a whole number of uses, 1 or more');
  }
  const measure = (options.measure.length > 0 ? options.measure : (before.measure ?? []))
    .filter(Boolean)
    .map(proseFrom);
  return {
    kind: kind === 'finding' ? undefined : kind,
    holds: holds ? proseFrom(holds) : undefined,
    power: options.power || before.power,
    exposure,
    measure: measure.length > 0 ? measure : undefined,
  };
}

/** Holds a finding's words against its trials, and refuses it if they say more. */
export async function judge(writing: Writing, proposed: Proposed, unchecked: boolean): Promise<Judged> {
  const { strict } = policyOf(writing.tree);
  if (unchecked && (strict || writing.session.options.alwaysChecked)) {
    const cause = strict
      ? "this tree's policy is strict, and allows no unchecked finding"
      : 'a finding cannot skip its checks here';
    throw new Refusal('must-be-checked', cause, 'Leave out --unchecked, and say what the trials show.');
  }
  const measurements = measurementsIn(writing.tree, proposed.trials);
  const claim = declaresAnything(proposed.declared) ? proposed.declared : undefined;
  // The rules are loaded only when there is something to hold the words against.
  if (measurements.length === 0 && (unchecked || (!strict && !claim?.measure))) {
    return { payload: { check: unchecked ? 'unchecked' : undefined }, claim };
  }
  return (await import('./checking.js')).checkFinding(writing, proposed, measurements, unchecked);
}
