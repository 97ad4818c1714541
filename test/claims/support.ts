import { expect, it } from 'vitest';
import { checkClaim } from '../../src/claims/check.js';

export const codesOf = (claim) =>
  checkClaim(claim)
    .problems.map(({ code }) => code)
    .sort();

/** The codes are as expected, and the sentence that each refusal offers does pass. */
export function expectVerdict(claim, codes) {
  const { problems } = checkClaim(claim);
  expect(problems.map(({ code }) => code).sort()).toEqual(codes);
  for (const { fix } of problems) {
    const [, kind = claim.kind, statement] = /would pass(?:, with the kind (\w+))?: "([^"]+)"$/.exec(fix);
    expect(codesOf({ ...claim, kind, statement }).filter((code) => !code.startsWith('MEASUREMENT'))).toEqual([]);
  }
}

const SCOPE = 'The held-out split, default settings.';

/** One test a row of `[statement, values, codes?, more?]`, with every value bound by hand unless `more` says otherwise. */
export function sentences(rows, shared = {}) {
  it.each(rows)('%s', (statement, values, codes = '', more = {}) => {
    const claim = { statement, scope: SCOPE, values, measure: Object.keys(values), ...shared, ...more };
    expectVerdict(claim, codes.split(' ').filter(Boolean).sort());
  });
}

export const of = (k, n) => ({ k, n });
