import { expect, test } from 'vitest';
import { outline } from '../../src/drawing/outline.js';
import { watchBlast, watchPruning } from '../../src/reasoning/consequences.js';
import { touching } from '../../src/reasoning/contact.js';
import { replay } from '../../src/reasoning/replay.js';
import { readBack } from '../../src/reasoning/rows.js';
import { coverOf, hanging } from '../../src/reasoning/shape.js';
import { seeded } from '../bench/shapes.js';
import { commitId, Memory } from '../support/memory.js';

/** The rules as the manual states them, with no care for speed. */
class Model {
  moves = new Map();
  edges = new Map();
  invalid = new Set();

  placedUnder(name) {
    const { kind, under, scope } = this.moves.get(name);
    return kind === 'decision' && under.length === 0 ? scope : under;
  }

  reaches(name, top, parents, seen = new Set()) {
    return (
      name === top ||
      (!seen.has(name) && parents(name).some((parent) => this.reaches(parent, top, parents, seen.add(name))))
    );
  }

  covers(roots, name) {
    return roots.some((root) => this.reaches(name, root, (each) => this.moves.get(each).under));
  }

  firstAttemptsFell(name) {
    return this.moves
      .get(name)
      .under.some((parent) =>
        this.moves.get(parent).kind === 'attempt' ? this.withdrawn(parent) : this.firstAttemptsFell(parent),
      );
  }

  withdrawn(name) {
    const { kind, commit } = this.moves.get(name);
    return commit === undefined ? kind === 'finding' && this.firstAttemptsFell(name) : this.invalid.has(commit);
  }

  underInvalid(name) {
    const fell = [...this.moves].filter(([each, { kind }]) => kind === 'attempt' && this.withdrawn(each));
    return (
      !this.withdrawn(name) &&
      this.covers(
        fell.map(([each]) => each),
        name,
      )
    );
  }

  pruned(name) {
    return (
      [...this.moves.values()].findLast(({ course, scope }) => course && this.covers(scope, name))?.course === 'abandon'
    );
  }

  standing(name) {
    const { kind } = this.moves.get(name);
    if (kind !== 'question' && kind !== 'hypothesis') return null;
    const edges = [...this.edges.values()].filter(({ from, to }) => to === name && !this.withdrawn(from));
    const [pro, con] = [edges.filter(({ says }) => says !== 'refutes'), edges.filter(({ says }) => says === 'refutes')];
    const full = edges.some(({ partly }) => !partly);
    if (edges.length === 0) return 'open';
    if (kind === 'question') return full ? 'answered' : 'partly';
    if (pro.length === 0 || con.length === 0)
      return `${full ? '' : 'partly-'}${con.length === 0 ? 'validated' : 'refuted'}`;
    const touch = (a, b) =>
      a.length === 0 ||
      b.length === 0 ||
      [...this.moves.keys()].some((each) => this.covers(a, each) && this.covers(b, each));
    return pro.some((a) => con.some((b) => touch(a.scope, b.scope))) ? 'disputed' : 'depends';
  }
}

async function grown(seed, steps) {
  const [random, memory, model] = [seeded(seed), new Memory(), new Model()];
  const any = (kind) => {
    const names = [...model.moves].filter(([, move]) => !kind || move.kind === kind);
    return names[random(names.length)]?.[0];
  };
  const some = (most) => [...new Set(Array.from({ length: random(most + 1) }, () => any()))].filter(Boolean);
  for (let step = 0; step < steps; step++) {
    const choice = step < 6 ? 0 : random(10);
    if (choice < 4) {
      const kind = ['question', 'hypothesis', 'attempt', 'attempt', 'finding', 'finding', 'decision'][
        random(step < 6 ? 6 : 7)
      ];
      const course = kind === 'decision' ? ['pursue', 'abandon'][random(2)] : undefined;
      const commit = (kind === 'attempt' && random(5)) || (kind === 'finding' && !random(5)) ? random(4) : undefined;
      const move = { kind, under: some(2), scope: course ? [any()] : [], course, commit };
      const cites = commit === undefined ? [] : [{ what: 'commit', id: commitId(commit) }];
      const names = [...model.moves.keys()];
      const wasPruned = names.filter((name) => model.pruned(name));
      const pruning = watchPruning(
        memory.tree,
        'makes',
        move.scope.map((name) => names.indexOf(name)),
        course,
      );
      expect(memory.move(kind, `m${step}`, { under: move.under, scope: move.scope, course, cites })).toBeUndefined();
      model.moves.set(`m${step}`, move);
      expect(pruning()).toEqual({
        pruned: names.filter((name) => model.pruned(name) && !wasPruned.includes(name)),
        revived: wasPruned.filter((name) => !model.pruned(name)),
      });
    } else if (choice < 6) {
      const [child, parent] = [any(), any()];
      const cyclic = model.reaches(parent, child, (name) => model.placedUnder(name));
      expect(memory.hang(child, parent)).toBe(cyclic ? 'cycle' : undefined);
      if (!cyclic) model.moves.get(child).under.push(parent);
    } else if (choice < 9) {
      const says = ['answers', 'validates', 'refutes'][random(3)];
      const edge = {
        from: any('finding'),
        says,
        to: any(says === 'answers' ? 'question' : 'hypothesis'),
        partly: !random(3),
        scope: random(8) ? [any(), ...some(1)] : [],
      };
      if (!edge.from || !edge.to) continue;
      expect(memory.says(edge.from, says, edge.to, edge)).toBeUndefined();
      model.edges.set(`${edge.from} ${says} ${edge.to}`, edge);
    } else {
      const [commit, invalid] = [random(4), random(2) === 0];
      const standings = () => [...model.moves.keys()].map((name) => ({ name, is: model.standing(name) }));
      const [before, blast] = [standings(), watchBlast(memory.tree, async () => {})];
      memory.verdict(commit, invalid ? 'invalid' : 'sound');
      model.invalid[invalid ? 'add' : 'delete'](commit);
      const moved = standings().flatMap(({ name, is }, at) =>
        is === before[at].is ? [] : [{ name, from: before[at].is, to: is }],
      );
      expect((await blast()).standings).toEqual(moved);
    }
  }
  return { memory, model };
}

test('standings, folds, withdrawal, cycles and the blast radius agree with the plain rules', async () => {
  const seen = new Set();
  for (let seed = 1; seed <= 150; seed++) {
    const { memory, model } = await grown(seed, 70);
    const { moves } = readBack(memory.tree, 'tree', 0);
    for (const { name, standing, pruned, withdrawn, under_invalid } of moves) {
      expect({ seed, name, standing, pruned, withdrawn, under_invalid }).toEqual({
        seed,
        name,
        standing: model.standing(name),
        pruned: model.pruned(name),
        withdrawn: model.withdrawn(name),
        under_invalid: model.underInvalid(name),
      });
      seen.add(standing);
    }
    const shown = (options) =>
      new Set(
        outline(memory.tree, options)
          .slice()
          .map(({ move }) => move),
      );
    expect(shown({ folds: () => false }).size).toBe(moves.length);
    const folded = shown();
    moves.forEach(({ pruned, about, name }, move) =>
      expect({ seed, name, visible: pruned || about.length > 0 || folded.has(move) }).toEqual({
        seed,
        name,
        visible: true,
      }),
    );
  }
  expect(seen.size).toBe(10);
});

test('winding back to any event gives the investigation as it was then', async () => {
  const { memory } = await grown(7, 120);
  const entries = memory.tree.log.entriesFrom(0);
  for (let count = entries.length - 1; count >= 0; count -= 7) {
    memory.tree.rewind(count);
    expect(readBack(memory.tree, 'tree', 0)).toEqual(readBack(replay(entries.slice(0, count)), 'tree', 0));
  }
});

test('many scopes at once touch exactly when their covers meet', () => {
  for (let seed = 1; seed <= 8; seed++) {
    const [random, memory] = [seeded(seed), new Memory()];
    for (let n = 0; n < 150; n++)
      memory.move('attempt', `m${n}`, {
        under: n === 0 ? [] : Array.from({ length: random(seed % 4) + random(2) }, () => `m${random(n)}`),
      });
    const scope = () => Array.from({ length: 1 + random(2) }, () => random(150));
    const oppositions = Array.from({ length: 1500 }, () => [scope(), scope()]);
    const cover = (roots) => coverOf(hanging(memory.tree), roots);
    expect(touching(memory.tree, oppositions)).toEqual(
      oppositions.map(([a, b]) => cover(a).some((move) => cover(b).includes(move))),
    );
  }
});

test('a chain of 20,000 hung from the bottom up is read without recursion, and still refuses a cycle', () => {
  const memory = new Memory();
  for (let n = 0; n < 20_000; n++) memory.move('question', `m${n}`);
  for (let n = 1; n < 20_000; n++) memory.hang(`m${n - 1}`, `m${n}`);
  expect(memory.hang('m19999', 'm0')).toBe('cycle');
  expect(outline(memory.tree).slice().at(-1)).toEqual({ move: 0, depth: 19_999, role: 'move' });
});

test('pursuing a long line revives what was pruned inside it, and nothing outside', () => {
  const memory = new Memory();
  for (let n = 0; n < 3000; n++) memory.move('question', `m${n}`, { under: n ? [`m${n - 1}`] : [] });
  memory.move('question', 'outside');
  memory.move('decision', 'drop', { scope: ['m2998', 'outside'], course: 'abandon' });
  const pruning = watchPruning(memory.tree, 'makes', [1], 'pursue');
  memory.move('decision', 'resume', { scope: ['m1'], course: 'pursue' });
  expect(pruning()).toEqual({ pruned: [], revived: ['m2998', 'm2999'] });
});

test('hangs squeezed again and again between the same two moves still find every cycle', () => {
  const memory = new Memory();
  for (let n = 0; n < 200; n++) memory.move('question', `m${n}`);
  memory.move('question', 'top');
  memory.move('question', 'bottom', { under: ['top'] });
  for (let n = 0; n < 200; n++) {
    memory.hang('bottom', `m${n}`);
    expect(memory.hang(`m${n}`, n === 0 ? 'top' : `m${n - 1}`)).toBeUndefined();
    expect(memory.hang('top', `m${n}`)).toBe('cycle');
  }
});
