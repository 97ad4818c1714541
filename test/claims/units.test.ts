import { expect, test } from 'vitest';
import { checkClaim } from '../../src/claims/check.js';
import { inCommonUnits } from '../../src/claims/common-units.js';
import { repository } from '../support/sandbox.js';

const took = (value, unit) => ({ took: { value, unit } });

test('a name keeps its first unit, and what cannot be converted is set apart', () => {
  expect(inCommonUnits([took(950, 'ms'), { took: { value: 1.02, lo: 1, unit: 's' } }, took(3, 'steps')])).toEqual([
    took(950, 'ms'),
    { took: { value: 1020, lo: 1000, unit: 'ms' } },
    { 'took (steps)': { value: 3, unit: 'steps' } },
  ]);
  expect(inCommonUnits([took(1, 'MiB'), took(1, 'GiB')])[1]).toEqual(took(1024, 'MiB'));
});

test('a claim is held against the mean in one unit', () => {
  const codes = (statement) =>
    checkClaim({ statement, scope: 'One machine.', values: [took(950, 'ms'), took(1.05, 's')] }).problems.map(
      ({ code }) => code,
    );
  expect(codes('It took 1.0 s on average.')).toEqual([]);
  expect(codes('It took 476 s on average.')).toEqual(['UNBOUND_NUMBER']);
});

test('trials and diff compare attempts that report in different units', () => {
  const repo = repository();
  const run = (name, value, unit) =>
    repo.ok(
      'run',
      name,
      '--',
      'sh',
      '-c',
      'echo "$0" >>"$SOMATIZE_FACTS"',
      JSON.stringify({ fact: 'took', value, unit }),
    );
  run('quick', 950, 'ms');
  run('quick', 1.05, 's');
  run('slow', 2, 's');
  repo.ok('policy', '--goal', 'took=min');
  expect(repo.json('trials').best.took).toMatchObject({ attempt: 'quick', mean: 1000, value: 950 });
  const { values } = JSON.parse(repo.run(['diff', 'quick', 'slow', '--json']).stdout);
  expect(values).toMatchObject([{ before: { mean: 1000, unit: 'ms' }, after: { mean: 2000, unit: 'ms' } }]);
});
