import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../src/index.js';
import { pair, tipOf, TREE, warnings } from './team.js';

async function expectConverged(hub, trees) {
  for (const tree of [...trees, ...trees]) await tree.sync();
  const commits = hub.git('rev-list', '--count', TREE);
  const readBacks = [];
  for (const tree of trees) {
    await tree.sync();
    readBacks.push(await tree.moves({ allLines: true }));
  }
  expect(hub.git('rev-list', '--count', TREE)).toBe(commits);
  // The remote has no cache, so this also holds merging step by step to a replay of the whole.
  for (const readBack of readBacks) expect(readBack).toEqual(hub.json('moves', '--all-lines'));
  return readBacks[0];
}

test.each(['a path', 'HTTP'])('eight clones write offline, then push and pull at once, over %s', async (over) => {
  const { a, b, hub, clone } = await pair({ over });
  const clones = [a, b, ...[...'cdefgh'].map((name) => clone(name))];
  const trees = await Promise.all(clones.map((each) => each.open()));
  const ROUNDS = 2;
  for (let round = 0; round < ROUNDS; round++) {
    await Promise.all(trees.map((tree, n) => tree.suppose({ name: `h${n}-${round}`, under: 'q', message: 'So.' })));
    const runs = clones.map(async (each) => {
      const pushed = await each.start(['push']);
      return [pushed.status, warnings(pushed), (await each.start(['pull'])).status];
    });
    for (const run of await Promise.all(runs)) expect(run).toEqual([0, [], 0]);
    expect(hub.json('moves').moves).toHaveLength(1 + 8 * (round + 1));
  }
  await expectConverged(hub, trees);
  expect(new Set([hub, ...clones].map((each) => tipOf(each))).size).toBe(1);
});

test.each(['a path', 'HTTP'])('a seeded simulation of random writes and syncs converges, over %s', async (over) => {
  const { a, b, hub, clone } = await pair({ over });
  const clones = [a, b, clone('c'), clone('d')];
  // Their clocks disagree by hours.
  const trees = await Promise.all(clones.map((each, n) => each.open({ now: () => Date.now() + (n - 2) * 7_200_000 })));
  const made = new Set();
  const making = (verb) => async (tree, name, other) =>
    made.add((await tree[verb]({ name, message: `On ${other}.` })).id);
  const acts = [
    ...['ask', 'ask', 'suppose', 'suppose'].map(making),
    (tree, name, other) => tree.hang({ child: name, under: other }),
    (tree, name, other) => tree.rename({ name, to: other }),
    (tree, name, other) => tree.reword({ name, message: `Now ${other}.` }),
    (tree, name) => tree.decide({ course: 'abandon', about: name, message: 'No.' }),
    (tree, name) => tree.verdict({ verdict: name < 'm5' ? 'invalid' : 'sound' }),
    (tree) => tree.pull(),
    (tree) => tree.push(),
  ];
  const steps = fc.sample(fc.noBias(fc.tuple(fc.nat(3), fc.nat(acts.length - 1), fc.nat(11), fc.nat(11))), {
    seed: 3,
    numRuns: 150,
  });
  for (const [who, act, name, other] of steps) {
    await acts[act](trees[who], `m${name}`, `m${other}`).catch((error) => {
      if (!(error instanceof Refusal) || /remote|git-failed|chain|bad-input/.test(error.code)) throw error;
    });
  }
  const { moves } = await expectConverged(hub, trees);
  expect(made.size).toBeGreaterThan(12);
  expect(moves.map(({ id }) => id)).toEqual(expect.arrayContaining([...made]));
});

const CLASHES = {
  'one name for two moves': ['name', (tree, side) => tree.ask({ name: 'twin', message: side })],
  'one name by renaming': ['name', (tree, side) => tree.rename({ name: side === 'a' ? 'x' : 'y', to: 'twin' })],
  'two hangs that close a cycle': [
    'cycle',
    (tree, side) => tree.hang(side === 'a' ? { child: 'x', under: 'y' } : { child: 'y', under: 'x' }),
  ],
  rewordings: ['rewording', (tree, side) => tree.reword({ name: 'x', message: `Said by ${side}.` })],
  renames: ['rename', (tree, side) => tree.rename({ name: 'x', to: `by-${side}` })],
  verdicts: ['verdict', (tree, side) => tree.verdict({ verdict: side === 'a' ? 'sound' : 'invalid' })],
  decisions: [
    'decision',
    (tree, side) =>
      tree.decide({ course: side === 'a' ? 'pursue' : 'abandon', name: side, about: 'x', message: 'So.' }),
  ],
  edges: ['edge', (tree, side) => tree.says({ from: 'f', says: 'answers', to: 'x', partly: side === 'b' })],
  policies: ['policy', (tree, side) => tree.policy({ goal: side === 'a' ? 'min' : 'max' })],
};

const OUTCOMES = {
  async name(tree, moves) {
    expect(moves.filter(({ name }) => /^twin@[0-9a-f]{6}$/.test(name))).toHaveLength(2);
    await expect(tree.show({ name: 'twin' })).rejects.toThrow('ambiguous');
    return tree.rename({ name: moves.findLast(({ name }) => name.startsWith('twin')).name, to: 'other' });
  },
  cycle(tree, moves) {
    expect(['x', 'y'].map((name) => moves.find((move) => move.name === name).under)).toEqual([['y'], []]);
    return tree.hang({ child: 'y', under: 'q' });
  },
  rewording(tree, moves) {
    expect(moves.find(({ name }) => name === 'x').prose).toBe('Said by b.');
    return tree.reword({ name: 'x', message: 'Agreed.' });
  },
  rename: (tree) => tree.rename({ name: 'by-b', to: 'agreed' }),
  async verdict(tree) {
    expect(await tree.here()).toMatchObject({ verdict: 'invalid', history: [{}, {}] });
    return tree.verdict({ verdict: 'sound' });
  },
  decision(tree, _, { text }) {
    expect(text).toContain('b (abandon) counts');
    return tree.decide({ course: 'pursue', about: 'x', message: 'Agreed.' });
  },
  async edge(tree) {
    expect((await tree.moves()).says).toMatchObject([{ partly: true }]);
    return tree.retract({ from: 'f', says: 'answers', to: 'x' });
  },
  policy(tree, _, { text }) {
    expect(text).toContain('the later (Author B) counts');
    return tree.policy({ goal: 'min' });
  },
};

const ROWS = Object.keys(CLASHES).flatMap((row) => ['a path', 'HTTP'].map((over) => [row, over]));

test.each(ROWS)('clash: %s, over %s', async (row, over) => {
  const [kind, write] = CLASHES[row];
  const made = await pair({ over });
  // Writes in the same millisecond would be ordered by their hashes.
  let clock = Date.now();
  const [a, b] = await Promise.all([made.a, made.b].map((repo) => repo.open({ now: () => ++clock })));
  for (const name of ['x', 'y']) await a.ask({ name, message: 'Why?' });
  await a.found({ name: 'f', message: 'It is so.' });
  await a.push();
  await b.pull();
  await write(a, 'a');
  await write(b, 'b');
  for (const tree of [a, b, a]) await tree.sync();
  const { clashes } = await a.status();
  expect([clashes, (await b.status()).clashes]).toEqual([[expect.objectContaining({ kind })], clashes]);
  await OUTCOMES[kind](a, (await a.moves({ allLines: true })).moves, clashes[0]);
  await a.push();
  await b.pull();
  expect((await b.status()).clashes).toEqual([]);
});
