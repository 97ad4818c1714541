import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { lab } from './lab.js';

/** A finding `f` that validates the hypothesis, a finding `g` that requires it, and a decision `d` based on it. */
async function investigation() {
  const made = await lab();
  const { repo, tree, measure } = made;
  await measure('low', { recall: 0.31 });
  await tree.found({ name: 'f', under: 'low', validates: 'strict', message: 'Recall is 0.31.' });
  await tree.found({ name: 'g', under: 'why', message: 'Short documents need their own model.' });
  await tree.says({ from: 'g', says: 'requires', to: 'f' });
  await tree.decide({ course: 'pursue', name: 'd', about: 'strict', basedOn: 'f', message: 'Loosen it.' });
  const review = (who, verdict) => repo.json('review', 'f', verdict, '-m', 'I looked.', '--as', who);
  return { ...made, review };
}

describe('review', () => {
  it('is pinned to the wording reviewed', async () => {
    const { repo, tree, review, row } = await investigation();
    expect((await row('f')).review).toBe('unchecked');
    expect(review('Reviewer B', 'reproduced').review).toBe('checked');
    await tree.reword({ name: 'f', message: 'Recall is 31%.' });
    expect(repo.ok('show', 'f')).toContain('needs_revalidation');
    expect(await row('d')).toMatchObject({ basis_changed: true });
    expect(review('Reviewer B', 'not_reproduced').review).toBe('contested');
    await tree.reword({ name: 'f', message: 'Recall was 0.31 in this run.' });
    expect((await row('f')).review).toBe('needs_revalidation');
  });

  it('is refused of your own move or wording, though you may comment', async () => {
    const { repo, refused, row } = await investigation();
    expect(refused('review', 'f', 'pass', '-m', 'Fine.').code).toBe('own-move');
    expect(refused('review', 'f', 'pass', '-m', 'Fine.', '--as', 'a@example.org').code).toBe('own-move');
    repo.ok('reword', 'f', '-m', 'Recall is 31%.', '--as', 'Editor C');
    expect(refused('review', 'f', 'pass', '-m', 'Fine.', '--as', 'Editor C').code).toBe('own-move');
    repo.ok('review', 'f', 'comment', '-m', 'The split is the usual one.');
    expect((await row('f')).review).toBe('unchecked');
    expect(refused('review', 'f', 'passs', '-m', 'Fine.').hint).toContain('pass');
  });

  it('puts what rests on a contested finding at risk, until the objector resolves it', async () => {
    const { repo, review, row } = await investigation();
    expect(review('Reviewer B', 'objection').blast_radius).toMatchObject({
      at_risk: ['g'],
      decisions: [{ name: 'd' }],
    });
    expect([await row('f'), await row('g')]).toMatchObject([{ fallen: true }, { at_risk: ['f'] }]);
    expect(repo.ok('status')).toMatch(/Contested in review\n {2}f [^]*At risk[^]*\n {2}g /);
    repo.ok('draw', '-o', 'tree.svg');
    expect(readFileSync(join(repo.cwd, 'tree.svg'), 'utf8')).toMatch(/contested/);
    expect(review('Reviewer C', 'resolved').review).toBe('contested');
    expect(review('Reviewer B', 'resolved').review).toBe('unchecked');
    expect((await row('g')).at_risk).toEqual([]);
  });

  it("counts only the named reviewers, who may resolve anyone's objection", async () => {
    const { repo, review } = await investigation();
    repo.ok('policy', '--reviewer', 'b@example.org', '--reviewer', 'Reviewer C');
    expect(review('Visitor D', 'fail')).toMatchObject({ official: false, review: 'unchecked' });
    expect(review('Reviewer B <b@example.org>', 'objection').review).toBe('contested');
    expect(review('Reviewer C', 'resolved').review).toBe('unchecked');
  });
});

describe('derived standing', () => {
  it("stops counting a replaced finding's edges, and counts them again if the replacement falls", async () => {
    const { repo, tree, row } = await investigation();
    await tree.found({ name: 'h', under: 'low', message: 'Recall of 0.31 is as expected.' });
    repo.ok('says', 'h', 'corrects', 'f');
    expect(await row('f')).toMatchObject({ lifecycle: 'superseded', fallen: false });
    expect([await row('strict'), await row('d')]).toMatchObject([{ standing: 'open' }, { basis_changed: true }]);
    await tree.withdraw({ name: 'h', message: 'A slip.' });
    expect((await row('strict')).standing).toBe('validated');
  });

  it('raises the evidence with a rerun that agrees, which is no second seed, and with a source', async () => {
    const { repo, tree, reporting, row } = await investigation();
    expect(await row('strict')).toMatchObject({ evidence: 'lab_recorded', independent_lines: 1 });
    reporting({ recall: 0.31 }).ok('rerun', 'low', '--yes');
    expect((await row('f')).evidence).toBe('project_rerun');
    expect((await tree.found({ under: 'low', message: 'Recall stays 0.31.' })).seeds).toBe(1);
    repo.ok('cite', 'strict', '--source', '10.1000/182');
    expect(await row('strict')).toMatchObject({ evidence: 'external', independent_lines: 2 });
  });

  it('puts a comparison at risk when the other side falls', async () => {
    const { tree, measure, row } = await investigation();
    await measure('before', { recall: 0.61 });
    await tree.found({ name: 'h', under: 'low', message: 'Recall fell from 0.61 to 0.31.' });
    await tree.withdraw({ name: 'before', message: 'It read the training split.' });
    expect(await row('h')).toMatchObject({ withdrawn: false, at_risk: ['before'] });
    await tree.reword({ name: 'h', message: 'Recall is 0.31.' });
    expect((await row('h')).at_risk).toEqual([]);
  });
});

describe('policy', () => {
  it('adds to its lists, clears them on request, and writes nothing when nothing changes', async () => {
    const { repo, refused } = await lab();
    repo.ok('policy', '--goal', 'recall=max', '--constant', '1,024');
    repo.ok('policy', '--goal', 'minimize', '--constant', '0.5');
    const before = repo.refs();
    repo.ok('policy', '--constant', '0.5');
    expect(repo.json('policy')).toEqual({
      reviewers: [],
      goal: { recall: 'max', '*': 'min' },
      constants: [1024, 0.5],
      state: 'active',
      strict: false,
    });
    expect(repo.refs()).toBe(before);
    expect(repo.json('policy', '--clear', 'constants', '--constant', '7').constants).toEqual([7]);
    expect(refused('policy', '--constant', 'many').message).toBe('"many" is not a number');
    expect(refused('policy', '--goal', 'recall').hint).toContain('recall=max');
  });

  it('is made lenient again by a program', async () => {
    const { tree } = await lab();
    await tree.policy({ strict: true });
    expect((await tree.policy({ constant: '3' })).strict).toBe(true);
    expect((await tree.policy({ strict: false })).strict).toBe(false);
  });

  it.each(['archived', 'published'])('closes a tree that is %s until it is reopened', async (state) => {
    const { repo, refused } = await lab();
    repo.ok('policy', '--state', state);
    expect(refused('ask', 'Is there more?').code).toBe('closed-tree');
    repo.ok('policy', '--state', 'active');
    repo.ok('ask', 'Is there more?');
  });
});
