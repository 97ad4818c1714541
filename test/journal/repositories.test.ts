import { mkdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hasReftable, repository, root, sandbox } from '../support/sandbox.js';

function investigate(repo) {
  repo.ok('suppose', 'h', '-m', 'It holds.');
  const digest = repo.run(['keep'], { input: '--lr 0.1' }).stdout.trim();
  repo.ok('tried', 'a', '--under', '@', '--cites', 'c2', '--ran', digest, '-m', 'Tried.');
  repo.ok('found', 'f', '--under', '@', '--refutes', 'h', '-m', 'It does not.');
  expect(repo.json('verdict', 'invalid', 'a').blast_radius.standings).toEqual([
    { name: 'h', from: 'refuted', to: 'open' },
  ]);
  expect(repo.json('here', 'c3')).toMatchObject({ doubted: true, moves: [] });
  expect(repo.json('show', 'a').invocations).toEqual([{ digest, text: '--lr 0.1' }]);
  expect(repo.json('verify')).toMatchObject({ ok: true, complete: true, commits: 5 });
  const commit = repo.git('rev-parse', 'c2');
  expect(repo.git('rev-parse', `refs/somatize/pins/${commit}`)).toBe(commit);
  const ran = repo.run(['run', 'r', '--', 'true']);
  const hasFiles = repo.git('rev-parse', '--is-inside-work-tree') === 'true';
  expect([ran.status, ran.stderr]).toEqual(
    hasFiles ? [0, expect.stringContaining('done')] : [2, expect.stringContaining('no working tree')],
  );
  repo.git('fsck', '--strict');
}

const changed = (repo, ...args) => (repo.git(...args), repo);

test.each(
  Object.entries({
    'a subfolder': (repo) => (mkdirSync(join(repo.cwd, 'a b', 'é'), { recursive: true }), repo.in('a b/é')),
    'inside the git directory': (repo) => repo.in('.git'),
    'a linked worktree': (repo) => changed(repo, 'worktree', 'add', '-q', '../linked', 'c1').in('../linked'),
    'a --shared clone': (repo) => repo.sandbox.clone(repo, 'borrower', '--shared'),
    'a bare repository': (repo) => repo.sandbox.clone(repo, 'bare.git', '--bare'),
    'a submodule': (repo) =>
      changed(repo.sandbox.init('outer'), '-c', 'protocol.file.allow=always', 'submodule', 'add', repo.cwd, 'inner').in(
        'inner',
      ),
    'a detached HEAD': (repo) => changed(repo, 'switch', '-q', '--detach', 'c1'),
    'an unborn HEAD': (repo) => changed(repo, 'symbolic-ref', 'HEAD', 'refs/heads/fresh'),
    'packed refs': (repo) => changed(repo, 'pack-refs', '--all'),
    'SHA-256': (repo) => repo.sandbox.init('sha256', '--object-format=sha256').history(3),
    'unusual settings': (repo) => {
      repo.write(
        '.git/config',
        `${readFileSync(join(repo.cwd, '.git/config'))}[commit]\ngpgSign\n[core]\nautocrlf = true\nabbrev = 5\n[log]\nshowSignature\n[i18n]\nlogOutputEncoding = UTF-16\n`,
      );
      return repo;
    },
  }),
)('it works in %s', (_, shape) => investigate(shape(repository())));

test('it works with reftable', ({ skip }) => {
  if (!hasReftable()) skip();
  investigate(sandbox().init('repo', '--ref-format=reftable').history(3));
});

test('a repository with no commits takes moves, and explains why HEAD cannot be cited', () => {
  const repo = sandbox().init();
  repo.ok('tried', 'a', '-m', 'Not run yet.');
  for (const args of [['cite', 'a'], ['here']])
    expect(repo.run(args)).toMatchObject({ status: 2, stderr: expect.stringContaining('HEAD has no commit yet') });
});

test('worktrees share the journal, and each has its own @ and HEAD', () => {
  const main = repository();
  const linked = changed(main, 'worktree', 'add', '-q', '../linked', 'c1').in('../linked');
  main.ok('ask', 'from-main', '-m', 'Why?');
  linked.ok('tried', 'from-linked', '--cites', 'HEAD', '--under', 'from-main', '-m', 'Here.');
  expect([main, linked].map((repo) => repo.json('show', '@').name)).toEqual(['from-main', 'from-linked']);
  expect(main.json('here', 'c1').cited_by).toBe(1);
});

test('nothing but go touches the index or the working tree', () => {
  const repo = repository();
  repo.write('log.txt', 'staged\n');
  repo.git('add', 'log.txt');
  repo.write('log.txt', 'unstaged\n');
  repo.write('untracked.txt', 'mine\n');
  const state = () => [
    statSync(join(repo.cwd, '.git/index')).mtimeMs,
    repo.git('--no-optional-locks', 'status', '--porcelain', '--ignored'),
    repo.git('rev-parse', 'HEAD'),
  ];
  const before = state();
  investigate(repo);
  for (const args of [['status'], ['why', 'log.txt'], ['brief', 'log.txt'], ['search', 'holds'], []]) repo.ok(...args);
  expect(repo.run(['go', 'a']).status).toBe(2);
  expect(state()).toEqual(before);
});

test('a run does not refresh the index, as git status would', () => {
  const repo = repository();
  utimesSync(join(repo.cwd, 'log.txt'), 1, 1);
  const index = () => readFileSync(join(repo.cwd, '.git/index'), 'hex');
  const before = index();
  repo.ok('run', 'a', '--', 'true');
  expect(index()).toBe(before);
  repo.git('status');
  expect(index()).not.toBe(before);
});

test('named trees are separate journals', () => {
  const repo = repository();
  repo.ok('ask', 'q', '-m', 'Default?');
  repo.ok('--tree', 'side', 'ask', 'q', '-m', 'Side?');
  expect(repo.json('moves', '--tree', 'side')).toMatchObject({ tree: 'side', moves: [{ prose: 'Side?' }] });
  expect(repo.git('log', '--format=%s', 'refs/somatize/trees/side')).toBe('ask q');
  expect(repo.run(['moves', '--tree', '../heads/main']).status).toBe(2);
});

test("the author is git's, includes and all, or --as", () => {
  const repo = repository();
  repo.git('config', 'include.path', repo.write('.git/included', '[user]\nname = Author B\n'));
  repo.ok('ask', 'q1', '-m', 'Why?');
  repo.ok('ask', 'q2', '-m', 'Why?', '--as', 'agent');
  repo.with({ SOMATIZE_AS: 'seat' }).ok('ask', 'q3', '-m', 'Why?');
  expect(repo.json('moves').moves.map(({ who }) => who)).toEqual(['Author B <a@example.org>', 'agent', 'seat']);
});

test('pins are packed as they pile up', async () => {
  const repo = sandbox().init().history(300);
  const tree = await repo.open();
  await tree.apply({
    lines: Array.from({ length: 300 }, (_, n) => ({
      verb: 'tried',
      name: `a${n}`,
      cites: `c${n + 1}`,
      message: 'It.',
    })),
  });
  expect(readFileSync(join(repo.cwd, '.git/packed-refs'), 'utf8').match(/somatize\/pins/g)).toHaveLength(300);
});

test("a program started by one repository's hook writes to the folder that it names", () => {
  const hooked = repository();
  const other = hooked.sandbox.init('other');
  const program = `import { open } from ${JSON.stringify(join(root, 'dist/lib/index.js'))};
    await (await open({ cwd: '../other' })).ask({ name: 'q', message: 'Why?' });`;
  hooked.with({ GIT_DIR: join(hooked.cwd, '.git') }).exec('node', [hooked.write('hook.mjs', program)]);
  expect([hooked, other].map((repo) => repo.json('moves').moves.length)).toEqual([0, 1]);
});

test("nor does it use that repository's index", () => {
  const hooked = repository(1);
  const other = hooked.sandbox.init('other').history(3);
  other.ok('tried', 'a', '--cites', 'c2', '-m', 'It.');
  const program = `import { open } from ${JSON.stringify(join(root, 'dist/lib/index.js'))};
    await (await open({ cwd: '../other' })).go({ name: 'a' });`;
  const index = join(hooked.cwd, '.git/index');
  const before = readFileSync(index);
  expect(hooked.with({ GIT_INDEX_FILE: index }).exec('node', [hooked.write('hook.mjs', program)]).status).toBe(0);
  expect([readFileSync(index), other.git('status', '--porcelain', '--branch')]).toEqual([before, '## a']);
});

test('a git directory given by a relative path holds from a subfolder', () => {
  const repo = repository();
  repo.write('deep/file', '');
  repo.ok('tried', 'a', '--cites', 'c1', '-m', 'It.');
  repo.in('deep').git('--git-dir=../.git', '--work-tree=..', 'somatize', 'go', 'a');
  expect(readFileSync(join(repo.cwd, 'log.txt'), 'utf8')).toBe('c1\n');
});
