import { expect, test } from 'vitest';
import { sessionOf } from '../../src/verbs/library.js';
import { seeded } from '../bench/shapes.js';
import { forge } from '../support/forge.js';
import { randomWrite } from '../support/random-writes.js';
import { repository } from '../support/sandbox.js';

// Named trees of one repository stand in for clones: merging needs only the other tip's objects.

const journalOf = (tree) => sessionOf(tree).journal;
const merge = async (into, from) => journalOf(into).merge(await journalOf(from).tip());
const content = async (tree) => ({
  ...(await tree.moves()),
  tree: '',
  head: '',
  clashes: (await tree.status()).clashes,
});

async function apart(common, onLeft, onRight) {
  const repo = repository();
  let clock = 1_700_000_000_000;
  const [left, right] = await Promise.all(
    ['left', 'right'].map((tree) => repo.open({ tree, as: tree, now: () => clock++ })),
  );
  await left.apply({ lines: common.map(([verb, name, more]) => ({ verb, name, message: 'Text.', ...more })) });
  if (common.length > 0) await merge(right, left);
  await onLeft(left);
  await onRight(right);
  const rightTip = await journalOf(right).tip();
  await merge(right, left);
  await journalOf(left).merge(rightTip);
  expect(await journalOf(left).tip()).toBe(await journalOf(right).tip());
  const clashes = async () => (await left.status()).clashes.map(({ kind }) => kind);
  return { repo, left, right, clashes };
}

test('any order of merging gives the same read-back, whatever the clocks say', async () => {
  const repo = repository();
  let clashes = 0;
  for (let seed = 1; seed <= 5; seed++) {
    const random = seeded(seed);
    const clone = (name) => repo.open({ tree: `${name}-${seed}`, as: name, now: () => 1_700_000_000_000 + random(50) });
    const writers = await Promise.all(['a', 'b', 'c'].map(clone));
    for (const writer of writers) await writer.ask({ name: 'm0', message: 'First?' });
    for (let step = 0; step < 70; step++)
      await (random(6) ? randomWrite(writers[random(3)], random) : merge(writers[random(3)], writers[random(3)]));
    const results = [];
    for (const order of ['012', '210', '102']) {
      const reader = await clone(`r${order}`);
      for (const index of order) await merge(reader, writers[index]);
      results.push(await content(reader));
    }
    for (const other of [1, 2]) await merge(writers[0], writers[other]);
    for (const result of results) expect(result).toEqual(await content(writers[0]));
    expect((await writers[0].verify()).ok).toBe(true);
    clashes += results[0].clashes.length;
  }
  expect(clashes).toBeGreaterThan(5);
});

test('one name for two moves, in journals with no common root', async () => {
  const ask = (tree) => tree.ask({ name: 'Same', message: 'Why?' });
  const { repo, left, right, clashes } = await apart([], ask, ask);
  const { moves } = await left.moves();
  expect(moves.map(({ name }) => name)).toEqual(moves.map(({ id }) => `Same@${id.slice(0, 6)}`));
  await expect(left.show({ name: 'same' })).rejects.toMatchObject({ code: 'ambiguous-name' });
  expect(await clashes()).toEqual(['name']);
  expect(repo.git('cat-file', 'commit', 'refs/somatize/trees/left')).toMatch(
    /\ncommitter git-somatize <somatize@localhost> 1700000000 \+0000\n\nmerge\n\nSomatize-Head: \w{64}$/,
  );
  await left.rename({ from: moves[1].name, to: 'other' });
  expect((await left.moves()).moves.map(({ name }) => name)).toEqual(['Same', 'other']);
  expect(await clashes()).toEqual([]);
  expect(await merge(right, left)).toMatchObject({ outcome: 'advanced' });
  expect(await merge(right, left)).toEqual({ outcome: 'current', added: [] });
});

test('of two hangs that close a cycle, the later is set aside', async () => {
  const { left, clashes } = await apart(
    [
      ['ask', 'a'],
      ['ask', 'b'],
    ],
    (tree) => tree.hang({ child: 'a', under: 'b' }),
    (tree) => tree.hang({ child: 'b', under: 'a' }),
  );
  expect((await left.moves()).moves.map(({ under }) => under)).toEqual([['b'], []]);
  expect(await clashes()).toEqual(['cycle']);
  await left.retract({ from: 'b', says: 'under', to: 'a' });
  expect(await clashes()).toEqual([]);
});

const COMMON = [
  ['suppose', 'h'],
  ['found', 'f', { validates: 'h' }],
];
const edge = { from: 'f', says: 'validates', to: 'h' };

test.each([
  ['rewording', (tree, side) => tree.reword({ name: 'h', message: `Side ${side}.` }), { prose: 'Side 1.' }],
  [
    'rename',
    async (tree, side) => tree.rename({ from: (await tree.moves()).moves[0].name, to: `h${side}` }),
    { name: 'h1' },
  ],
  [
    'decision',
    (tree, side) => tree.decide({ course: ['pursue', 'abandon'][side], about: 'h', message: `Side ${side}.` }),
    { pruned: true },
  ],
  ['edge', (tree, side) => (side ? tree.retract(edge) : tree.says({ ...edge, partly: true })), { standing: 'open' }],
  ['verdict', (tree, side) => tree.verdict({ verdict: ['invalid', 'sound'][side], rev: 'c1' }), {}],
])('of opposed writes the later counts, and the clash lasts until one follows both: %s', async (kind, write, later) => {
  const { left, clashes } = await apart(
    COMMON,
    (tree) => write(tree, 0),
    (tree) => write(tree, 1),
  );
  expect((await left.moves()).moves[0]).toMatchObject(later);
  await left.ask({ name: 'unrelated', message: 'Else?' });
  expect(await clashes()).toEqual([kind]);
  await write(left, kind === 'edge' ? 1 : 0);
  expect(await clashes()).toEqual([]);
});

test('writes that agree, or set different things, do not clash', async () => {
  const { clashes } = await apart(
    COMMON,
    async (tree) => [await tree.verdict({ verdict: 'invalid' }), await tree.reword({ name: 'h', about: 'f' })],
    async (tree) => [await tree.verdict({ verdict: 'invalid' }), await tree.reword({ name: 'h', message: 'New.' })],
  );
  expect(await clashes()).toEqual([]);
});

test('an unknown or senseless event is kept with a notice; a newer format or an erasure is left unmerged', async () => {
  const repo = repository();
  const tree = await repo.open();
  await tree.ask({ name: 'ours', message: 'Why?' });
  const arrive = (name, event) => {
    forge(repo, [event], `refs/arrived/${name}`);
    return journalOf(tree).merge(repo.git('rev-parse', `refs/arrived/${name}`));
  };
  await arrive('unknown', { kind: 'applause' });
  await arrive('senseless', { kind: 'hang', ref: 'nothing', payload: { under: 'nothing' } });
  expect((await tree.status()).ignored.map(({ reason }) => reason).sort()).toEqual([
    'it names a move that does not exist',
    'its kind, "applause", is unknown',
  ]);
  const { head } = await tree.head();
  for (const [name, event] of Object.entries({ newer: { kind: 'move', v: 2 }, erasing: { kind: 'erase' } })) {
    await expect(arrive(name, event)).rejects.toMatchObject({ code: 'newer-format', hint: 'Upgrade git-somatize.' });
  }
  expect(await tree.verify()).toMatchObject({ ok: true, head, ignored: 2 });
  await tree.ask({ name: 'goes-on', message: 'Still?' });
});
