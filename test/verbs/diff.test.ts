import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { settingsOf } from '../../src/reasoning/comparison.js';
import { argumentsOf, invocationParts } from '../../src/record/diff/setup.js';
import { sessionOf } from '../../src/verbs/library.js';
import { staleAt } from '../../src/verbs/support/comparing/stale.js';
import { settingsInWords } from '../../src/verbs/support/comparing/lines.js';
import { repository, root, sandbox } from '../support/sandbox.js';

const findingsOf = ({ nodes }) => nodes.map(({ node, findings }) => `${node} ${findings}`);
const digits = () => sandbox().clone(join(root, 'fixtures/dvc/pipeline.bundle'), 'digits');

test('each commit of a real DVC project reads as DVC reported it, in a clone with no data', async () => {
  const repo = digits();
  const tree = await repo.open();
  const { commits } = await tree.log();
  expect(commits.map(findingsOf).reverse()).toEqual([
    [],
    ['train CHANGED'],
    [],
    ['train CHANGED'],
    ['train STALE'],
    ['train RESETTLED'],
  ]);
  expect(
    await staleAt(
      sessionOf(tree),
      commits.map(({ commit }) => commit),
    ),
  ).toEqual(new Map([[commits[1].commit, ['train']]]));
  expect(findingsOf(await tree.diff({ a: 'HEAD~5..HEAD~1' }))).toEqual(['train CHANGED,STALE']);
  expect(findingsOf(await tree.diff({ a: 'HEAD~2', b: 'HEAD~1', files: true }))).toEqual(['train.py CHANGED']);

  const changed = repo.in('data').run(['diff', 'HEAD~5', 'HEAD~4']);
  expect(changed).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/train CHANGED: .+\n +train.hidden: 16 → 128\n[^]+acc +0.932 +→ +0.9431/),
  });
  expect([repo.run(['diff', 'HEAD~4', 'HEAD~3']).status, repo.run(['diff', 'HEAD~1', 'HEAD~1']).status]).toEqual([
    0, 0,
  ]);
  expect(repo.run(['diff', 'nothing'])).toMatchObject({ status: 2, stderr: expect.stringContaining('nothing') });
});

test('a damaged cache of probes changes no answer', async () => {
  const repo = digits();
  const tree = await repo.open();
  const first = await tree.log();
  const cache = join(repo.cwd, '.git/somatize/cache/probes');
  for (const file of readdirSync(cache).map((name) => join(cache, name)))
    writeFileSync(file, readFileSync(file, 'utf8').replace('train', 'brain'));
  expect(await tree.log()).toEqual(first);
});

test('with no probe, files are the nodes, whatever they are called', async () => {
  const repo = repository();
  repo.git('rm', '-q', 'log.txt');
  repo.commit('Odd names', {
    '1odd\n1\t2\tname': 'a\n',
    'blob.bin': '\0',
    'data.csv.dvc': 'outs: [{path: data.csv, md5: a}]',
    '\x1b[2J': '',
  });
  repo.commit('New data', { 'data.csv.dvc': 'outs: [{path: data.csv, md5: b}]' });
  const tree = await repo.open();
  const diff = await tree.diff({ a: 'c3', b: 'HEAD~1', patch: true });
  expect(findingsOf(diff)).toEqual([
    '\x1b[2J ADDED',
    '1odd\n1\t2\tname ADDED',
    'blob.bin ADDED',
    'data.csv.dvc ADDED',
    'log.txt GONE',
  ]);
  expect([diff.files.map(({ added }) => added), diff.patch]).toEqual([
    [0, 1, null, 1, 0],
    expect.stringContaining('-c3'),
  ]);
  expect(findingsOf(await tree.diff({ a: 'HEAD~1' }))).toEqual(['data.csv.dvc RESETTLED']);
  expect(repo.ok('log')).toContain('code: \\u001b[2J (added), 1odd ⏎ 1');
});

function withProbe() {
  const repo = repository(1);
  const graph = (fingerprint) =>
    JSON.stringify([
      { node: 'embed', fingerprint },
      { node: 'score', after: ['embed'], fingerprint: 'same' },
    ]);
  repo.commit('One', { 'graph.json': graph('one') });
  repo.commit('Two', { 'graph.json': graph('two') });
  const calls = join(repo.sandbox.path, 'calls');
  return { repo, calls, command: `echo "$SOMATIZE_COMMIT" >> ${calls}; cat graph.json` };
}

test("the user's probe runs once for each commit, on that commit's files", () => {
  const { repo, calls, command } = withProbe();
  repo.git('config', 'somatize.probe', command);
  repo.write('graph.json', 'uncommitted');
  repo.ok('tried', 'one', '--cites', 'HEAD~1', '-m', 'First.');
  repo.ok('tried', 'two', '--cites', 'HEAD', '-m', 'Second.');
  expect([repo.ok('show', 'two'), existsSync(calls)]).toEqual([
    expect.stringContaining('Since one\n  code: graph.json'),
    false,
  ]);
  for (let time = 0; time < 2; time++) {
    expect(findingsOf(JSON.parse(repo.run(['diff', 'one', 'two', '--json']).stdout))).toEqual([
      'embed STALE',
      'score SUSPECT',
    ]);
  }
  expect(readFileSync(calls, 'utf8').trim().split('\n')).toHaveLength(2);
  expect(repo.git('status', '--porcelain')).toBe(' M graph.json');
  expect(repo.run(['diff', 'c1'])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/probe failed at .*graph.json/),
  });
  expect(repo.ok('log')).toMatch(/embed STALE[^]*the probe failed at/);
});

test('a probe is never taken from a committed file, even one that the config includes', () => {
  const { repo, calls, command } = withProbe();
  repo.git('config', '--file', 'shared.config', 'somatize.probe', command);
  repo.git('add', 'shared.config');
  repo.git('config', 'include.path', '../shared.config');
  repo.write('sub/file', '');
  expect([repo.in('sub').run(['diff', 'HEAD~1']).stderr, existsSync(calls)]).toEqual([
    expect.stringContaining('never run'),
    false,
  ]);
});

test('two attempts are compared by arguments, environment and values over their seeds', () => {
  const repo = repository();
  repo.commit('Train', { 'train.sh': `echo '{"fact":"acc","value":0.'$2$4'}' >> "$SOMATIZE_FACTS"` });
  const run = (name, width, seed, env = {}) =>
    repo.with(env).ok('run', name, '--', 'sh', 'train.sh', '--width', width, '--seed', seed);
  for (const seed of ['1', '3']) run('narrow', '5', seed);
  for (const seed of ['3', '1']) run('wide', '7', seed, { OMP_NUM_THREADS: '2' });
  const { status, stdout } = repo.run(['diff', 'narrow', 'wide', '--json']);
  expect([status, JSON.parse(stdout)]).toMatchObject([
    1,
    {
      nodes: [],
      arguments: [{ name: '--width', before: '5', after: '7' }],
      environment: [{ name: 'variables.OMP_NUM_THREADS', before: null, after: '2' }],
      values: [{ name: 'acc', before: { n: 2, mean: 0.52 }, after: { n: 2, mean: 0.72 } }],
    },
  ]);
  expect(repo.ok('show', 'wide')).toMatch(
    /Since narrow\n {2}--width: 5 → 7\n.*OMP_NUM_THREADS\n.*acc 0.52 ± 0.014 \(n=2\) → 0.72/,
  );
  repo.ok('tried', 'idea', '-m', 'Never run.');
  expect(repo.run(['diff', 'wide', 'idea'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('cites no commit'),
  });
  expect(repo.ok('diff', 'HEAD', 'HEAD')).toContain('2 attempts cite');
});

test('long commands are shown where they differ', () => {
  const command = `python ${'experiments/'.repeat(6)}train.py`;
  expect(settingsInWords({ before: `${command} small`, after: `${command} large` })).toEqual(['… small', '… large']);
  expect(settingsInWords({ before: 'go small', after: null })).toEqual(['go small', 'unset']);
});

test('diff and trials take the same words for flags', () => {
  const argv = ['go', '--größe', '2', '--8bit', 'yes', '--floor', '-inf', '--_seed', '-1'];
  const expected = ['--größe 2', '--8bit yes', '--floor -inf', '--_seed -1'];
  expect(argumentsOf(argv).map((pair) => pair.join(' '))).toEqual(['command go', ...expected]);
  const settings = settingsOf({ argv, folder: '', inputs: [], stamps: {} });
  expect(settings.map((setting) => setting.replaceAll("'", ''))).toEqual(['go', ...expected]);
});

test('an invocation is compared by its parts', () => {
  expect(argumentsOf(['go', '--lr=2', 'fast', '--shift', '-0.5', 'opt.name=adam', '--tags', 'a b', 'c', '-v'])).toEqual(
    Object.entries({
      command: 'go fast',
      '--lr': '2',
      '--shift': '-0.5',
      'opt.name': 'adam',
      '--tags': "'a b' c",
      '-v': 'on',
    }),
  );
  expect(invocationParts('train:\r\n  lr: 2\r\nseed = 1\r\n')).toEqual([
    ['train.lr', '2'],
    ['seed', '1'],
  ]);
  expect(invocationParts('{"train": {"lr": 2}}')).toEqual([['train.lr', '2']]);
  expect(invocationParts('go --lr \\\n 2')).toEqual([
    ['command', 'go'],
    ['--lr', '2'],
  ]);
});

test('log folds what is wholly abandoned, and never what is doubted or shared', async () => {
  const repo = repository(14);
  const tree = await repo.open();
  await tree.ask({ name: 'line', message: 'Does this line lead anywhere?' });
  for (const cites of ['c11', 'c12', 'c14'])
    await tree.tried({ name: `at-${cites}`, under: 'line', cites, message: 'Tried.' });
  await tree.tried({ name: 'undecided', cites: 'c11', message: 'Tried too.' });
  await tree.decide({ course: 'abandon', name: 'stop', about: 'line', message: 'It does not.' });
  await tree.verdict({ verdict: 'invalid', rev: 'c1', message: 'Far back.' });
  await tree.verdict({ verdict: 'sound', rev: 'c10' });
  await tree.verdict({ verdict: 'invalid', rev: 'c13', message: 'The split leaks.' });
  const { commits, folded } = await tree.log();
  const where = (flag) => commits.filter((commit) => commit[flag]).map(({ subject }) => subject);
  expect([commits.length, folded, where('pruned'), where('doubted')]).toEqual([
    10,
    1,
    ['c12'],
    ['c14', 'c13', 'c9', 'c8', 'c7', 'c6', 'c5'],
  ]);
  expect(repo.ok('log')).toMatch(/c13 · invalid\n.*The split leaks[^]*1 commit folded by stop/);
  expect([repo.ok('log'), repo.ok('log', '--all-lines')].map((text) => text.includes('at-c12'))).toEqual([false, true]);
  expect([
    (await tree.log({ range: 'c1..' })).commits.length,
    (await tree.log({ range: 'at-c12', most: 2 })).commits[1].subject,
  ]).toEqual([13, 'c11']);
  expect(repo.run(['log', '--', '--output=x']).status).toBe(2);
});

test('log has an answer before the first commit, and compares a side branch with its own parent', async () => {
  expect(sandbox().init().ok('log')).toBe('no commits');
  const repo = repository();
  repo.git('switch', '-q', '-c', 'side', 'c1');
  repo.commit('Side', { 'side.txt': '' });
  const [side] = (await (await repo.open()).log()).commits;
  expect([side.parent, findingsOf(side)]).toEqual([repo.git('rev-parse', 'c1'), ['side.txt ADDED']]);
});
