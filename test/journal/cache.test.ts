import { readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sessionOf } from '../../src/verbs/library.js';
import { seeded } from '../bench/shapes.js';
import { tamper, TREE } from '../support/forge.js';
import { randomWrite } from '../support/random-writes.js';
import { names, repository } from '../support/sandbox.js';

const cacheOf = (repo) => join(repo.cwd, '.git', 'somatize', 'cache');

/** All that a new process would read. */
async function everything(repo, as) {
  const tree = await repo.open({ now: () => 0, as });
  const read = await tree.moves();
  const shown = await Promise.all(read.moves.slice(0, 20).map(({ name }) => tree.show({ name })));
  const status = await tree.status();
  await tree.close();
  return { read, shown, status };
}

let copies = 0;

async function withoutCache(repo, as) {
  const copy = repo.sandbox.at(`copy-${++copies}`);
  repo.sandbox.at().exec('cp', ['-R', repo.cwd, copy.cwd]);
  rmSync(cacheOf(copy), { recursive: true, force: true });
  return everything(copy, as);
}

test.each([1, 2, 3])('replay with and without the cache agree, through writes and merges (seed %i)', async (seed) => {
  const [repo, random] = [repository(), seeded(seed)];
  const now = () => 1_700_000_000_000 + random(1000);
  const other = await repo.open({ tree: 'other', now });
  await other.ask({ name: 'm0', message: 'First?' });
  for (let round = 0; round < 8; round++) {
    const tree = await repo.open({ now });
    for (let writes = random(20); writes > 0; writes--) await randomWrite(random(3) ? tree : other, random);
    if (round === 0 || random(2)) await sessionOf(tree).journal.merge(await sessionOf(other).journal.tip());
    await tree.close();
    expect(await everything(repo)).toEqual(await withoutCache(repo));
  }
});

test.each([1, 2, 3])(
  "a blind seat's cache changes nothing that it sees, whatever befalls it (seed %i)",
  async (seed) => {
    const [repo, random] = [repository(), seeded(seed)];
    const now = () => 1_700_000_000_000 + random(1000);
    const [owner, other] = [await repo.open({ now }), await repo.open({ tree: 'other', now })];
    async function orderOn(name) {
      await owner.ask({ name, message: 'First?' });
      await owner.order({ action: 'issue', name, to: 'checker', blind: true, message: 'Look.' });
    }
    await orderOn('m0');
    await other.ask({ name: 'elsewhere', message: 'Second?' });
    const lasting = await repo.open({ now: () => 0, as: 'checker' });
    const files = () => readdirSync(cacheOf(repo)).filter((name) => /@.*snapshot$/.test(name));
    for (let round = 0; round < 8; round++) {
      const seat = await repo.open({ now, as: 'checker' });
      for (let writes = 3 + random(20); writes > 0; writes--)
        await randomWrite([owner, other, seat, lasting][random(4)], random);
      await seat.close();
      if (round % 2) await sessionOf(owner).journal.merge(await sessionOf(other).journal.tip());
      if (round === 4) repo.git('update-ref', TREE, `${TREE}@{2}`);
      if (round === 6) await orderOn('late');
      const expected = await withoutCache(repo, 'checker');
      expect(expected.status.sealed).toBe(true);
      expect(await everything(repo, 'checker')).toEqual(expected);
      expect(await lasting.moves()).toEqual(expected.read);
      for (const path of files().map((name) => join(cacheOf(repo), name))) {
        const bytes = readFileSync(path);
        if (round % 3 === 2) writeFileSync(path, bytes.fill(7, bytes.length >> 3, bytes.length >> 2));
      }
      expect(await everything(repo, 'checker')).toEqual(expected);
    }
    expect(files()).toHaveLength(2);
    expect((await everything(repo)).read.moves.length).toBeGreaterThan((await lasting.moves()).moves.length);
  },
);

test('a large write, and one that is refused, on top of a cache that was not read yet', async () => {
  const repo = repository();
  const chain = (from, to) =>
    Array.from({ length: to - from }, (_, n) => ({
      verb: 'ask',
      name: `q${from + n}`,
      message: `Why ${n}?`,
      under: from + n > 0 ? `q${n >> 1}` : [],
    }));
  for (const lines of [chain(0, 300), [...chain(300, 1800), ...chain(0, 1)], chain(300, 303), chain(303, 3000)]) {
    const tree = await repo.open();
    await tree.apply({ lines }).catch((error) => expect(error.code).toBe('name-taken'));
    await tree.note({ message: 'And one more.' });
    await tree.close();
    expect(await everything(repo)).toEqual(await withoutCache(repo));
  }
  expect((await everything(repo)).read.moves).toHaveLength(3000);
});

test('a damaged cache changes no answer', async () => {
  const [repo, random] = [repository(), seeded(9)];
  const tree = await repo.open();
  await tree.apply({
    lines: Array.from({ length: 300 }, (_, n) => ({
      verb: 'ask',
      name: `q${n}`,
      message: `Why ${n}?`,
      under: n ? `q${random(n)}` : [],
    })),
  });
  await tree.close();
  const later = await repo.open();
  await later.tried({ name: 'in-the-tail', under: 'q7', cites: 'HEAD', message: 'Later.' });
  await later.close();
  const expected = await withoutCache(repo);
  const intact = readdirSync(cacheOf(repo)).map((name) => [
    join(cacheOf(repo), name),
    readFileSync(join(cacheOf(repo), name)),
  ]);
  expect(intact).toHaveLength(2);
  for (let round = 0; round < 40; round++) {
    for (const [path, bytes] of intact) writeFileSync(path, bytes);
    const [path, bytes] = intact[round % 5 === 0 ? 1 : 0];
    const at = random(bytes.length);
    if (round % 7 === 0) truncateSync(path, at);
    else writeFileSync(path, Buffer.from(bytes).fill(bytes[at] ^ 1, at, at + 1));
    expect(await everything(repo)).toEqual(expected);
    expect(await everything(repo)).toEqual(expected);
  }
});

test('the cache follows the ref when it is moved back or deleted', () => {
  const repo = repository();
  for (const name of ['one', 'two']) repo.ok('ask', name, '-m', 'Why?');
  // The ref has a reflog, so a bad move can be undone.
  repo.git('update-ref', TREE, `${TREE}@{1}`);
  expect(names(repo)).toEqual(['one']);
  repo.git('update-ref', '-d', TREE);
  expect(repo.json('moves').moves).toEqual([]);
});

test('a broken journal is refused, cache or no cache, and verify names the event', () => {
  const repo = repository();
  repo.ok('ask', 'one', '-m', 'Why?');
  const { id } = repo.json('ask', 'two', '-m', 'Is it 0.61?');
  tamper(repo, (events) => events.toString().replace('Is it 0.61', 'Is it 0.62'));
  expect(repo.run(['verify'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(`line 2: the body of event ${id} was changed`),
  });
  const before = repo.refs();
  for (const args of [['moves'], ['ask', 'three', '-m', 'More?']])
    expect(repo.run(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(id) });
  expect(repo.refs()).toBe(before);
});

test('a read with no cache starts no more git processes for a long journal than for a short one', async () => {
  const repo = repository();
  const tree = await repo.open();
  async function startedAfter(writes) {
    for (let n = 0; n < writes; n++) await tree.note({ message: 'One more.' });
    rmSync(cacheOf(repo), { recursive: true, force: true });
    const trace = repo.write('../trace', '');
    repo.with({ GIT_TRACE: trace }).ok('moves');
    return readFileSync(trace, 'utf8').match(/trace: built-in: /g).length;
  }
  const few = await startedAfter(3);
  expect(await startedAfter(40)).toBeLessThanOrEqual(few);
});

test('a session that stays open holds nothing, and sees what others write', async () => {
  const repo = repository();
  const tree = await repo.open();
  await tree.ask({ name: 'one', message: 'Why?' });
  repo.ok('ask', 'two', '-m', 'And?');
  repo.git('gc', '-q', '--prune=now');
  repo.ok('ask', 'three', '-m', 'Then?');
  await tree.ask({ name: 'four', under: 'three', message: 'So?' });
  expect((await tree.moves()).moves).toHaveLength(4);
});
