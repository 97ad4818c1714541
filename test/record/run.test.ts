import { chmodSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sha } from '../support/forge.js';
import { repository } from '../support/sandbox.js';
import { lab, reports, sh, value } from './programs.js';

const everyObject = (repo) => repo.git('cat-file', '--batch-all-objects', '--batch');

describe('the command', () => {
  it('passes arguments, streams and status through, and records them', () => {
    const repo = repository(1);
    repo.commit('more', { 'sub/a': '' });
    const words = sh(
      `cat; printf '%s|' "$@"; ${value('loss', 0.3)}; exit 3`,
      'x',
      '0.10',
      '1e5',
      '--json',
      '-h',
      '',
      '--',
    );
    const ran = repo.in('sub').run(['run', 'first', '--', ...words], { input: 'in:' });
    expect(ran).toMatchObject({ status: 3, stdout: 'in:0.10|1e5|--json|-h||--|' });
    expect(ran.stderr).toMatch(/first · trial \w{8} · failed \(exit 3\) · .* · loss 0.3/);
    const commit = repo.git('rev-parse', 'HEAD');
    expect(repo.json('trials').trials).toMatchObject([
      {
        attempt: 'first',
        state: 'failed',
        commit,
        argv: words,
        folder: 'sub',
        values: { loss: 0.3 },
        comparable: false,
      },
    ]);
    expect(repo.git('rev-parse', `refs/somatize/pins/${commit}`)).toBe(commit);
  });

  it('streams a long output to its last byte, and records none of it', () => {
    const repo = repository(1);
    const { stdout } = repo.run(['run', 'a', '--', ...sh('yes | head -c 900000; printf "la""st"')]);
    expect(stdout).toBe(`${'y\n'.repeat(450_000)}last`);
    expect(JSON.stringify(repo.json('trials'))).not.toMatch(/y\\ny|last/);
  });

  it('keeps standard output for the result under --json', () => {
    expect(repository(1).json('run', '--', 'echo', 'noise')).toMatchObject({ attempt: 'echo-noise', state: 'done' });
  });

  it('loses nothing of eight runs at once', async () => {
    const repo = repository(1);
    repo.write('log.txt', 'edited');
    const seeds = [...Array(8).keys()];
    const ends = await Promise.all(
      seeds.map((seed) => repo.start(['somatize', 'run', 'sweep', '--', ...sh(value('seed', seed))])),
    );
    expect(ends.map(({ status }) => status)).toEqual(seeds.map(() => 0));
    const { trials, attempts } = repo.json('trials');
    expect(trials.map(({ values }) => values.seed).sort()).toEqual(seeds);
    expect(attempts).toMatchObject([{ attempt: 'sweep', n: 8, commits: 1 }]);
  });
});

it.each([
  ['no-program', { command: ['no-such-program'] }],
  ['unreadable', { input: 'absent.csv' }],
  ['reserved-stamp', { stamp: 'node=mine' }],
  ['bad-input', { stamp: 'bare' }],
  ['wrong-pairing', { name: 'q' }],
  ['unknown-move', { under: 'nowhere' }],
])('refuses before anything runs: %s', async (code, more) => {
  const repo = repository(1);
  const { tree, sh } = await lab(repo);
  await tree.ask({ name: 'q', message: 'Why?' });
  const before = repo.refs();
  await expect(sh('a', 'touch ran', more)).rejects.toMatchObject({ code });
  expect([repo.refs(), existsSync(join(repo.cwd, 'ran'))]).toEqual([before, false]);
});

it('adds a trial to the attempt with that name, those words or that very run', async () => {
  const { tree, sh } = await lab(repository(1));
  await tree.ask({ name: 'q', message: 'Why?' });
  for (const seed of [1, 2]) {
    await sh('named', `: ${seed}`, { message: 'Named', under: 'q' });
    await sh(undefined, `: words ${seed}`, { message: 'Only words' });
    await sh(undefined, 'true');
  }
  const { attempts } = await tree.trials();
  expect(attempts.map(({ attempt, n }) => [attempt, n])).toEqual([
    ['named', 2],
    ['only-words', 2],
    ['sh-c-true', 2],
  ]);
});

it('warns before repeating a run, and says when its line was abandoned', async () => {
  const repo = repository(1);
  const { tree, sh, notices } = await lab(repo);
  await sh('dead-end', 'true');
  await sh('other', ': different');
  expect(notices).toEqual([]);
  await sh('again', 'true');
  await tree.decide({ course: 'abandon', name: 'drop', about: 'dead-end', message: 'It leaks.' });
  repo.git('commit', '-q', '--amend', '-m', 'reworded');
  await sh('afresh', 'true');
  expect(notices).toEqual([
    expect.stringMatching(/already ran as dead-end \(trial \w+, done\)$/),
    expect.stringMatching(/already ran as dead-end .* abandoned by drop: It leaks/),
  ]);
});

it('stores no credential, and no variable that is not listed', async () => {
  const repo = repository(1).with({
    LAB_TOKEN: 'from-the-env',
    PRIVATE_NOTE: 'unlisted-value',
    SEED: '41',
    FOLD: 'third',
  });
  repo.git('config', 'somatize.env', 'FOLD');
  const { tree, notices } = await lab(repo);
  const words = ['--password', 'hunter', 'https://me:letmein@example.org', 'from-the-env', '--max-tokens', '512'];
  const ran = await tree.run({ command: sh('test "$2" = hunter', 'x', ...words), stamp: 'api_key=stamped-key' });
  expect(ran).toMatchObject({ state: 'done', argv: expect.arrayContaining(['512']) });
  expect(everyObject(repo)).not.toMatch(/(?<!= )hunter|letmein|from-the-env|unlisted-value|stamped-key/);
  expect(everyObject(repo)).toMatch(/"FOLD":"third".*"SEED":"41"/);
  expect(notices.join()).toContain('the value of --password');
});

it('stores no credential that the program prints', () => {
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const repo = repository(1).with({ PRINTED: token });
  const { stdout, stderr } = repo.run(['run', 'a', '--', ...sh('echo $PRINTED; echo $PRINTED >&2; exit 1')]);
  for (const text of [stdout, stderr]) expect(text).toContain(token);
  expect(everyObject(repo)).not.toContain(token);
});

it('files the environment once, with lock files, and asks no unknown program for its version', async () => {
  const repo = repository(1);
  repo.commit('tools', { 'uv.lock': 'pinned', python3: '#!/bin/sh\necho "$1" >> ../calls\n' });
  chmodSync(join(repo.cwd, 'python3'), 0o755);
  const { tree } = await lab(repo);
  const [first, second] = [
    await tree.run({ command: ['./python3', 'a'] }),
    await tree.run({ command: ['./python3', 'b'] }),
  ];
  expect(second.env).toBe(first.env);
  expect(repo.exec('cat', ['../calls']).stdout).toBe('a\nb\n');
  expect(everyObject(repo)).toContain(`"locks":{"uv.lock":"${sha('pinned')}"},"program":{"path":"./python3"}`);
  await tree.run({ command: ['node', '-e', '0'] });
  expect(everyObject(repo)).toContain(`"version":"${process.version}"`);
});

it('records the commit that it started on, and the hashes of inputs and outputs', async () => {
  const repo = repository(1);
  const start = repo.git('rev-parse', 'HEAD');
  const { sh, notices } = await lab(repo);
  const script = 'mkdir out; printf model >out/m; echo x >log.txt; git commit -qam moved';
  expect(await sh('a', script, { input: 'log.txt', output: ['out', 'never'] })).toMatchObject({
    commit: start,
    inputs: [{ path: 'log.txt', digest: sha('c1\n') }],
    outputs: [{ path: 'out' }, { path: 'out/m', digest: sha('model'), size: 5 }],
  });
  expect(notices).toEqual(['never was not written']);
});

it('is not lost to a field that JSON cannot hold', async () => {
  const repo = repository(1);
  const finished = '{"fact":"finished","took_us":1e308}\n';
  repo.write('../facts', `${finished}${finished}{"fact":"half \\ud800","value":1e999}\n`);
  const { sh } = await lab(repo);
  expect(await sh('a', 'cat ../facts >>$SOMATIZE_FACTS')).toMatchObject({
    recorded: true,
    values: { 'half \ufffd': 'Infinity' },
  });
});

it('decides no hypothesis by a crash or by an inconclusive finding', async () => {
  const { tree, sh } = await lab(repository(1));
  await tree.suppose({ name: 'h', message: 'It helps.' });
  await sh('crashed', 'exit 1', { under: 'h' });
  await sh('noisy', value('gain', 0.01), { under: 'h' });
  await tree.found({ name: 'f', under: 'noisy', kind: 'inconclusive', message: 'Too noisy to tell.' });
  expect((await tree.trials()).trials.map(({ state }) => state)).toEqual(['failed', 'done']);
  expect(await tree.show({ name: 'f' })).toMatchObject({ claim_kind: 'inconclusive' });
  expect((await tree.show({ name: 'h' })).standing).toBe('open');
});

it('is pruned when the program says so', async () => {
  const { sh } = await lab(repository(1));
  expect(await sh('a', reports({ fact: 'pruned', why: 'too slow' }))).toMatchObject({
    state: 'pruned',
    why: 'too slow',
  });
});

describe('metrics files', () => {
  it("are not taken from an earlier run's leavings", async () => {
    const { sh, notices } = await lab(repository(1));
    expect((await sh('a', 'printf "loss\\n0.5\\n" >m.csv', { metrics: 'm.csv' })).values).toEqual({ loss: 0.5 });
    expect((await sh('b', 'true', { metrics: 'm.csv' })).values).toEqual({});
    expect(notices).toContain('m.csv was not written by this run, so it was not read');
  });

  it('are read as they stand if no run made them, unless the program failed', async () => {
    const repo = repository(1);
    repo.write('m.json', '{"acc": 0.9}');
    const { sh } = await lab(repo);
    expect((await sh('a', 'false', { metrics: 'm.json' })).values).toEqual({});
    expect((await sh('a', 'true', { metrics: 'm.json' })).values).toEqual({ acc: 0.9 });
  });

  it('are the run’s own when it writes the same bytes again, even with the old date', async () => {
    const repo = repository(1);
    repo.write('saved.json', '{"acc": 0.9}');
    const { sh } = await lab(repo);
    for (const name of ['a', 'b']) {
      const { values, as_found } = await sh(name, 'cp -p saved.json m.json', { metrics: 'm.json' });
      expect({ values, as_found }).toEqual({ values: { acc: 0.9 } });
    }
  });

  it('that the run did not write are marked wherever shown, count once, and never outrank a fact', async () => {
    const repo = repository(1);
    repo.write('m.csv', 'acc,loss\n0.8,8\n0.9,7\n');
    const { tree, sh } = await lab(repo);
    await sh('before', value('acc', 0.5));
    for (const loss of [1, 2]) {
      expect(await sh('a', value('loss', loss), { metrics: 'm.csv' })).toMatchObject({
        values: { acc: 0.9, loss },
        as_found: ['acc'],
      });
    }
    const { attempts } = await tree.trials({ name: 'a' });
    expect(attempts[0].values).toMatchObject({ acc: { n: 1, as_found: true }, loss: { n: 2 } });
    for (const command of [['trials'], ['show', 'a'], ['diff', 'before', 'a'], ['export', '--format', 'markdown']]) {
      expect(repo.run(command).stdout.replaceAll('\\', '')).toContain('0.9 (as found)');
    }
    expect(repo.run(['plot', 'a']).stdout).toContain('as found');
    expect(await tree.rerun({ name: 'a', yes: true })).toMatchObject({ agrees: true, compared: [{ name: 'loss' }] });
  });

  it('are found in a folder, without its settings, its old runs or a doubled last point', async () => {
    const repo = repository(1);
    repo.write('live/version_0/metrics.csv', 'old\n1\n');
    const { tree, sh } = await lab(repo);
    const script = `cd live; mkdir -p plots/metrics/val; printf 'step\\tloss\\n0\\t2\\n5\\t1\\n' >plots/metrics/val/loss.tsv
      echo '{"val": {"loss": 1}, "acc": 0.5, "step": 5}' >metrics.json; echo 'lr: 0.1' >params.yaml`;
    expect((await sh('a', script, { metrics: 'live' })).values).toEqual({ 'val.loss': 1, acc: 0.5 });
    expect((await tree.plot()).figure.panels).toMatchObject([{ name: 'val.loss', lines: [{ x: [0, 5], y: [2, 1] }] }]);
  });
});

it('keeps a finished run that could not be recorded, and records it later', async () => {
  const repo = repository(1);
  const hook = repo.write('.git/hooks/reference-transaction', '#!/bin/sh\ncat >/dev/null; test ! -e .git/refuse\n');
  chmodSync(hook, 0o755);
  const script = `${value('loss', 0.3)}; echo '{"acc": 1}' >m.json; touch .git/refuse; exit 5`;
  const ran = repo.run(['run', 'a', '--metrics', 'm.json', '--', ...sh(script)]);
  expect(ran).toMatchObject({ status: 5, stderr: expect.stringMatching(/Nothing is lost[^]*git somatize trials/) });
  for (const file of ['.git/refuse', 'm.json']) rmSync(join(repo.cwd, file));
  expect(repo.json('trials').trials).toMatchObject([{ state: 'failed', exit: 5, values: { loss: 0.3, acc: 1 } }]);
});
