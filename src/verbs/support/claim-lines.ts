import { boundsInWords, isCount, significant, testInWords } from '../../claims/arithmetic.js';
import { labelOf } from '../../claims/claim.js';
import type { Paint } from '../../drawing/paint.js';
import { firstLine, someOf } from '../../format/text.js';
import { type BoundValue, type ClaimFields } from '../../reasoning/claim.js';
import type { Lines } from './verb.js';

function valueInWords(bound: BoundValue, exposure: number | undefined): string {
  const { value, sd } = bound;
  const spread = sd === undefined ? '' : ` ± ${significant(sd, 2)}`;
  const size = isCount(value)
    ? boundsInWords(value, exposure)
    : Number.isInteger(value)
      ? value
      : significant(value, 4);
  return `${firstLine(labelOf(bound), 100)}: ${size}${spread}`;
}

/** What is known of how a finding's words were checked. */
export function claimLines(claim: Partial<ClaimFields>, paint: Paint): Lines {
  const { check, claim_kind, holds, power, exposure, seeds = 0, measured = [], test, skipped = [] } = claim;
  const refusable = skipped.length > 0 ? `, and would have been refused: ${someOf(skipped)}` : '';
  return [
    check === 'unchecked' && paint.alarm(`unchecked: it was recorded without its checks${refusable}`),
    check === 'unverified' && paint.faint("unverified: its words were not checked against a trial's values"),
    check === 'checked' && `checked${seeds === 1 ? ', from one seed' : seeds > 1 ? ` against ${seeds} trials` : ''}`,
    measured.map((each) => valueInWords(each, exposure ?? undefined)),
    test && `test: ${testInWords(test)}`,
    claim_kind !== 'finding' && claim_kind && `kind: ${claim_kind}`,
    power && 'power: shown to find a planted effect',
    holds && `holds: ${holds}`,
  ];
}
