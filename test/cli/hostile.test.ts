import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Refusal } from '../../src/format/refusal.js';
import { forge } from '../support/forge.js';
import { names, repository } from '../support/sandbox.js';
import { CONTROL, NASTY, strangers } from '../support/stranger.js';

const COMMANDS = [
  ...[
    'moves',
    'moves --all-lines',
    'status',
    'brief',
    'here',
    'why log.txt',
    'search title',
    'order',
    'policy',
    'verify',
  ],
  ...[
    'show h',
    'show a',
    'show f',
    'show d',
    'trials',
    'data',
    'log',
    'diff a HEAD~1',
    'plot a',
    'rerun a',
    'take h',
    'doctor',
  ],
  ...['export --format markdown', 'export --format mermaid', 'export --format hypgraph', 'draw', 'restore f', 'go a'],
];

test("a stranger's text reaches no terminal as control codes, and nothing in it is run", () => {
  const repo = strangers();
  for (const command of COMMANDS) {
    for (const form of [[], ['--json']]) {
      const { stdout, stderr } = repo.run([...command.split(' '), ...form], { input: '' });
      expect(stdout + stderr, command).not.toMatch(CONTROL);
      expect(stderr, command).not.toContain('itself failed');
    }
  }
  expect(repo.json('show', 'h').prose).toBe(NASTY);
  expect(readdirSync(repo.sandbox.path, { recursive: true }).filter((path) => /pwned|escape/.test(path))).toEqual([]);
});

test('names and revisions that could be options or paths are ignored, with a notice', () => {
  const repo = strangers();
  expect(names(repo)).toEqual(['h', 'a', 'f', 'd']);
  expect(repo.json('status').ignored).toHaveLength(9);
});

test('it stays text in notes, in pictures, and in a rerun that was agreed to', () => {
  const repo = strangers();
  repo.ok('init');
  expect(repo.git('log', '-1')).toContain('touch pwned');
  expect(repo.git('log', '-1')).not.toMatch(CONTROL);
  for (const name of ['out.svg', 'out.html']) {
    repo.ok('draw', '-o', name);
    expect(readFileSync(join(repo.cwd, name), 'utf8')).not.toContain('<img src=x');
  }
  expect(repo.run(['rerun', 'a', '--yes']).status).toBe(2);
  expect(existsSync(join(repo.cwd, '../../pwned'))).toBe(false);
});

test('completion offers it as text', () => {
  const { stdout } = strangers().run(['__complete', 'show', '']);
  expect(stdout).toContain('touch pwned');
  expect(stdout).not.toMatch(CONTROL);
});

test('the library gives it as it is, or a refusal', async () => {
  const tree = await strangers().open();
  const verbs = ['show', 'moves', 'brief', 'trials', 'plot', 'data', 'draw', 'rerun', 'take', 'go'];
  for (const name of ['h', 'a', 'f', 'd', '--force', '../../escape', NASTY]) {
    for (const verb of verbs) await tree[verb]({ name }).catch((error) => expect(error).toBeInstanceOf(Refusal));
  }
  expect((await tree.trials()).trials).toMatchObject([{ argv: ['touch', 'pwned', NASTY], why: NASTY }]);
});

test('a word that looks like an option never reaches git as one', async () => {
  const repo = repository();
  const tree = await repo.open();
  await tree.tried({ name: 'a', cites: 'c1', message: 'It.' });
  const before = repo.refs();
  for (const word of ['--output=pwned', '--all', '-h']) {
    const calls = [
      ['here', { rev: word }],
      ['show', { name: word }],
      ['why', { path: word }],
      ['brief', { name: word }],
      ['diff', { a: word }],
      ['log', { range: word }],
      ['log', { range: `c1..${word}` }],
      ['trials', { name: word }],
      ['data', { name: word }],
      ['note', { rev: word, message: 'It.' }],
      ['verdict', { verdict: 'invalid', rev: word }],
      ['cite', { name: 'a', rev: word }],
      ['go', { name: 'a', branch: word }],
      ['unpin', { rev: word }],
    ];
    for (const [verb, input] of calls) await expect(tree[verb](input), verb).rejects.toThrow(word);
  }
  expect([repo.refs(), repo.git('status', '--porcelain')]).toEqual([before, '']);
});

test('kept values that are not what their trial says cost neither a crash nor the memory', async () => {
  const repo = repository().with({ NODE_OPTIONS: '--max-old-space-size=96' });
  const tree = await repo.open();
  const keep = async (content) => (await tree.keep({ content })).digest;
  const nested = (depth) => `${'{"a":"1","b":'.repeat(depth)}1${'}'.repeat(depth)}`;
  const [deep, deeper] = [await keep(nested(4000)), await keep(nested(60_000))];
  const { id } = await tree.tried({ name: 'a', cites: 'c1', ran: [deep], message: 'It.' });
  await tree.tried({ name: 'b', cites: 'c2', ran: [deeper], message: 'It.' });
  const [junk, facts] = [await keep('null\n7\n'), await keep('{"fact":"loss","value":1}\n'.repeat(40_000))];
  const counts = { facts: 2, forwards: 1, broke: 0, took_us: 0, curves: ['loss'], summarised: [] };
  const [odd, endless] = [
    { ...counts, chunks: [], summaries: [junk], summarised: ['loss'] },
    { ...counts, chunks: Array(9000).fill({ digest: facts, closed: 0, open: false }), summaries: [] },
  ].map((series) => {
    const [trial] = forge(repo, [
      { kind: 'trial', ref: id, payload: { commit: repo.git('rev-parse', 'c1'), env: deeper }, body: {} },
      ([ref]) => ({ kind: 'outcome', ref, payload: { state: 'done' }, body: { series } }),
    ]);
    return trial;
  });
  for (const words of [['show', 'b'], ['trials'], ['log'], ['draw', '-o', 'page.html']]) repo.ok(...words);
  expect(repo.run(['diff', 'a', 'b'])).toMatchObject({ status: 1, stderr: '' });
  expect(repo.run(['plot', odd])).toMatchObject({ status: 2, stderr: expect.stringContaining('summaries') });
  expect(repo.run(['plot', endless])).toMatchObject({ status: 2, stderr: expect.stringContaining('repeats') });
});
