import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { forge, journalCommit, sha, tamper, TREE } from '../support/forge.js';
import { names, repository, script } from '../support/sandbox.js';

// A private mount namespace gives a disk that is really full or really read-only, even to root.
const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', '/tmp']).status === 0;
const mounted = (repo, lines) => repo.exec('unshare', ['-rm', 'sh', '-c', lines]);

test.skipIf(!canMount)('a full disk refuses the write, names the cause and loses nothing', () => {
  const repo = repository();
  repo.ok('ask', 'before', '-m', 'Why?');
  const { stdout, stderr } = mounted(
    repo,
    `mkdir ../small && mount -t tmpfs -o size=2m none ../small && cp -R . ../small && cd ../small
     rm -r .git/somatize/cache; cat /dev/zero >filler 2>/dev/null
     git somatize ask during -m Full?; echo "status $?"; git somatize moves
     rm filler; git somatize ask after -m Again? && git somatize verify`,
  );
  expect(stderr).toMatch(/^error: .*No space left on device/);
  expect(stdout).toMatch(/^status 2\nbefore .*\nafter .*\nok: 2 events/);
});

test.skipIf(!canMount)('a run that fills the disk keeps its exit status, and its facts are recorded later', () => {
  const { stdout, stderr } = mounted(
    repository(),
    `mkdir ../small && mount -t tmpfs -o size=2m none ../small && cp -R . ../small && cd ../small
     git somatize run a -- sh -c 'echo "$0" >>$SOMATIZE_FACTS; cat /dev/zero >filler 2>/dev/null; exit 3' '{"fact":"loss","value":0.25}'
     echo "status $?"; rm filler; git somatize trials`,
  );
  expect(stderr).toMatch(/could not be recorded: .*No space left on device/);
  expect(stdout).toMatch(/^status 3\n[^]*failed \(exit 3\).*0\.25/);
});

test.skipIf(!canMount)('a read-only repository is read without a cache, and refuses a write by name', () => {
  const repo = repository();
  repo.ok('ask', 'before', '-m', 'Why?');
  rmSync(join(repo.cwd, '.git', 'somatize'), { recursive: true });
  const { stdout, stderr } = mounted(
    repo,
    'mount --bind -o ro . . && cd "$PWD" && git somatize moves && git somatize ask during -m Why?; echo "status $?"',
  );
  expect(stdout).toMatch(/^before .*\nstatus 2\n$/);
  expect(stderr).toMatch(/^error: .*Read-only file system/);
});

test('a stale lock is named and left alone, and reading goes on', () => {
  const repo = repository();
  repo.ok('ask', 'before', '-m', 'Why?');
  const lock = repo.write(`.git/${TREE}.lock`, '');
  expect(repo.run(['ask', 'during', '-m', 'Why?'])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/tree\.lock[^]*remove that lock/),
  });
  expect(existsSync(lock)).toBe(true);
  expect(names(repo)).toEqual(['before']);
  rmSync(lock);
  repo.ok('ask', 'after', '-m', 'Why?');
});

test('a hook that refuses the ref is reported at once, and nothing is written', () => {
  const repo = repository();
  script(repo, '.git/hooks/reference-transaction', '#!/bin/sh\necho "not today" >&2; exit 1\n');
  const before = repo.refs();
  expect(repo.run(['tried', 'a', '--cites', 'HEAD', '-m', 'It.'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('not today'),
  });
  expect(repo.refs()).toBe(before);
});

test.each([Date.UTC(2090, 0), Date.UTC(1960, 0)])(
  'a clock years off (%i) does not keep the last word',
  async (wrong) => {
    const repo = repository();
    const [right, off] = [await repo.open(), await repo.open({ now: () => wrong })];
    await right.ask({ name: 'q', message: 'First.' });
    await off.reword({ name: 'q', message: 'Second.' });
    expect((await right.show({ name: 'q' })).prose).toBe('Second.');
    await right.reword({ name: 'q', message: 'Third.' });
    expect(repo.json('show', 'q').history.map(({ text }) => text)).toEqual(['First.', 'Second.', 'Third.']);
    repo.git('fsck', '--strict');
  },
);

test('an absent body leaves the chain whole, and is reported', () => {
  const repo = repository();
  const { id } = repo.json('ask', 'q', '-m', 'A secret?');
  tamper(repo, (events) => `${events.toString().split('\n')[0]}\n`);
  expect(repo.json('verify')).toMatchObject({ ok: true, complete: false, absent: [id] });
  expect(repo.json('show', 'q').prose).toBe('');
});

test('verify --head passes only where the chain ends', () => {
  const repo = repository();
  repo.ok('ask', 'one', '-m', 'Why?');
  const head = repo.ok('head');
  expect(repo.json('verify', '--head', head.slice(0, 16).toUpperCase())).toMatchObject({ ok: true, anchored: true });
  repo.ok('ask', 'two', '-m', 'And?');
  expect(repo.run(['verify', '--head', head])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('ends 1 event later'),
  });
  expect(repo.run(['verify', '--head', 'f'.repeat(64)]).status).toBe(1);
  expect(repo.run(['verify', '--head', 'abc']).status).toBe(2);
});

test('kept bytes that were changed fail verify', () => {
  const repo = repository();
  const digest = repo.run(['keep'], { input: '--lr 0.1' }).stdout.trim();
  const piped = (input, ...args) => repo.exec('git', args, { input }).stdout.trim();
  const kept = piped(`100644 blob ${piped('--lr 0.2', 'hash-object', '-w', '--stdin')}\t${digest}\n`, 'mktree');
  const tree = piped(`${repo.git('ls-tree', TREE, 'events.jsonl')}\n040000 tree ${kept}\tkept\n`, 'mktree');
  repo.git('update-ref', TREE, repo.git('commit-tree', tree, '-m', repo.git('log', '-1', '--format=%B', TREE)));
  expect(repo.run(['verify'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(`kept as ${digest} was changed`),
  });
});

test('a journal past a limit is refused within a small heap', () => {
  const repo = repository().with({ NODE_OPTIONS: '--max-old-space-size=64' });
  const failsWith = (words) =>
    expect(repo.run(['verify'])).toMatchObject({ status: 1, stdout: expect.stringContaining(words) });
  repo.git('update-ref', TREE, journalCommit(repo, Buffer.alloc(100 * 2 ** 20, 'x'), sha(''), []));
  failsWith('larger than 8 MiB');
  repo.git('update-ref', '-d', TREE);
  forge(repo, [{ kind: 'note', body: { text: 'x'.repeat(2 ** 21) } }]);
  failsWith('longer than 1 MiB');
  repo.git('update-ref', '-d', TREE);
  repo.ok('ask', 'q', '-m', 'Why?');
  const raw = `${repo.git('cat-file', 'commit', TREE)}\n`.replace(
    '\n',
    `\n${`parent ${repo.git('rev-parse', TREE)}\n`.repeat(1_000_000)}`,
  );
  repo.git(
    'update-ref',
    TREE,
    repo.exec('git', ['hash-object', '-w', '-t', 'commit', '--stdin'], { input: raw }).stdout.trim(),
  );
  failsWith('larger than 64 KiB');
});

test('a git that dies just after moving the ref does not make the write happen twice', () => {
  const repo = repository();
  const hook =
    '#!/bin/sh\nif [ "$1" = committed ] && mkdir .git/once 2>/dev/null; then git somatize ask other -m Meanwhile? >/dev/null; kill -9 $PPID; fi\n';
  script(repo, '.git/hooks/reference-transaction', hook);
  repo.ok('ask', 'Why just once?');
  expect(names(repo)).toEqual(['why-just-once', 'other']);
});
