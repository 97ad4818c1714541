import fc from 'fast-check';
import { expect, it } from 'vitest';
import { checkClaim } from '../../src/claims/check.js';
import { expectVerdict, of } from './support.js';

const WORDS = `never all none of the not no but most half better than significant because 0 1 37 50 0.31 45ms 100% 1.5B
  slowest over 9 s recall leaks p < = ( ) , . " \` [[ ]] - ± 1e999 no effect crashes is`.split(/\s+/);
const statement = fc.array(fc.oneof(fc.constantFrom(...WORDS), fc.string({ unit: 'binary', maxLength: 3 })), {
  maxLength: 16,
});
const count = fc.integer({ min: 1, max: 5000 }).chain((n) => fc.constantFrom(0, n, n >> 1).map((k) => of(k, n)));
const value = fc.oneof(
  fc.double({ min: -1e9, max: 1e9 }),
  fc.nat(100),
  count,
  fc.constantFrom('NaN', null, { k: 9, n: 2 }),
);
const values = fc.dictionary(
  fc.constantFrom('recall', 'leaks', 'p', 'wait_ms', 'jobs_over_9s', 'gain_pct', 'never'),
  value,
);
const kind = fc.constantFrom('finding', 'exclusion', 'inconclusive', 'lead', 'convention');

it('offers a sentence that passes, whatever it is given', () => {
  fc.assert(
    fc.property(statement, values, kind, fc.boolean(), (words, values, kind, byHand) => {
      const claim = {
        kind,
        statement: words.join(' '),
        scope: 'The small split.',
        values,
        measure: byHand ? Object.keys(values) : undefined,
      };
      expectVerdict(
        claim,
        checkClaim(claim)
          .problems.map(({ code }) => code)
          .sort(),
      );
    }),
    { seed: 6, numRuns: 1500 },
  );
});

// Quadratic work on any of these would outlast the test's time limit.
it.each([
  '1',
  '1,',
  '1.',
  ' ',
  '\n ',
  'not ',
  'all ',
  'never 7 ',
  '`',
  '[[',
  'a-',
  '37 of 50 ',
  'better than 3 ',
  'case 1 and ',
])('keeps its answer short for 64 KiB of %j against thousands of values', (piece) => {
  const values = Object.fromEntries(
    Array.from({ length: 2000 }, (_, i) => [`value_${i}`, i % 2 ? i + 0.5 : of(i, 5000)]),
  );
  const claim = { statement: piece.repeat(65_536 / piece.length), values, measure: Object.keys(values) };
  expect(JSON.stringify(checkClaim(claim)).length).toBeLessThan(10_000);
});
