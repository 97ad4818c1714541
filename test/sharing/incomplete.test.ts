import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { names } from '../support/sandbox.js';
import { team, tipOf, TREE } from './team.js';

const forget = (repo) => {
  repo.git('reflog', 'expire', '--expire=now', '--all');
  repo.git('gc', '-q', '--prune=now');
  rmSync(join(repo.cwd, '.git/somatize/cache'), { recursive: true, force: true });
};

async function askSome(repo, prefix, count = 5) {
  const tree = await repo.open();
  for (let n = 0; n < count; n++) await tree.ask({ name: `${prefix}${n}`, message: 'Why?' });
  repo.commit(prefix);
  repo.git('push');
}

describe.each(['a path', 'HTTP'])('over %s', (over) => {
  test.each(['--depth=1', '--filter=blob:none', '--filter=tree:0'])('a clone with %s reads it all', async (flag) => {
    const { a, hub, clone } = await team({ over });
    await askSome(a, 'early');
    const b = clone('b', flag);
    expect(names(b)).toHaveLength(5);
    await askSome(a, 'late');
    b.git('fetch', ...(flag === '--depth=1' ? [flag] : []));
    expect(b.run(['moves']).stderr).toBe('');
    expect(names(b)).toHaveLength(10);
    expect(b.git('rev-list', '--count', 'origin/main')).toBe(flag === '--depth=1' ? '1' : '5');
    b.ok('ask', 'mine', '-m', 'Mine?');
    b.ok('push');
    forget(b);
    expect([b.json('verify').checked, tipOf(hub)]).toEqual([11, tipOf(b)]);
  });
});

test.each(['a path', 'HTTP'])('git pull --depth 1 over %s loses none of it, even if the remote goes', async (over) => {
  const { a, hub, clone } = await team({ over });
  await askSome(a, 'q');
  const b = clone('b');
  b.ok('ask', 'unsent', '-m', 'Unsent?');
  b.git('pull', '--depth', '1');
  rmSync(hub.cwd, { recursive: true });
  expect(names(b)).toHaveLength(6);
  forget(b);
  expect([names(b).length, b.git('rev-list', '--count', TREE), b.git('rev-list', '--count', 'HEAD')]).toEqual([
    6,
    '6',
    '1',
  ]);
  b.git('fsck');
});

test('history that gc pruned after a shallow pull is fetched again', async () => {
  const { a, clone } = await team();
  await askSome(a, 'q');
  const b = clone('b');
  b.ok('ask', 'unsent', '-m', 'Unsent?');
  b.git('pull', '--depth', '1');
  forget(b);
  expect(names(b)).toHaveLength(6);
});

test('a blobless clone fetches what it lacks in one batch, and offline never reads a part', async () => {
  const { a, server, clone } = await team({ over: 'HTTP' });
  await askSome(a, 'early', 1);
  const b = clone('b', '--filter=blob:none');
  names(b);
  await askSome(a, 'late', 20);
  b.git('fetch');
  server.behave('down');
  expect(b.run(['moves'])).toMatchObject({ status: 0, stderr: expect.stringContaining('partial clone') });
  expect(names(b)).toHaveLength(1);
  server.behave('');
  const before = server.requests().length;
  expect((await (await b.open({ now: () => Date.now() + 100_000 })).moves()).moves).toHaveLength(21);
  expect(server.requests().length - before).toBeLessThan(5);
});

test('what an offline session could not complete, the next command does', async () => {
  const { a, clone } = await team();
  await askSome(a, 'early', 1);
  const b = clone('b', '--filter=blob:none');
  names(b);
  await askSome(a, 'late', 2);
  b.git('fetch');
  expect((await (await b.open({ offline: true })).moves()).moves).toHaveLength(1);
  expect(names(b)).toHaveLength(3);
});
