import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../src/index.js';
import { VERB_NAMES } from '../../src/verbs/registry.js';
import { repository } from '../support/sandbox.js';

const LINES = [
  { verb: 'ask', name: 'q', message: 'Größer?' },
  { verb: 'suppose', name: 'h', message: 'This.', under: ['q'] },
  { verb: 'tried', name: 'a', message: 'It.', under: '@', cites: ['c1'] },
  { verb: 'tried', name: 'b', message: 'More.' },
  { verb: 'hang', child: 'b', under: ['h'] },
  { verb: 'combines', from: 'b', to: ['a'] },
  { verb: 'cite', name: 'b', rev: 'c2' },
  { verb: 'found', name: 'f', message: 'So.', under: ['a'], answers: ['q'], partly: true },
  { verb: 'says', from: 'f', says: 'refutes', to: 'h', about: ['a'] },
  { verb: 'decide', course: 'abandon', name: 'd', about: ['b'], 'based-on': ['f'], message: 'Stop.' },
  { verb: 'rename', from: 'b', to: 'c' },
  { verb: 'verdict', verdict: 'invalid', rev: 'c2' },
  { verb: 'note', rev: 'c1', message: 'Noted.' },
].map((line) => JSON.stringify(line));

function outlineAfter(content) {
  const repo = repository();
  expect(repo.ok('apply', repo.write('moves.jsonl', content))).toBe('applied 13 lines, making 6 moves');
  expect(repo.git('rev-list', '--count', 'refs/somatize/tree')).toBe('1');
  return repo.ok('moves', '--all-lines');
}

test('a file with CRLF, a byte order mark or blank lines reads like a clean one', () => {
  const clean = outlineAfter(`${LINES.join('\n')}\n`);
  expect(clean).toContain('h · hypothesis · refuted');
  expect(outlineAfter(LINES.join('\r'))).toBe(clean);
  expect(outlineAfter(`\ufeff\r\n${LINES.join('\r\n \t\r\n')}`)).toBe(clean);
});

test.each([
  ['{"verb":"ask",', 'not JSON'],
  ['["ask"]', 'not an object'],
  ['{"verb":"aks"}', 'Did you mean ask'],
  ['{"verb":"go","name":"a"}', 'cannot be applied'],
  ['{"verb":"ask","name":"z","mesage":"x"}', 'Did you mean message?'],
  ['{"verb":"ask","name":1e5,"message":"x"}', 'NAME must be text'],
  ['{"verb":"ask","name":"q","message":"x"}', 'is taken'],
  ['{"verb":"hang","child":"q","under":["f"]}', 'cycle'],
])('one bad line refuses them all: %s', (bad, cause) => {
  const repo = repository();
  const before = repo.refs();
  const { status, stderr } = repo.run(['apply'], { input: [...LINES, '', bad].join('\n') });
  expect([status, repo.refs()]).toEqual([2, before]);
  expect(stderr).toMatch(/^error: line 15: /);
  expect(stderr).toContain(cause);
});

test('any line is applied or refused, and a refusal leaves the session as it was', async () => {
  const tree = await repository().open();
  await tree.apply({ lines: LINES.map((line) => JSON.parse(line)) });
  const value = fc.oneof(
    {
      weight: 6,
      arbitrary: fc.constantFrom(
        'q',
        'h',
        'a',
        'f',
        'd',
        '@',
        'c1',
        'abandon',
        'invalid',
        'refutes',
        'under',
        'issue',
        'Some text.',
      ),
    },
    fc.string({ unit: 'binary' }),
    fc.constant('\ud800'),
    fc.jsonValue(),
  );
  const keys = fc.constantFrom(
    'name',
    'message',
    'under',
    'about',
    'cites',
    'course',
    'child',
    'from',
    'says',
    'to',
    'verdict',
    'rev',
    'source',
    '__proto__',
  );
  const changed = fc
    .tuple(fc.constantFrom(...LINES), keys, value)
    .map(([line, key, given]) => ({ ...JSON.parse(line), name: undefined, [key]: given }));
  const invented = fc
    .tuple(fc.constantFrom(...VERB_NAMES), fc.dictionary(keys, value, { maxKeys: 3 }))
    .map(([verb, fields]) => ({ ...fields, verb }));
  await fc.assert(
    fc.asyncProperty(fc.array(fc.oneof(changed, invented), { minLength: 1, maxLength: 2 }), async (lines) => {
      const before = await tree.moves();
      await tree.apply({ lines }).catch(async (error) => {
        if (!(error instanceof Refusal)) throw error;
        expect(await tree.moves()).toEqual(before);
      });
    }),
    { seed: 6, numRuns: 600 },
  );
  expect(await tree.verify()).toMatchObject({ ok: true, ignored: 0 });
});
