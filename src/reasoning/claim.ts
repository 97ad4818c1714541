import { type Bounds, countBounds, isCount } from '../claims/arithmetic.js';
import { isFields } from '../format/event.js';
import { type Check, CHECKS } from '../format/vocabulary.js';
import type { Investigation } from './investigation.js';
import type { Move } from './tables.js';

/** What was established about a finding's words when they were written. */
export interface ClaimFields {
  check: Check;
  /** For each count that its numbers are bound to. */
  bounds: (Bounds & { key: string })[];
}

export const checkOf = ({ moves }: Investigation, finding: Move): Check => CHECKS[moves.check.at(finding)]!;

export function claimFieldsOf(tree: Investigation, finding: Move): ClaimFields {
  const check = checkOf(tree, finding);
  const claim = check === 'unverified' ? undefined : tree.log.entry(tree.moves.wording.at(finding)).body?.claim;
  if (!isFields(claim) || !Array.isArray(claim.values)) return { check, bounds: [] };
  const exposure = typeof claim.exposure === 'number' ? claim.exposure : undefined;
  const bounds = claim.values.flatMap((bound: unknown) =>
    isFields(bound) && isCount(bound.value) ? [{ key: String(bound.key), ...countBounds(bound.value, exposure) }] : [],
  );
  return { check, bounds };
}
