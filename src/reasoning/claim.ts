import * as v from 'valibot';
import { type Bounds, countBounds, isCount, type Tally } from '../claims/arithmetic.js';
import { CLAIM_KINDS, type ClaimKind, labelOf, type Test } from '../claims/claim.js';
import { type Check, CHECKS } from '../format/vocabulary.js';
import type { Investigation } from './investigation.js';
import { maybe } from './lenient.js';
import type { Move } from './tables.js';

// Made on demand: most commands read no claim.
const storedClaim = () =>
  v.object({
    // What the writer declared.
    kind: maybe(v.picklist(CLAIM_KINDS)),
    holds: maybe(v.string()),
    power: maybe(v.boolean()),
    exposure: maybe(v.pipe(v.number(), v.minValue(1))),
    measure: maybe(v.array(v.string())),
    // What the check found.
    seeds: maybe(v.number()),
    values: maybe(
      v.array(
        v.object({
          key: v.string(),
          attempt: v.optional(v.string()),
          value: v.union([v.number(), v.custom<Tally>(isCount)]),
          sd: v.optional(v.number()),
        }),
      ),
    ),
    test: maybe(
      v.object({
        p: v.number(),
        of: v.string(),
        difference: maybe(v.number()),
        lo: maybe(v.number()),
        hi: maybe(v.number()),
      }),
    ),
    skipped: maybe(v.array(v.string())),
  });
let schema: ReturnType<typeof storedClaim> | undefined;

/** The `claim` in the body of a finding's wording. */
export type StoredClaim = v.InferOutput<ReturnType<typeof storedClaim>>;
export type BoundValue = NonNullable<StoredClaim['values']>[number];

export function storedClaimOf({ log, moves }: Investigation, finding: Move): StoredClaim {
  const claim = log.bodyOf(moves.wording.at(finding))?.claim;
  const read = claim === undefined ? undefined : v.safeParse((schema ??= storedClaim()), claim);
  return read?.success ? read.output : {};
}

/** What was established about a finding's words when they were written. */
export interface ClaimFields {
  check: Check;
  claim_kind: ClaimKind;
  holds: string | null;
  power: boolean;
  exposure: number | null;
  /** How many trials it was checked against, not counting reruns. */
  seeds: number;
  /** The values that it rests on: means over seeds, and summed counts. */
  measured: BoundValue[];
  /** For each of those that is a count. */
  bounds: (Bounds & { key: string })[];
  test: Test | null;
  /** For an unchecked finding, the codes that it would have been refused with. */
  skipped: string[];
}

export const checkOf = ({ moves }: Investigation, finding: Move): Check => CHECKS[moves.check.at(finding)]!;

export function claimFieldsOf(tree: Investigation, finding: Move): ClaimFields {
  const {
    kind = 'finding',
    holds,
    power,
    exposure,
    seeds,
    values = [],
    test,
    skipped = [],
  } = storedClaimOf(tree, finding);
  return {
    check: checkOf(tree, finding),
    claim_kind: kind,
    holds: holds ?? null,
    power: power ?? false,
    exposure: exposure ?? null,
    seeds: seeds ?? 0,
    measured: values,
    bounds: values.flatMap((each) =>
      isCount(each.value) ? { key: labelOf(each), ...countBounds(each.value, exposure) } : [],
    ),
    test: test ?? null,
    skipped,
  };
}
