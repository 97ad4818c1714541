import { it } from 'vitest';
import { jsonLines } from '../support/sandbox.js';
import { expectVerdict } from './support.js';

it.each(jsonLines('fixtures/claims.jsonl'))('$id: $why', (claim) => expectVerdict(claim, claim.expect));

// Model-labelled.
it.each(jsonLines('test/claims/claims.jsonl'))('$id: $statement', (claim) => expectVerdict(claim, claim.expect));
