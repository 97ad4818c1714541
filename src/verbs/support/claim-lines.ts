import { boundsInWords } from '../../claims/arithmetic.js';
import type { Paint } from '../../drawing/paint.js';
import type { MoveRow } from '../../reasoning/rows.js';
import type { Lines } from './verb.js';

/** What is known of how a finding's words were checked. */
export const claimLines = ({ check, bounds = [] }: MoveRow, paint: Paint): Lines => [
  check === 'unchecked' && paint.alarm('unchecked: it was recorded without its checks'),
  bounds.map((bound) => `${bound.key}: ${boundsInWords(bound)}`),
];
