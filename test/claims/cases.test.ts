import { readFileSync } from 'node:fs';
import { it } from 'vitest';
import { expectVerdict } from './support.js';

const cases = readFileSync(new URL('../../fixtures/claims.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

it.each(cases)('$id: $why', (claim) => expectVerdict(claim, claim.expect));
