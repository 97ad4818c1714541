import { readFileSync } from 'node:fs';
import { it } from 'vitest';
import { expectVerdict } from './support.js';

const casesIn = (path) =>
  readFileSync(new URL(path, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

it.each(casesIn('../../fixtures/claims.jsonl'))('$id: $why', (claim) => expectVerdict(claim, claim.expect));

// Model-labelled.
it.each(casesIn('claims.jsonl'))('$id: $statement', (claim) => expectVerdict(claim, claim.expect));
