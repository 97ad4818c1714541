import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { sessionOf } from '../../src/verbs/library.js';
import { seeded } from '../bench/shapes.js';
import { TREE } from '../support/forge.js';
import { names, repository } from '../support/sandbox.js';

const ask = (repo, name, options) => repo.start(['somatize', 'ask', name, '-m', 'Why?'], options);

test('16 processes write 25 moves each, and all 400 are there', { timeout: 600_000 }, async () => {
  const repo = repository();
  const writers = Array.from({ length: 16 }, async (_, writer) => {
    for (let n = 0; n < 25; n++) expect(await ask(repo, `w${writer}-${n}`)).toMatchObject({ status: 0, stderr: '' });
  });
  await Promise.all(writers);
  expect(new Set(names(repo)).size).toBe(400);
  expect(repo.json('verify')).toMatchObject({ ok: true, checked: 400, commits: 400 });
});

test('of two racing for a name, one is refused', async () => {
  const repo = repository();
  for (let round = 0; round < 6; round++) {
    const [winner, loser] = (await Promise.all([ask(repo, `n${round}`), ask(repo, `N${round}`)])).sort(
      (a, b) => a.status - b.status,
    );
    expect(winner.status).toBe(0);
    expect(loser).toMatchObject({ status: 2, stderr: expect.stringContaining('is taken') });
  }
  expect(names(repo)).toHaveLength(6);
});

test('calls on one session, made at once, happen in order', async () => {
  const tree = await repository().open();
  const calls = [
    tree.ask({ name: 'q', message: 'Why?' }),
    tree.suppose({ name: 'h', under: 'q', message: 'This.' }),
    tree.ask({ name: 'q', message: 'Again?' }),
    tree.moves(),
  ];
  const settled = await Promise.allSettled(calls);
  expect(settled.map(({ status }) => status)).toEqual(['fulfilled', 'fulfilled', 'rejected', 'fulfilled']);
  expect(settled[3].value.moves).toHaveLength(2);
});

test('a session takes in any number of writes by another, and leaves no file behind', async () => {
  const repo = repository();
  const [one, other] = [await repo.open(), await repo.open()];
  for (const count of [1, 2, 15, 16, 17, 40]) {
    for (let n = 0; n < count; n++) await other.ask({ name: `q${count}-${n}`, message: 'Why?' });
    await one.suppose({ under: `q${count}-0`, message: 'This.' });
    expect(await one.moves()).toEqual(await other.moves());
  }
  expect(repo.json('verify')).toMatchObject({ ok: true, checked: 97 });
  expect(readdirSync(join(repo.cwd, '.git', 'objects')).filter((name) => name.startsWith('tmp'))).toEqual([]);
});

test('a report that fails at once stops its write, and one that fails late leaves the session sound', async () => {
  const repo = repository();
  const tree = await repo.open();
  const note = (text, wait) =>
    sessionOf(tree).writeReporting(({ draft }) => {
      draft.add({ kind: 'note', ref: repo.git('rev-parse', 'HEAD'), body: { text } });
      return async () => {
        while (wait && !repo.git('for-each-ref', TREE)) await sleep(5);
        throw new Error(text);
      };
    });
  await expect(note('Early.', false)).rejects.toThrow('Early.');
  expect(repo.git('for-each-ref', TREE)).toBe('');
  await expect(note('Late.', true)).rejects.toThrow('Late.');
  await tree.ask({ message: 'Why?' });
  expect(repo.json('verify')).toMatchObject({ ok: true, checked: 2 });
});

test('kill -9 at any moment leaves a journal that verifies and takes the next write', async () => {
  const [repo, random] = [repository(), seeded(5)];
  const acknowledged = [];
  let took = 100;
  for (let round = 0; round < 40; round++) {
    const writer = repo.start(['somatize', 'tried', `killed-${round}`, '--cites', 'HEAD', '-m', 'Cut short.'], {
      detached: true,
    });
    // Most kills land in the last part of a write, where the objects and the ref are written.
    await Promise.race([writer, sleep(took * (0.5 + random(60) / 100))]);
    if (writer.child.exitCode === null) process.kill(-writer.child.pid, 'SIGKILL');
    if ((await writer).status === 0) acknowledged.push(`killed-${round}`);
    const began = performance.now();
    expect(await ask(repo, `next-${round}`)).toMatchObject({ status: 0 });
    took = performance.now() - began;
    acknowledged.push(`next-${round}`);
  }
  expect(names(repo)).toEqual(expect.arrayContaining(acknowledged));
  expect(repo.json('verify').ok).toBe(true);
  repo.git('fsck', '--strict');
});

test('a large write is several commits of at most 8 MiB, under one ref update', async () => {
  const repo = repository();
  const tree = await repo.open();
  await tree.apply({
    lines: Array.from({ length: 150 }, (_, n) => ({ verb: 'ask', name: `q${n}`, message: 'word '.repeat(12_000) })),
  });
  const sizes = repo
    .git('rev-list', TREE)
    .split('\n')
    .map((commit) => Number(repo.git('cat-file', '-s', `${commit}:events.jsonl`)));
  expect(sizes).toHaveLength(2);
  expect(Math.max(...sizes)).toBeLessThanOrEqual(8 * 2 ** 20);
  expect(repo.git('reflog', 'show', TREE).split('\n')).toHaveLength(1);
  expect(await tree.verify()).toMatchObject({ ok: true, checked: 150 });
});

test('the same words get another salt each time, so an absent body cannot be guessed', async () => {
  const repo = repository();
  await (await repo.open()).apply({ lines: Array(200).fill({ verb: 'note', message: 'Same.' }) });
  expect(new Set(repo.git('show', `${TREE}:events.jsonl`).match(/"salt":"[0-9a-f]{32}"/g)).size).toBe(200);
});
