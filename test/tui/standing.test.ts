import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lab } from '../claims/commands/lab.js';
import { of } from '../claims/support.js';
import { ENTER, on, tui } from './support.js';

/** A finding or a decision in each state that is derived. */
async function everyState() {
  const { repo, tree, measure } = await lab();
  await measure('low', { recall: 0.31, leaks: of(0, 25) });
  const found = (name, message, more) => ({ verb: 'found', name, under: 'low', message, ...more });
  await tree.apply({
    lines: [
      found('clean', 'The guard never leaks in 25 prompts.', { exposure: 1000 }),
      ...['doubted', 'built-on', 'old', 'wrong', 'stale', 'gone'].map((name) => found(name, 'Recall is 0.31.')),
      found('bold', 'Recall is 0.99.', { unchecked: true }),
      found('hunch', 'The split looks odd.', { under: 'why' }),
      { verb: 'says', from: 'built-on', says: 'requires', to: 'doubted' },
      { verb: 'says', from: 'built-on', says: 'supersedes', to: 'old' },
      { verb: 'says', from: 'clean', says: 'corrects', to: 'wrong' },
      { verb: 'decide', course: 'pursue', name: 'go-on', about: 'strict', basedOn: 'stale', message: 'Worth more.' },
      { verb: 'withdraw', name: 'gone', message: 'Noise.' },
    ],
  });
  const reviewer = await repo.open({ as: 'Agent B' });
  for (const [name, verdict] of Object.entries({ clean: 'reproduced', doubted: 'objection', stale: 'pass' }))
    await reviewer.review({ name, verdict, message: 'Looked.' });
  await tree.reword({ name: 'stale', message: 'Recall is poor.' });
  return { repo, tree, reviewer };
}

const MARKS = {
  clean: 'reviewed',
  doubted: 'contested',
  'built-on': 'at risk',
  old: 'superseded by built-on',
  wrong: 'superseded by clean, a correction',
  stale: 'needs revalidation',
  gone: 'withdrawn',
  bold: 'unchecked',
  'go-on': 'basis changed',
};

test('the rows and the detail show what is derived, and follow a review as it arrives', async () => {
  const { repo, reviewer } = await everyState();
  const terminal = await tui(repo, { cols: 200, rows: 40 });
  for (const [name, mark] of Object.entries(MARKS)) await terminal.until(new RegExp(`─ ${name} +\\w+ [^│]*${mark}`));
  const screen = await terminal.press('jjj', 'checked, from one seed');
  expect(screen).toContain('leaks: at most 11% (0 of 25, 95%), up to 113 of 1,000');
  expect(screen).toContain('review: checked');
  expect(screen).toContain('evidence: lab_recorded, 1 independent line');
  await terminal.press('jj', 'at risk: it rests on doubted');
  await terminal.press('j'.repeat(7), 'unverified: its words were not checked');
  await reviewer.review({ name: 'doubted', verdict: 'resolved', message: 'Explained.' });
  await terminal.until(/built-on +finding +→ requires doubted/);
});

test('status, the report and the figure show it too', async () => {
  const { repo, tree } = await everyState();
  expect(await tree.status()).toMatchObject({
    contested: [{ name: 'doubted' }],
    at_risk: [{ name: 'built-on' }],
    needs_revalidation: [{ name: 'stale' }],
    unchecked: [{ name: 'bold' }],
    basis_changed: [{ name: 'go-on' }],
  });
  await tree.draw({ output: 'tree.svg' });
  const drawn = [...readFileSync(join(repo.cwd, 'tree.svg'), 'utf8').matchAll(/<text[^>]*>([^<]*)/g)];
  const { content } = await tree.export({ format: 'markdown' });
  for (const words of [drawn.map(([, text]) => text).join(' '), content]) {
    for (const mark of [...Object.values(MARKS), 'unverified', 'from one seed', 'leaks at most 11% (0 of 25, 95%)'])
      expect(words).toContain(mark);
  }
});

test('a finding that its form cannot get past the rules is in the refusal log', async () => {
  const { repo, tree, measure } = await lab();
  await measure('low', { recall: 0.31 });
  const terminal = await tui(repo, { cols: 120, rows: 40 });
  await terminal.press('jj', on('low'));
  await terminal.press('f', 'Enter');
  await terminal.press('Recall is 0.45.', 'Recall is 0.45.');
  await terminal.press(ENTER, 'UNBOUND_NUMBER');
  expect((await tree.refusals()).refusals).toMatchObject([{ verb: 'found', statement: 'Recall is 0.45.' }]);
});
