import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { layout } from '../../../src/index.js';

const row = (name, under = [], more = {}) => ({ name, under, about: [], pruned: false, ...more });
const middle = (card) => card.y + card.height / 2;
const byName = ({ cards }) => Object.fromEntries(cards.map((card) => [card.name, card]));

/** Any DAG. `rank` orders it, so a move may hang under one that was made later. */
const investigations = fc
  .array(
    fc.record({
      rank: fc.nat(99),
      parents: fc.array(fc.nat(), { maxLength: 3 }),
      says: fc.array(fc.nat(), { maxLength: 1 }),
      height: fc.integer({ min: 40, max: 260 }),
    }),
    { maxLength: 40, size: 'max' },
  )
  .map((specs) => {
    const names = specs.map((_, index) => `m${index}`);
    const moves = specs.map(({ rank, parents }, index) => {
      const above = names.filter((_, other) => specs[other].rank < rank);
      return row(names[index], above.length ? [...new Set(parents.map((pick) => above[pick % above.length]))] : []);
    });
    const says = specs
      .flatMap(({ says }, index) => says.map((pick) => ({ from: names[index], to: names[pick % names.length] })))
      .filter(({ from, to }) => from !== to)
      .map((edge) => ({ ...edge, says: 'refutes', partly: false, withdrawn: false }));
    return { moves, says, heightOf: (index) => specs[index].height };
  });

/** A rule holds with cards of one height, of many, and with some moves closed. */
const rule = (name, check) =>
  test(name, () =>
    fc.assert(
      fc.property(investigations, fc.boolean(), fc.array(fc.nat(39), { maxLength: 2 }), (rows, varied, shut) => {
        const closed = shut.map((index) => `m${index}`);
        const laid = layout(rows, { closed, heightOf: varied ? rows.heightOf : undefined });
        const card = byName(laid);
        const placedBy = (name) =>
          laid.edges.filter(({ kind, from }) => kind === 'under' && from === name).map(({ to }) => card[to]);
        check({ ...laid, rows, card, placedBy, closed });
      }),
      { seed: 5, numRuns: 120 },
    ),
  );

describe('the rules of the drawing', () => {
  rule('depth grows to the right, by the longest path', ({ rows, card }) => {
    const parents = Object.fromEntries(rows.moves.map(({ name, under }) => [name, under]));
    const known = {};
    const depth = (name) => (known[name] ??= Math.max(-1, ...parents[name].map(depth)) + 1);
    for (const each of Object.values(card)) {
      expect(each.column).toBe(depth(each.name));
      for (const name of parents[each.name])
        if (card[name]) expect(card[name].x + card[name].width).toBeLessThan(each.x);
    }
  });

  rule('siblings, and roots, stack downward in the order they were made', ({ cards, placedBy }) => {
    for (const siblings of [cards.filter(({ column }) => column === 0), ...cards.map(({ name }) => placedBy(name))]) {
      expect(siblings.toSorted((a, b) => a.y - b.y)).toEqual(siblings.toSorted((a, b) => a.index - b.index));
    }
  });

  rule('a lane is never handed out twice, in any column', ({ cards, placedBy }) => {
    const ends = cards.filter(({ name }) => placedBy(name).length === 0).sort((a, b) => a.y - b.y);
    ends.slice(1).forEach((end, index) => expect(end.y).toBeGreaterThan(ends[index].y + ends[index].height));
  });

  rule("a parent is centred on its children's span", ({ cards, placedBy }) => {
    for (const parent of cards) {
      const middles = placedBy(parent.name).map(middle);
      if (middles.length > 0) expect(middle(parent)).toBeCloseTo((Math.min(...middles) + Math.max(...middles)) / 2);
    }
  });

  rule('every move is drawn once, unless only closed moves lead to it', ({ rows, cards, card, closed }) => {
    const isOpen = (name) => card[name] && !closed.includes(name);
    const expected = rows.moves.filter(({ under }) => under.length === 0 || under.some(isOpen));
    expect(cards.map(({ name }) => name)).toEqual(expected.map(({ name }) => name));
  });

  rule('no cards overlap, and all are inside the figure', ({ cards, width, height }) => {
    const meet = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
    expect(cards.filter((a) => cards.some((b) => a !== b && meet(a, b)))).toEqual([]);
    const outside = (card) => card.y < 0 || card.x + card.width > width || card.y + card.height > height;
    expect(cards.filter(outside)).toEqual([]);
  });

  rule('each open parent and each verb has its edge', ({ rows, edges, card, closed }) => {
    const hung = rows.moves.flatMap(({ name, under }) =>
      under.filter((parent) => card[parent] && !closed.includes(parent)).map((parent) => `${parent} ${name}`),
    );
    const said = rows.says.filter(({ from, to }) => card[from] && card[to]).map(({ from, to }) => `${from} ${to}`);
    expect(edges.map(({ from, to }) => `${from} ${to}`).sort()).toEqual([...hung, ...said].sort());
  });

  rule('an edge passes between the cards of the columns that it crosses', ({ edges, cards, card }) => {
    for (const { kind, from, to, route } of edges) {
      if (Math.abs(card[from].column - card[to].column) > 13) continue;
      const points = kind === 'under' ? [[route[0][0], route[1][1]], route[1]] : route;
      const crosses = (each, [x, y], [endX, endY]) =>
        y === endY &&
        y > each.y &&
        y < each.y + each.height &&
        Math.min(x, endX) <= each.x &&
        each.x < Math.max(x, endX);
      expect(cards.filter((each) => points.slice(1).some((end, at) => crosses(each, points[at], end)))).toEqual([]);
    }
  });

  test('nothing moves: the figure follows from the shape, whatever order parents and edges are listed in', () => {
    const reversed = (rows) => ({
      moves: rows.moves.map((move) => ({ ...move, under: move.under.toReversed() })),
      says: rows.says.toReversed(),
    });
    fc.assert(
      fc.property(investigations, (rows) => void expect(layout(reversed(rows)).cards).toEqual(layout(rows).cards)),
      { seed: 5 },
    );
  });
});

test('an uneven fan is centred on its span, not its average', () => {
  const moves = [row('q'), row('a', ['q']), row('b', ['q']), row('a1', ['a']), row('a2', ['a'])];
  const { q, a, b, a1, a2 } = byName(layout({ moves }));
  expect([a1, a2, a, b, q].map(({ y }) => y / a2.y)).toEqual([0, 1, 0.5, 2, 1.25]);
});

describe('folding is what it is handed', () => {
  const moves = [
    row('q'),
    row('line', ['q'], { pruned: true }),
    row('dead', ['line'], { pruned: true }),
    row('revived', ['dead']),
    row('stop', [], { about: ['line'] }),
  ];
  const names = ({ cards }) => cards.map(({ name }) => name);

  test('with no folds, all is open, and a decision is beside what it abandons', () => {
    expect(names(layout({ moves }))).toEqual(['q', 'line', 'dead', 'revived', 'stop']);
    expect(byName(layout({ moves })).stop.column).toBe(2);
  });

  test('a folded line keeps its root, and a branch that was taken up again keeps its column', () => {
    const laid = layout({ moves, folded: [{ root: 'line' }] });
    expect(laid.cards.map(({ name, folded, column }) => [name, folded, column])).toEqual([
      ['q', false, 0],
      ['line', true, 1],
      ['revived', false, 3],
    ]);
  });

  test("the reader's closing hides all beneath, and claims nothing", () => {
    const laid = layout({ moves }, { closed: ['line'] });
    expect(laid.cards).toMatchObject([{ name: 'q' }, { name: 'line', folded: false }]);
  });

  test('a figure can start from a move', () => {
    expect(layout({ moves }, { from: 'dead' }).cards).toMatchObject([{ name: 'dead', x: 0, y: 0 }, { column: 1 }]);
    expect(() => layout({ moves }, { from: 'nothing' })).toThrow('no row is named nothing');
  });
});

test('a move whose parent is not among the rows is still drawn, and a cycle is refused', () => {
  expect(layout({ moves: [row('a', ['gone'])] }).cards).toMatchObject([{ name: 'a', column: 0 }]);
  expect(layout({ moves: [] })).toEqual({ cards: [], edges: [], width: 0, height: 0 });
  expect(() => layout({ moves: [row('r'), row('a', ['r', 'b']), row('b', ['a'])] })).toThrow('cycle');
});

test.each([
  ['a chain', (index) => [index - 1]],
  ['a fan', () => [0]],
  ['a ladder of diamonds', (index) => (index > 1 ? [index - 1, index - 2] : [0])],
])('%s of 100,000 moves, all speaking to the root, needs no recursion and no long routes', (_, parentsOf) => {
  const moves = Array.from({ length: 100_000 }, (_, at) => row(`m${at}`, at ? parentsOf(at).map((m) => `m${m}`) : []));
  const says = moves.slice(1).map(({ name }) => ({ from: name, says: 'answers', to: 'm0' }));
  const { cards, edges } = layout({ moves, says });
  expect(cards.length).toBe(100_000);
  expect(edges.reduce((points, { route }) => points + route.length, 0)).toBeLessThan(5 * edges.length);
});
