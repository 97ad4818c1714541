import { chmodSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { repository, sandbox } from '../support/sandbox.js';
import { lab } from './programs.js';

const changesIn = (repo, { base, commit }) =>
  repo.git('-c', 'core.quotePath=false', 'diff', '--name-status', '--no-renames', base, commit).split('\n');

it('takes what ran, says what it left out, and touches neither index, stash nor files', async () => {
  const repo = repository(1);
  repo.commit('base', {
    '.gitignore': 'ignored\n',
    gone: '',
    staged: '1',
    hidden: '1',
    tool: '',
    'was-file': '',
    'prod.env': 'A=1',
  });
  repo.write('staged', '2');
  repo.git('add', 'staged');
  repo.git('update-index', '--assume-unchanged', 'hidden');
  repo.git('rm', '-q', '--cached', 'prod.env');
  for (const path of ['gone', 'was-file']) rmSync(join(repo.cwd, path));
  for (const path of ['staged', 'hidden', 'ignored', 'new dir/ñ *.py', 'was-file/now', '.env', 'out/old'])
    repo.write(path, '3');
  repo.write('big', 'x'.repeat(2 ** 20 + 1));
  repo.write('notes.txt', `ghp_${'a1B2'.repeat(9)}`);
  chmodSync(join(repo.cwd, 'tool'), 0o755);
  symlinkSync('nowhere', join(repo.cwd, 'link'));
  repo.git('init', '-q', 'nested');
  const state = () => [
    readFileSync(join(repo.cwd, '.git/index')),
    repo.git('--no-optional-locks', 'status', '-s'),
    repo.git('stash', 'list'),
  ];
  const before = state();
  const { sh, notices } = await lab(repo.in('out'));
  const ran = await sh('a', 'true', { output: '.' });
  expect(state()).toEqual(before);
  expect(ran.base).toBe(repo.git('rev-parse', 'HEAD'));
  expect(changesIn(repo, ran)).toEqual([
    'D\tgone',
    'M\thidden',
    'A\tlink',
    'A\tnew dir/ñ *.py',
    'D\tprod.env',
    'M\tstaged',
    'M\ttool',
    'D\twas-file',
    'A\twas-file/now',
  ]);
  expect(repo.git('show', `${ran.commit}:staged`)).toBe('3');
  expect(notices[1]).toBe(
    'left out of the recorded code: .env (credential file), big (over 1 MiB), nested/ (another repository), out/old (output), prod.env (credential file), notes.txt (holds a GitHub token)',
  );
});

it('is one commit for all seeds, whatever they wrote, and go brings it back after gc', async () => {
  const repo = repository(1);
  repo.commit('results', { 'm.json': '{}' });
  repo.write('log.txt', 'edited');
  repo.write('new.py', 'new');
  const { tree, sh } = await lab(repo);
  const commits = new Set();
  for (const seed of [1, 2, 3]) {
    const ran = await sh('a', `echo ${seed} >fig-${seed}; echo '{"s": ${seed}}' >m.json`, {
      output: `fig-${seed}`,
      metrics: 'm.json',
    });
    commits.add(ran.commit);
  }
  expect(commits.size).toBe(1);
  expect(repo.ok('here')).toContain('snapshot');
  repo.git('checkout', '-q', '.');
  repo.git('gc', '-q', '--prune=now');
  const { invocations } = await tree.go({ name: 'a' });
  expect(readFileSync(join(repo.cwd, 'log.txt'), 'utf8')).toBe('edited');
  expect(readFileSync(invocations[0].saved, 'utf8')).toContain('echo 3 >fig-3');
});

it('takes an edit inside an output folder, and the script that is run from one', async () => {
  const repo = repository(1);
  repo.commit('code', { 'work/lib.sh': '' });
  for (const path of ['work/lib.sh', 'work/main.sh', 'work/result']) repo.write(path, 'true');
  const ran = await (await repo.open()).run({ command: ['sh', 'work/main.sh'], output: 'work' });
  expect(changesIn(repo, ran)).toEqual(['M\twork/lib.sh', 'A\twork/main.sh']);
});

it("leaves out the run's own log, and a folder with too much in it", () => {
  const repo = repository(1);
  for (let n = 0; n <= 2000; n++) repo.write(`images/${n}`, '');
  repo.exec('sh', ['-c', 'git somatize run a -- true >run.log 2>&1']);
  const [trial] = repo.json('trials').trials;
  expect(trial).toMatchObject({ commit: repo.git('rev-parse', 'HEAD'), left_out: [{ path: 'images/' }] });
});

it('works before the first commit, under SHA-256, and in a linked worktree', async () => {
  const repo = sandbox().init('repo', '--object-format=sha256');
  repo.write('a', '1');
  const first = await (await lab(repo)).sh('a', 'true');
  expect(repo.git('show', `${first.commit}:a`)).toBe('1');
  repo.commit('a', { a: '2' });
  repo.git('worktree', 'add', '-q', '../linked');
  repo.write('../linked/a', '3');
  const second = await (await lab(repo.in('../linked'))).sh('a', 'true');
  expect(repo.git('show', `${second.commit}:a`)).toBe('3');
});

it('says when a submodule has work that it cannot take', async () => {
  const repo = repository(1);
  repo.sandbox.init('repo/lib').commit('lib');
  repo.git('-c', 'advice.addEmbeddedRepo=false', 'add', 'lib');
  repo.git('commit', '-qm', 'lib');
  repo.write('lib/log.txt', 'edited');
  expect((await (await lab(repo)).sh('a', 'true')).left_out).toEqual([
    { path: 'lib', why: 'uncommitted work inside a submodule' },
  ]);
});

it('is stood in for, in a clone that lacks it, by a commit of the same files and by no other', async () => {
  const repo = repository(1);
  const { sh } = await lab(repo);
  for (const name of ['dropped', 'kept']) {
    repo.write('log.txt', `${name}\n`);
    await sh(name, 'grep -q kept log.txt');
  }
  const commit = repo.commit('Keep it', { 'log.txt': 'kept\n' });
  repo.commit('Later');
  const clone = repo.sandbox.clone(repo, 'clone', '--no-local');
  clone.git('fetch', '-q', 'origin', 'refs/somatize/tree:refs/somatize/tree');
  const tree = await clone.open({ offline: true });
  await expect(tree.go({ name: 'dropped' })).rejects.toMatchObject({ code: 'missing-commit' });
  expect((await tree.diff({ a: 'c1', b: 'kept' })).files).toMatchObject([{ path: 'log.txt' }]);
  expect((await tree.rerun({ name: 'kept', yes: true })).trial).toMatchObject({ state: 'done', commit, base: null });
  expect(await tree.go({ name: 'kept' })).toMatchObject({ commit });
});

it('takes an edit to a tracked file even with a credential in it, and says so', () => {
  const repo = repository(1);
  const token = `ghp_${'a1B2'.repeat(9)}`;
  repo.write('log.txt', `${token}\n`);
  const { stdout, stderr } = repo.run(['run', 'a', '--json', '--', 'true']);
  const trial = JSON.parse(stdout);
  expect(changesIn(repo, trial)).toEqual(['M\tlog.txt']);
  expect(stderr).toContain('the snapshot has log.txt (holds a GitHub token)');
  expect(stderr).not.toContain(token);
  repo.ok(...stderr.match(/unpin \w+/)[0].split(' '));
  expect(repo.refs()).not.toContain(trial.commit);
});
