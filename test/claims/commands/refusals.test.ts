import { createHash } from 'node:crypto';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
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
  lines.push(JSON.stringify({ ...JSON.parse(older), hash: createHash('sha256').update(older).digest('hex') }));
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
