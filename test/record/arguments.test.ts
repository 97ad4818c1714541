import { expect, it } from 'vitest';
import { redactArguments } from '../../src/record/arguments.js';

it.each([
  ['train|--api-key|abc|--max-tokens|512', 'train|--api-key|[redacted]|--max-tokens|512'],
  ['train|--password|-x1y2|--token|-v', 'train|--password|[redacted]|--token|-v'],
  ['train|--password=two "words"|db.password=a b', 'train|--password=[redacted]|db.password=[redacted]'],
  ['curl|-u|me:pw|https://me:pw@example.org', 'curl|-u|me:[redacted]|https://me:[redacted]@example.org'],
  ['mysql|-pabc|-P3306', 'mysql|-p[redacted]|-P3306'],
  ['sh|-c|HF_TOKEN=abc python x.py', 'sh|-c|HF_TOKEN=[redacted] python x.py'],
  ['train|-k|from-the-environment', 'train|-k|[redacted]'],
])('takes the secret out of %s', (typed, stored) => {
  const { argv, redacted } = redactArguments(typed.split('|'), { LAB_API_KEY: 'from-the-environment' });
  expect(argv.join('|')).toBe(stored);
  expect(redacted.length).toBeGreaterThan(0);
});

it('leaves an honest command exactly as typed', () => {
  const argv = [
    'python',
    '-u',
    'x.py',
    '-p',
    '0.10',
    '--max-tokens',
    '512',
    '--token',
    '--key',
    'id',
    '',
    '/srv/a1b2c3d4e5f6g7h8',
  ];
  expect(redactArguments(argv, { PWD: '/srv/a1b2c3d4e5f6g7h8' })).toEqual({ argv, redacted: [] });
});
