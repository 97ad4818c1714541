export { type Bounds, cleanTrialsFor, compareCounts, type Comparison, countBounds } from '../claims/arithmetic.js';
export { checkClaim } from '../claims/check.js';
export type { Claim, ClaimKind, Measurement, Problem } from '../claims/claim.js';
