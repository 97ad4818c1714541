import { describe, expect, it } from 'vitest';
import { of } from '../support.js';
import { lab } from './lab.js';

const codesOf = (writing) =>
  writing.then(
    () => [],
    (refusal) => refusal.details.problems.map(({ code }) => code),
  );

describe('found', () => {
  it('binds its numbers in one line, and says that it is from one seed', async () => {
    const { repo, measure } = await lab();
    await measure('low', { recall: 0.312, loss: 1.8 }, { args: ['--threshold', '2.5'] });
    expect(repo.ok('found', 'f', '--under', 'low', '-m', 'Recall is 31% at threshold 2.5.')).toBe(
      'f · finding · Recall is 31% at threshold 2.5.\n  checked, from one seed\n  recall: 0.312',
    );
    expect(repo.ok('show', 'f')).toContain('from one seed');
  });

  it('lets no inconclusive finding settle a hypothesis, whichever is written first', async () => {
    const { repo, refused, row } = await lab();
    const noisy = ['--kind', 'inconclusive', '-m', 'Too noisy to tell.'];
    const refusal = { code: 'wrong-pairing', message: expect.stringContaining('cannot be inconclusive') };
    expect(refused('found', 'f', '--refutes', 'strict', ...noisy)).toMatchObject(refusal);
    repo.ok('found', 'f', '--answers', 'why', '--partly', ...noisy);
    expect(refused('says', 'f', 'validates', 'strict', '--partly')).toMatchObject(refusal);
    expect((await row('strict')).standing).toBe('open');
    repo.ok('found', 'g', '--refutes', 'strict', '-m', 'It makes no odds.');
    expect(refused('reword', 'g', ...noisy)).toMatchObject(refusal);
    repo.ok('retract', 'g', 'refutes', 'strict');
    expect(repo.json('reword', 'g', ...noisy).claim_kind).toBe('inconclusive');
  });

  it('refuses with the code, the words, the sum and a sentence that then passes', async () => {
    const { repo, measure, refused } = await lab();
    await measure('guard', { leaks: of(0, 50) });
    const { stderr, details } = refused('found', '--under', 'guard', '--exposure', '200000', 'It never leaks.');
    expect(stderr).toContain(
      "ABSOLUTE_UNDERPOWERED: 'never' means at most 5.8% (0 of 50, 95%), up to 11,631 of 200,000",
    );
    expect(stderr).toContain(`"${details.honest.statement}"`);
    const found = repo.json('found', '--under', 'guard', '--exposure', '200000', details.honest.statement);
    expect(found).toMatchObject({
      check: 'checked',
      bounds: [{ key: 'leaks', k: 0, n: 50, lo: 0, unruled_out: 11_631 }],
    });
    expect(repo.ok('show', found.name)).toContain('up to 11,631 of 200,000 not ruled out');
  });

  it('does not let seeds that score the same items back what one of them could not', async () => {
    const { repo, tree, measure } = await lab();
    for (const seed of ['a', 'b', 'c']) await measure('guard', { leaks: of(0, 50) }, { args: [seed] });
    const found = (message) => tree.found({ under: 'guard', message, holds: '50 prompts' });
    expect(await codesOf(found('It never leaks.'))).toEqual(['ABSOLUTE_UNDERPOWERED']);
    const { name, bounds } = await found('It never leaks in 50 prompts.');
    expect(bounds).toMatchObject([{ k: 0, n: 150, independent: 50, hi: expect.closeTo(0.058155, 6) }]);
    repo.write('paper.md', `It never leaks [[${name}]].`);
    for (const command of [
      ['show', name],
      ['check', 'paper.md'],
    ])
      expect(repo.ok(...command)).toContain('at most 5.8% (0 of 150 over seeds, weighed as 50, 95%)');
  });

  it('holds an absolute to the attempt it is said of, or else to every attempt behind it', async () => {
    const { tree, measure } = await lab();
    await measure('guard', { leaks: of(0, 100) });
    await measure('bare', { leaks: of(4, 100) });
    for (const [under, message, codes] of [
      ['guard bare', 'It never leaks in 100 prompts.', ['COUNT_CONTRADICTS']],
      ['bare guard', 'It never leaks in 100 prompts.', ['COUNT_CONTRADICTS']],
      ['guard bare', 'Leaks are impossible in 100 prompts.', ['COUNT_CONTRADICTS']],
      ['guard', 'Over 100 prompts bare never leaks.', ['COUNT_CONTRADICTS']],
      ['bare guard', 'With guard, it never leaks in 100 prompts.', []],
      ['guard bare', 'It never leaks in 100 prompts, down from 4 leaks.', []],
      ['guard', 'Unlike bare it never leaks in 100 prompts.', []],
      ['bare', 'It leaks in 4 of 100 prompts, while guard never leaks.', []],
    ])
      expect([message, await codesOf(tree.found({ under: under.split(' '), message }))]).toEqual([message, codes]);
  });

  it('takes the numbers of invocations as settings, and not as effects', async () => {
    const { tree, measure } = await lab();
    await measure('high', { val_acc: 0.812 }, { args: ['--lr', '3e-4'] });
    await measure('low', { val_acc: 0.847 }, { args: ['--lr', '1e-4', '--epochs', '10', '--seed', '2'] });
    for (const [message, codes] of [
      ['Going from 3e-4 to 1e-4 gains 3.5 points of accuracy in 10 epochs.', []],
      ['Accuracy is 0.847 at 3e-4.', ['UNBOUND_NUMBER']],
      ['Accuracy improves by 10%.', ['UNBOUND_NUMBER']],
      ['It is 2x better than high.', ['UNBOUND_NUMBER']],
      ['Accuracy is lower than high.', ['COMPARISON_REVERSED']],
    ])
      expect([message, await codesOf(tree.found({ under: 'low', message }))]).toEqual([message, codes]);
  });

  it('takes the mean and spread of the seeds that stand, or one trial with --in', async () => {
    const { tree, measure } = await lab();
    const seeds = [];
    for (const recall of [0.3, 0.34, 0.9]) seeds.push(await measure('low', { recall }));
    await measure('low', { recall: 0.01 }, { env: { STATUS: '1' } });
    await tree.withdraw({ name: seeds[2], message: 'The disk was full.' });
    const found = await tree.found({ under: 'low', message: 'Recall is 0.32 ± 0.03 over 2 seeds.' });
    expect(found).toMatchObject({ seeds: 2, measured: [{ key: 'recall', value: expect.closeTo(0.32) }] });
    expect(await codesOf(tree.found({ under: 'low', message: 'Recall is 0.90.' }))).toEqual(['UNBOUND_NUMBER']);
    expect(await codesOf(tree.found({ in: seeds[0], message: 'Recall is 0.34.' }))).toEqual(['UNBOUND_NUMBER']);
    expect(await tree.found({ in: seeds[1], message: 'Recall is 0.34.' })).toMatchObject({
      check: 'checked',
      seeds: 1,
    });
  });

  it('binds the values of attempts that it sits beside or names, and of no others', async () => {
    const { tree, measure } = await lab();
    await measure('before', { recall: 0.61 });
    await measure('far', { recall: 0.77 }, { under: 'why' });
    await measure('low', { recall: 0.31 });
    const found = (message, more) => tree.found({ under: 'low', message, ...more });
    expect((await found('Recall fell from 0.61 to 0.31.')).measured).toMatchObject([
      { value: 0.31 },
      { attempt: 'before' },
    ]);
    expect(await codesOf(found('Recall fell from 0.77 to 0.31.'))).toEqual(['UNBOUND_NUMBER']);
    expect(await codesOf(found('Recall is 0.46 lower than in [[far]].'))).toEqual([]);
    expect(await codesOf(found('Recall is higher than far.'))).toEqual(['COMPARISON_REVERSED']);
    expect(await codesOf(found('It fell by 0.46.', { measure: ['recall', 'far:recall'] }))).toEqual([]);
    expect(await codesOf(found('Recall is low.', { measure: 'recal' }))).toEqual(['MEASUREMENT_UNKNOWN_FIELD']);
  });

  it('lets only an attempt under a hypothesis show a cause', async () => {
    const { tree, measure } = await lab();
    await measure('test', { recall: 0.31 });
    await measure('look', { recall: 0.31 }, { under: 'why' });
    const message = 'The drop is due to the threshold.';
    expect(await codesOf(tree.found({ under: 'test', message }))).toEqual([]);
    expect(await codesOf(tree.found({ under: 'look', message }))).toEqual(['CAUSAL_WITHOUT_INTERVENTION']);
  });

  it('takes its scope, kind and power from options, and constants from the policy', async () => {
    const { repo, tree, measure, refused } = await lab();
    await measure('low', { recall: 0.31 });
    const short = ['found', '--under', 'low', 'Recall is 0.31 on documents of 40 words.'];
    expect(refused(...short).codes).toEqual(['UNBOUND_NUMBER']);
    expect(repo.json(...short, '--holds', 'Documents of 40 words').holds).toBe('Documents of 40 words');
    await tree.policy({ constant: '40' });
    expect(repo.json(...short).check).toBe('checked');
    const none = ['found', '--under', 'low', '--kind', 'exclusion', 'Pooling is not the source.'];
    expect(refused(...none).codes).toEqual(['EXCLUSION_WITHOUT_POWER']);
    expect(repo.json(...none, '--power')).toMatchObject({ claim_kind: 'exclusion', power: true });
    expect(refused(...short, '--exposure', '-3').message).toContain('--exposure');
    expect(refused(...short, '--holds', `ghp_${'a1B2'.repeat(9)}`).code).toBe('credential');
  });

  it('records an unchecked finding, which is marked wherever it is shown', async () => {
    const { repo, measure, row } = await lab();
    await measure('low', { recall: 0.31 });
    expect(repo.ok('found', 'f', '--under', 'low', '--unchecked', '-m', 'Recall is 0.9.')).toContain('UNBOUND_NUMBER');
    for (const view of [['moves'], ['status'], ['show', 'f'], ['show', 'low']])
      expect(repo.ok(...view)).toContain('unchecked');
    expect((await row('f')).check).toBe('unchecked');
  });

  it('accepts a finding with no trial as unverified, and under a strict policy neither', async () => {
    const { repo, measure, refused, row } = await lab();
    await measure('low', { recall: 0.31 });
    expect(repo.ok('found', 'f', '--under', 'why', '-m', 'It always scores 0.9.')).toContain('unverified');
    expect(await row('f')).toMatchObject({ check: 'unverified', evidence: 'unverified' });
    repo.ok('policy', '--strict');
    expect(refused('found', '--under', 'why', 'It seems fine.').codes).toEqual(['EVIDENCE_MISSING']);
    expect(refused('found', '--under', 'low', '--unchecked', 'Recall is 0.9.').code).toBe('must-be-checked');
    expect(refused('found', '--under', 'low', 'Recall is 0.9.').stderr).not.toContain('--unchecked');
    expect(refused('reword', 'f', '-m', 'It still seems fine.').codes).toEqual(['EVIDENCE_MISSING']);
    repo.ok('policy', '--no-strict');
    repo.ok('found', '--under', 'why', 'It seems fine.');
  });

  it('is checked as a line of apply, which then writes nothing', async () => {
    const { repo, measure, refused } = await lab();
    await measure('low', { recall: 0.31 });
    const lines = [0.31, 0.9].map((value) =>
      JSON.stringify({ verb: 'found', under: ['low'], message: `Recall is ${value}.` }),
    );
    expect(refused('apply', repo.write('lines.jsonl', lines.join('\n'))).message).toMatch(
      /^line 2: [^]*UNBOUND_NUMBER/,
    );
  });
});

describe('reword', () => {
  it('checks a finding again, with what was declared before', async () => {
    const { repo, tree, measure, refused, row } = await lab();
    await measure('low', { recall: 0.31 });
    await tree.found({ name: 'f', under: 'low', message: 'Recall is 0.9.', holds: 'Under 40 words', unchecked: true });
    expect(refused('reword', 'f', '-m', 'Recall is 0.8.').codes).toEqual(['UNBOUND_NUMBER']);
    expect(repo.json('reword', 'f', '-m', 'Recall is 0.31 under 40 words.').check).toBe('checked');
    expect(refused('reword', 'f', '--holds', '').codes).toEqual(['UNBOUND_NUMBER']);
    repo.ok('reword', 'f', '--exposure', '1000');
    expect(await row('f')).toMatchObject({ prose: 'Recall is 0.31 under 40 words.', exposure: 1000, check: 'checked' });
    expect(refused('reword', 'why', '--power').message).toContain('only a finding is checked');
  });

  it('holds a finding written before the run against the trials there are now', async () => {
    const { tree, measure, row } = await lab();
    await tree.tried({ name: 'low', under: 'strict', message: 'A try' });
    await tree.found({ name: 'f', under: 'low', message: 'Recall is 0.9.' });
    const id = await measure('low', { recall: 0.31 });
    expect(await codesOf(tree.reword({ name: 'f', message: 'Recall is 0.9.' }))).toEqual(['UNBOUND_NUMBER']);
    await tree.reword({ name: 'f', message: 'Recall is 0.31.' });
    expect(await row('f')).toMatchObject({ check: 'checked', cites: [{ what: 'trial', id }] });
  });
});
