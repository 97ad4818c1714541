import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Refusal } from '../../../src/format/refusal.js';
import { loadVerb, VERB_NAMES } from '../../../src/verbs/registry.js';
import { WRITES } from '../../../src/verbs/support/refusals/writes.js';
import { sha } from '../../support/forge.js';
import { of } from '../support.js';
import { lab } from './lab.js';

async function withRefusals() {
  const made = await lab();
  await made.measure('low', { recall: 0.31, leaks: of(0, 25) });
  const attempt = (tree, message, more) => tree.found({ under: 'low', message, ...more }).catch(() => {});
  const other = await made.repo.open({ as: 'Agent B' });
  await attempt(made.tree, 'Recall is 0.45 on short documents.');
  await attempt(other, 'The guard never leaks.');
  await attempt(other, 'Precision is 0.77.');
  return { ...made, attempt, other, log: (await made.tree.refusals()).log };
}

it('reports by author and rule, and marks what its author fixed within a day', async () => {
  const { repo, tree, other, attempt } = await withRefusals();
  await attempt(tree, 'Recall is 0.31 on short documents.', { name: 'f' });
  await attempt(tree, 'The guard never leaks in 25 tries.');
  await attempt(
    await repo.open({ as: 'Agent B', now: () => Date.now() + 25 * 3_600_000 }),
    'The guard never leaks in 25 tries.',
  );
  await attempt(other, 'Precision is 0.77.', { unchecked: true });
  expect(repo.json('refusals')).toMatchObject({
    ok: true,
    by_author: [
      { author: 'Agent B', refused: 2, fixed: 0, open: 2 },
      { author: 'Author A <a@example.org>', refused: 1, fixed: 1, open: 0, codes: { UNBOUND_NUMBER: 1 } },
    ],
    by_rule: [{ code: 'UNBOUND_NUMBER', refused: 2, fixed: 1 }, { code: 'ABSOLUTE_UNDERPOWERED' }],
    refusals: [{ state: 'fixed', fixed_by: 'f' }, { state: 'open' }, { state: 'unchecked' }],
  });
  expect(repo.ok('refusals')).toContain('UNBOUND_NUMBER · fixed by f');
});

it('stays out of the journal, and so out of every clone', async () => {
  const { repo } = await withRefusals();
  expect(repo.git('log', '-p', '--all')).not.toContain('never leaks');
  expect(repo.sandbox.clone(repo, 'copy', '--mirror').json('refusals').refused).toBe(0);
});

it("replays each refusal through today's rules", async () => {
  const { repo, log } = await withRefusals();
  // The last line becomes one that older rules wrote, for a sentence that passes now.
  const lines = readFileSync(log, 'utf8').trim().split('\n');
  const older = lines
    .pop()
    .replaceAll('Precision is 0.77', 'Recall is 0.31')
    .replace(/,"hash":"\w+"/, '');
  lines.push(JSON.stringify({ ...JSON.parse(older), hash: sha(older) }));
  writeFileSync(log, `${lines.join('\n')}\n`);
  expect(repo.json('refusals', '--replay').replay).toEqual({ same: 2, different: 0, accepted: 1, skipped: 0 });
});

it.each([
  ['an edited line', (lines) => lines.with(1, lines[1].replace('Agent B', 'Agent C')), [2]],
  ['a dropped line', (lines) => lines.toSpliced(1, 1), [2]],
  ['swapped lines', ([a, b, ...rest]) => [b, a, ...rest], [1]],
])('exits 1 for %s, and names the place', async (_, tamper, broken_lines) => {
  const { repo, log } = await withRefusals();
  writeFileSync(log, tamper(readFileSync(log, 'utf8').split('\n')).join('\n'));
  const { status, stdout } = repo.run(['refusals', '--json']);
  expect([status, JSON.parse(stdout)]).toMatchObject([1, { ok: false, broken_lines }]);
});

it('loses nothing to writers at once, or to a torn line', async () => {
  const { repo, tree, log, attempt } = await withRefusals();
  await Promise.all([1, 2, 3, 4].map((n) => repo.start(['somatize', 'found', '--under', 'low', `Recall is 0.7${n}.`])));
  expect(await tree.refusals()).toMatchObject({ ok: true, refused: 7 });
  appendFileSync(log, '{"at":"20');
  await attempt(tree, 'Recall is 0.99.');
  expect(await tree.refusals()).toMatchObject({ refused: 8, broken_lines: [8] });
});

const refusing = (...calls) => Promise.all(calls.map((call) => expect(call).rejects.toThrow(Refusal)));

it('logs what any rule refuses, from the command, the library and apply, and touches no ref or object', async () => {
  const { repo, tree } = await lab();
  const stored = () => repo.refs() + repo.git('count-objects', '-v');
  const before = stored();
  repo.run(['hang', 'why', '--under', 'strict']);
  repo.run(['says', 'strict', 'validate', 'why']);
  await refusing(
    tree.review({ name: '@', verdict: 'pass', message: 'Fine.' }),
    tree.ask({ name: 'q', message: 'Why?', colour: 'red' }),
    tree.apply({ lines: [{ verb: 'says', from: 'strict', says: 'answers', to: 'why' }] }),
    tree.apply({ lines: ['a', 'a'].map((name) => ({ verb: 'ask', name, message: 'Why?' })) }),
    tree.show({ name: 'nowhere' }),
    tree.keep({ file: 'absent.txt' }),
  );
  const { refusals, by_type } = repo.json('refusals', '--replay');
  expect(refusals.map(({ verb, type, codes, replay }) => [verb, type, ...codes, replay.outcome].join(' '))).toEqual([
    'hang link cycle same',
    'says shape bad-input same',
    'review rule own-move same',
    'ask shape bad-input same',
    'says link wrong-pairing same',
    'ask rule name-taken skipped',
  ]);
  expect(by_type.map(({ refused }) => refused)).toEqual([2, 2, 2]);
  expect(stored()).toBe(before);
});

it('marks a refused link or shape fixed by the write that was meant, and replays it as things were', async () => {
  const { tree } = await lab();
  await tree.tried({ name: 'looser', message: 'A looser threshold.' });
  await refusing(
    tree.suppose({ name: 'why', message: 'Short documents are dropped.' }),
    tree.tried({ name: 'wide', under: 'capacity', message: 'Wider layers.' }),
    tree.hang({ child: 'loser', under: 'strict' }),
    tree.hang({ child: 'why', under: 'strict' }),
    tree.policy({ goal: 'recall' }),
  );
  await tree.suppose({ name: 'capacity', message: 'Short documents get dropped.' });
  await tree.tried({ name: 'wide', under: 'capacity', message: 'More units.' });
  await tree.hang({ child: 'looser', under: 'strict' });
  const policy = await tree.policy({ goal: 'recall=max', state: 'archived' }).then(() => tree.head());
  await refusing(tree.ask({ name: 'late', message: 'Why not?' }), tree.run({ name: 'wide', command: ['true'] }));
  await tree.policy({ state: 'active' });
  await tree.ask({ name: 'late', message: 'What else?' });
  const { refusals, replay } = await tree.refusals({ replay: true });
  expect(refusals.map(({ fixed_by }) => fixed_by)).toEqual([
    'capacity',
    'wide',
    'looser',
    null,
    policy.head,
    'late',
    null,
  ]);
  expect(replay).toEqual({ same: 6, different: 0, accepted: 0, skipped: 1 });
});

it('keeps no credential and no long text', async () => {
  const { repo, tree } = await lab();
  const token = `ghp_${'a1B2'.repeat(9)}`;
  await refusing(
    tree.ask({ name: 'q', message: `Use ${token} to log in.` }),
    tree.ask({ name: token, message: 'Why?' }),
    tree.ask({ under: 'nowhere', message: `Why?\n${token}` }),
    tree.ask({ [token]: true }),
    tree.hang({ child: `${'x'.repeat(80)} ${token}`, under: 'why' }),
    tree.ask({ message: `${'word '.repeat(297)}${token}`.padEnd(100_000, ' word') }),
    tree.apply({ lines: [{ verb: token }] }),
    tree.ask({ name: 'q', message: 'word '.repeat(1_000_000) }),
  );
  const { log, refused } = repo.json('refusals');
  expect(refused).toBe(8);
  expect(readFileSync(log, 'utf8')).not.toContain('ghp_');
  expect(readFileSync(log).length).toBeLessThan(8000);
});

it('reads a line that names no verb as a refused finding', async () => {
  const { tree, measure } = await lab();
  await measure('low', { recall: 0.31 });
  const statement = 'Recall is 0.45.';
  const line = JSON.stringify({
    ...{ at: new Date().toISOString(), author: 'Author A <a@example.org>', op: 'create', node: null, name: 'f' },
    ...{ statement, codes: ['UNBOUND_NUMBER'], prev: '0'.repeat(64) },
    detail: { problems: [], claim: { statement, scope: 'attempt low', values: [{ recall: 0.31 }] } },
  });
  const hash = sha(line);
  writeFileSync((await tree.refusals()).log, `${JSON.stringify({ ...JSON.parse(line), hash })}\n`);
  await tree.found({ name: 'f', under: 'low', message: 'Recall is 0.31.' });
  expect((await tree.refusals({ replay: true })).refusals).toMatchObject([
    { verb: 'found', type: 'claim', fixed_by: 'f', replay: { outcome: 'same' } },
  ]);
});

it('knows every verb that is a write', async () => {
  for (const name of VERB_NAMES) if ((await loadVerb(name)).plan) expect([...WRITES.keys()]).toContain(name);
});
