import { expect, test } from 'vitest';
import { forge } from '../support/forge.js';
import { repository } from '../support/sandbox.js';

async function investigated(options) {
  const repo = repository(5);
  const tree = await repo.open(options);
  await tree.ask({ name: 'why-recall', message: 'What holds recall down?' });
  await tree.suppose({ name: 'strict', under: 'why-recall', message: 'The threshold drops short documents.' });
  await tree.tried({ name: 'loose', under: 'strict', cites: 'c2', message: 'Loosened the threshold.' });
  await tree.found({ name: 'no-gain', under: 'loose', refutes: 'strict', message: 'Recall did not move.' });
  await tree.tried({ name: 'bigger', under: 'why-recall', cites: 'c4', message: 'A bigger encoder.' });
  await tree.decide({ course: 'abandon', name: 'drop', about: 'strict', basedOn: 'no-gain', message: 'No gain.' });
  return { repo, tree };
}

const names = (moves) => moves.map(({ name }) => name);

test('the outline folds an abandoned line with its count and reason, and shows a branch taken up inside it', async () => {
  const { repo, tree } = await investigated();
  await tree.hang({ child: 'bigger', under: 'loose' });
  expect(repo.ok('decide', 'pursue', 'keep', '--about', 'bigger', '-m', 'Still worth it.')).toContain('revives bigger');
  expect(repo.ok('moves')).toMatchInlineSnapshot(`
    "why-recall · question · open · What holds recall down?
      strict · hypothesis · refuted · pruned · The threshold drops short documents.
        ⋯ 3 moves folded · abandon by drop · No gain.
        bigger · attempt · A bigger encoder.
          keep · decision · pursue · Still worth it.
      bigger · attempt · A bigger encoder. (again)"
  `);
  expect(repo.ok('moves', 'loose', '--all-lines')).toMatchInlineSnapshot(`
    "loose · attempt · pruned · Loosened the threshold.
      no-gain · finding · refutes strict · pruned · Recall did not move.
      bigger · attempt · A bigger encoder.
        keep · decision · pursue · Still worth it."
  `);
  expect(repo.json('moves').folded).toEqual([
    { root: 'strict', by: 'drop', course: 'abandon', why: 'No gain.', hides: ['strict', 'loose', 'no-gain'] },
  ]);
  expect(repo.ok()).toBe(repo.ok('moves'));
});

test("a deep chain's outline gives the depth instead of indenting for ever", async () => {
  const repo = repository();
  await (
    await repo.open()
  ).apply({
    lines: Array.from({ length: 10_000 }, (_, n) => ({
      verb: 'ask',
      name: `q${n}`,
      message: 'Why?',
      under: n ? '@' : [],
    })),
  });
  expect(repo.ok('moves').split('\n').at(-1)).toBe(`${' '.repeat(48)}[9999] q9999 · question · open · Why?`);
});

test('an invalid commit reopens the hypothesis and shakes the decision; sound puts both back', async () => {
  const { repo } = await investigated();
  expect(repo.ok('verdict', 'invalid', 'loose', '-m', 'Stale cache.').split('\n').slice(1)).toEqual([
    '  withdrawn: loose, no-gain',
    '  strict: refuted → open',
    '  the decision drop rested on no-gain',
  ]);
  expect(repo.json('status')).toMatchObject({
    basis_fell: [{ name: 'drop', fell: ['no-gain'] }],
    open_questions: [{ name: 'why-recall' }],
    no_finding: [{ name: 'bigger' }],
  });
  expect(repo.ok('show', 'strict')).toMatch(
    /open: all that spoke to it was withdrawn[^]*no-gain refutes it \(withdrawn: commit \w+ is invalid: Stale cache\.\)/,
  );
  expect(repo.json('verdict', 'sound', 'c2').blast_radius).toMatchObject({
    restored: ['loose', 'no-gain'],
    standings: [{ to: 'refuted' }],
  });
  expect(repo.json('status').basis_fell).toEqual([]);
});

test('a decision that names no basis is shaken by what falls after it, not before', async () => {
  const { tree } = await investigated();
  await tree.decide({ course: 'abandon', name: 'again', about: 'strict', message: 'Still no.' });
  expect(
    (await tree.withdraw({ name: 'no-gain', message: 'Misread.' })).blast_radius.decisions.map(({ name }) => name),
  ).toEqual(['drop', 'again']);
  await tree.decide({ course: 'abandon', name: 'knowingly', about: 'strict', message: 'No time either way.' });
  expect((await tree.status()).basis_fell).toEqual([]);
  expect((await tree.restore({ name: 'no-gain' })).blast_radius.standings).toEqual([
    { name: 'strict', from: 'open', to: 'refuted' },
  ]);
});

test('doubt is inherited along git history until a sound verdict, and withdraws nothing', async () => {
  const { repo, tree } = await investigated();
  const doubted = async () =>
    Promise.all(['c1', 'c2', 'c3', 'c4', 'c5'].map(async (rev) => (await tree.here({ rev })).doubted));
  await tree.verdict({ verdict: 'invalid', rev: 'c2' });
  expect(await doubted()).toEqual([false, true, true, true, true]);
  expect(await tree.show({ name: 'bigger' })).toMatchObject({
    withdrawn: false,
    commits: [{ doubt_from: repo.git('rev-parse', 'c2') }],
  });
  await tree.verdict({ verdict: 'sound', rev: 'c3' });
  await tree.verdict({ verdict: 'invalid', rev: 'c4' });
  expect(await doubted()).toEqual([false, true, false, true, true]);
});

test('a verdict reaches what the commit was rewritten from if the content is the same, and lists the rest', async () => {
  const { repo, tree } = await investigated();
  const [same, other] = ['c2', 'c4'].map((tag) => repo.git('rev-parse', tag));
  const rebased = repo.git('commit-tree', 'c2^{tree}', '-m', 'Rebased');
  forge(
    repo,
    [same, other].map((ref) => ({
      kind: 'rewrite',
      ref,
      payload: { to: rebased, tree: repo.git('rev-parse', `${ref}^{tree}`) },
    })),
  );
  expect(repo.ok('verdict', 'invalid', rebased)).toContain(`git somatize verdict invalid ${other.slice(0, 12)}`);
  expect(names((await tree.moves()).moves.filter(({ withdrawn }) => withdrawn))).toEqual(['loose', 'no-gain']);
});

test('a rebased commit points back to a verdict, though no move cites what was judged', () => {
  const repo = repository();
  const [judged, rebased] = [repo.git('rev-parse', 'c2'), repo.git('commit-tree', 'c3^{tree}', '-m', 'Rebased')];
  repo.ok('verdict', 'invalid', judged, '-m', 'It leaked.');
  forge(repo, [{ kind: 'rewrite', ref: judged, payload: { to: rebased } }]);
  for (const verb of ['here', 'log']) expect(repo.ok(verb, rebased)).toMatch(/rewritten from .*, judged invalid$/m);
});

test('where a move and a revision share a name, the move wins unless the ref is spelled out', async () => {
  const { repo } = await investigated();
  repo.git('branch', 'loose', 'c5');
  expect(repo.json('show', 'loose').kind).toBe('attempt');
  expect(['loose', 'refs/heads/loose'].map((rev) => repo.json('here', rev).subject)).toEqual(['c2', 'c5']);
});

test('rewording and renaming keep the id, the author, the edges and the old words', async () => {
  const { repo } = await investigated();
  const { id, who, when } = repo.json('show', 'strict');
  repo.ok('reword', 'strict', '-m', 'Only under 40 words.', '--as', 'editor');
  repo.ok('rename', 'strict', 'Strict');
  const shown = repo.json('show', 'strict');
  expect(shown).toMatchObject({ name: 'Strict', id, who, when, prose: 'Only under 40 words.', standing: 'refuted' });
  expect(shown.history.map(({ text }) => text)).toEqual([
    'The threshold drops short documents.',
    'Only under 40 words.',
    '',
  ]);
  expect(repo.json('retract', 'no-gain', 'refutes', 'Strict').standing).toBe('open');
  expect(repo.json('moves').says).toEqual([]);
});

test('moves --at goes back to a head or a date', async () => {
  let day = 0;
  const { repo, tree } = await investigated({ now: () => Date.UTC(2026, 2, 1 + day, 12) });
  const before = await tree.moves();
  day = 5;
  await tree.verdict({ verdict: 'invalid', rev: 'c2' });
  for (const at of [before.head.slice(0, 10), '2026-03-01', '2026-03-06T11:59Z'])
    expect(repo.json('moves', '--at', at)).toEqual(before);
  expect(repo.json('moves', '--at', '2026-02-28').moves).toEqual([]);
});

test('why goes from a line through blame to the attempt, what it was for and what it found', async () => {
  const { repo, tree } = await investigated();
  repo.commit('Add the script', { 'src/train.py': 'a = 1\nb = 1\n' });
  await tree.tried({
    name: 'raise-b',
    under: 'strict',
    cites: repo.commit('Raise b', { 'src/train.py': 'a = 1\nb = 2\n' }),
    message: 'Raised b.',
  });
  await tree.found({ name: 'b-helps', under: '@', message: 'It helps.' });
  repo.write('src/train.py', 'a = 1\nb = 2\nc = 3\n');
  const line = repo.in('src').json('why', 'train.py:2');
  expect([names(line.commits[0].moves), names(line.reasons)]).toEqual([
    ['raise-b'],
    ['why-recall', 'strict', 'b-helps'],
  ]);
  expect(repo.json('why', 'src/train.py:1')).toMatchObject({
    commits: [{ moves: [] }],
    first_cited: { subject: 'Raise b' },
  });
  expect(repo.ok('why', 'src/train.py')).toMatch(
    /raise-b[^]*no move cites the other 1 commit\nnot committed yet: 1 line/,
  );
});

test('search ranks, forgives slips, and says what came of an attempt', async () => {
  const { repo, tree } = await investigated();
  await tree.note({ rev: 'c1', message: 'Needs the old tokenizer.' });
  const found = async (words) => names((await tree.search({ words })).moves);
  expect(await found('threshold for short documents')).toEqual(['strict', 'loose']);
  for (const slip of ['encoders', 'encdoer', 'enocder', 'ncoder', 'BIGER'])
    expect(await found(slip)).toEqual(['bigger']);
  expect(await found('quantisation')).toEqual([]);
  expect(repo.ok('search', 'was loosening tried?')).toMatch(
    /^loose .*\n {2}abandon by drop: No gain\.\n {2}found: no-gain .*\n\nTried: loose\.$/,
  );
  expect((await tree.search({ words: 'tokenizer' })).notes).toHaveLength(1);
});

test('long lists are cut for a person and whole for a program', async () => {
  const repo = repository();
  await (
    await repo.open()
  ).apply({ lines: Array.from({ length: 40 }, (_, n) => ({ verb: 'ask', name: `q${n}`, message: 'Why?' })) });
  expect(repo.ok('status')).toContain('and 25 more');
  expect(repo.ok('status', '--all')).toContain('q0 ·');
  expect(repo.json('status').open_questions).toHaveLength(40);
});

test('what is already retracted or restored is refused, and nothing is written', async () => {
  const { tree } = await investigated();
  const edge = { from: 'no-gain', says: 'refutes', to: 'strict' };
  await tree.retract(edge);
  await tree.withdraw({ name: 'loose', message: 'Noise.' });
  await tree.restore({ name: 'loose' });
  const before = await tree.head();
  await expect(tree.retract(edge)).rejects.toMatchObject({ code: 'unknown-edge' });
  await expect(tree.restore({ name: 'loose' })).rejects.toMatchObject({ code: 'not-withdrawn' });
  expect(await tree.head()).toEqual(before);
});

test("a search by commit message finds the code's commit, never the journal's", () => {
  const repo = repository();
  const commit = repo.commit('Lower the threshold', { 'a.txt': 'a' });
  repo.ok('tried', 'threshold', '-m', 'Lowered.');
  repo.ok('cite', 'threshold', ':/threshold');
  expect(repo.json('show', 'threshold').cites).toEqual([{ what: 'commit', id: commit }]);
  expect(repo.run(['here', ':/^tried']).status).toBe(2);
});

test('the bare command, piped, gives the help until there is an outline', () => {
  const repo = repository();
  expect(repo.ok()).toMatch(/^No moves yet.*\n\nusage: git somatize[^]+Examples/);
  expect(repo.ok('moves')).not.toContain('usage');
  repo.ok('found', 'noise', '-m', 'A dip.');
  repo.ok('withdraw', 'noise', '-m', 'Misread.');
  expect(repo.ok().trim()).toBe('noise · finding · withdrawn (Misread.) · A dip.');
  expect(repo.ok('moves', '--at', '2001-01-01').trim()).toBe('There were no moves then.');
});

test.each([
  [['moves', '--at', '2026-02-31'], 'neither a date'],
  [['moves', '--at', '2026-13-01'], 'neither a date'],
  [['moves', '--all-lines=true'], '--all-lines takes no value'],
  [['search', 'x', '--limit', '0'], '1 or more'],
  [['why', 'absent.txt'], 'one file that git tracks'],
])('%j is refused with its cause', (args, cause) => {
  expect(repository().run(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});
