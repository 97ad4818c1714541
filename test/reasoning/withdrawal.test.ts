import { expect, test } from 'vitest';
import { inheritedDoubt } from '../../src/reasoning/commits.js';
import { watchBlast } from '../../src/reasoning/consequences.js';
import { replay } from '../../src/reasoning/replay.js';
import { readBack } from '../../src/reasoning/rows.js';
import { withdrawals } from '../../src/reasoning/withdrawal.js';
import { seeded } from '../bench/shapes.js';
import { commitId, Memory } from '../support/memory.js';

const rows = (memory) => Object.fromEntries(readBack(memory.tree, 'tree', 0).moves.map((row) => [row.name, row]));
const fallen = (memory) => Object.values(rows(memory)).flatMap(({ name, withdrawn }) => (withdrawn ? [name] : []));
const seenIn = (...trials) => ({ under: ['attempt'], cites: trials.map((id) => ({ what: 'trial', id })) });

function twoTrials() {
  const memory = new Memory();
  memory.move('attempt', 'attempt');
  const [first, second] = [memory.trial('attempt', 1), memory.trial('attempt', 2)];
  memory.move('finding', 'of-first', seenIn(first));
  memory.move('finding', 'of-second', seenIn(second));
  memory.move('finding', 'of-both', seenIn(first, second));
  memory.move('finding', 'of-neither', seenIn());
  return { memory, first, second };
}

test('a finding falls with any of its trials, and an attempt only with all of them', () => {
  const { memory, second } = twoTrials();
  memory.verdict(1, 'invalid');
  expect(fallen(memory)).toEqual(['of-first', 'of-both']);
  memory.add({ kind: 'withdraw', ref: second });
  expect(fallen(memory)).toHaveLength(5);
  memory.trial('attempt', 3);
  expect(fallen(memory)).toEqual(['of-first', 'of-second', 'of-both']);
});

test('withdrawing an attempt by hand takes its trials, and restoring it brings them back', () => {
  const { memory } = twoTrials();
  memory.add({ kind: 'withdraw', ref: memory.id('attempt'), body: { text: 'Wrong data.' } });
  expect(fallen(memory)).toHaveLength(5);
  expect(rows(memory)['of-first'].withdrawn_by).toBe('attempt was withdrawn: Wrong data.');
  memory.add({ kind: 'restore', ref: memory.id('attempt') });
  expect(fallen(memory)).toEqual([]);
});

test('a finding that cites nothing, under two attempts that fell, names the later cause', () => {
  const memory = new Memory();
  for (const n of [1, 2]) memory.move('attempt', `a${n}`, { cites: [{ what: 'commit', id: commitId(n) }] });
  memory.move('finding', 'both', { under: ['a1', 'a2'] });
  memory.verdict(2, 'invalid');
  memory.add({ kind: 'withdraw', ref: memory.id('a1'), body: { text: 'Noise.' } });
  expect(rows(memory).both.withdrawn_by).toBe('a1 was withdrawn: Noise.');
});

test('what is withdrawn, kept up as events come, is what a fresh replay finds', () => {
  let most = 0;
  for (let seed = 1; seed <= 60; seed++) {
    const [random, memory, names, trials] = [seeded(seed), new Memory(), [], []];
    const any = (list = names) => list[random(list.length)];
    const citation = () =>
      random(2) ? { what: 'commit', id: commitId(random(4)) } : { what: 'trial', id: any(trials) };
    const make = (kind, under, cites) => {
      const name = `m${names.length}`;
      if (!memory.move(kind, name, { under, cites })) names.push(name);
    };
    make('attempt', []);
    trials.push(memory.trial('m0', 0));
    const steps = [
      () => make(any(['attempt', 'finding', 'finding', 'hypothesis']), [any(), any()]),
      () => make(any(['attempt', 'finding']), [any()], [citation()]),
      () => memory.hang(any(), any()),
      () => memory.retract(any(), 'under', any()),
      () => memory.add({ kind: 'cite', ref: memory.id(any()), payload: citation() }),
      () =>
        trials.push(memory.trial(any(names.filter((_, move) => memory.tree.kindOf(move) === 'attempt')), random(4))),
      () => memory.verdict(random(4), any(['invalid', 'sound', 'sound'])),
      () => memory.add({ kind: any(['withdraw', 'restore', 'restore']), ref: any([any(trials), memory.id(any())]) }),
    ];
    for (let step = 0; step < 80; step++) {
      const [earlier, copy] = [withdrawals(memory.tree), new Map(withdrawals(memory.tree))];
      for (let count = random(3); count >= 0; count--) any(steps)();
      const fresh = withdrawals(replay(memory.tree.log.entriesFrom(0)));
      expect({ seed, step, now: withdrawals(memory.tree), earlier }).toEqual({ seed, step, now: fresh, earlier: copy });
      most = Math.max(most, fresh.size);
    }
  }
  expect(most).toBeGreaterThan(20);
});

test('supporters that share a trial or their data are one line, and a repeat that agrees raises the evidence', () => {
  const { memory, first } = twoTrials();
  memory.move('hypothesis', 'claim');
  for (const finding of ['of-first', 'of-second']) memory.says(finding, 'validates', 'claim');
  expect(rows(memory).claim).toMatchObject({ evidence: 'lab_recorded', independent_lines: 2 });
  memory.says('of-both', 'validates', 'claim');
  memory.trial('attempt', 1, 'done', { repeats: first });
  expect(rows(memory).claim).toMatchObject({ evidence: 'project_rerun', independent_lines: 1 });
  memory.move(
    'finding',
    'same-data',
    seenIn(...[1, 2].map((commit) => memory.trial('attempt', commit, 'done', { uses: ['digest'] }))),
  );
  expect(rows(memory)['same-data']).toMatchObject({ evidence: 'lab_recorded', independent_lines: 1 });
});

test('risk travels along requires and based-on, from what fell and from a trial that broke', () => {
  const { memory } = twoTrials();
  memory.move('finding', 'leans');
  memory.says('leans', 'requires', 'of-first');
  memory.move('decision', 'go-on', { course: 'pursue', scope: ['attempt'], based_on: [memory.id('leans')] });
  const broken = memory.trial('attempt', 2, 'failed');
  memory.move('finding', 'of-broken', seenIn(broken));
  memory.verdict(1, 'invalid');
  expect(rows(memory)).toMatchObject({
    leans: { at_risk: ['of-first'], fallen: false },
    'go-on': { at_risk: ['of-first'], basis_fell: ['of-first'] },
    'of-broken': { at_risk: [`trial ${broken.slice(0, 8)}`] },
    'of-second': { at_risk: [] },
  });
});

test('a blast radius names what this write brought down, however much had fallen before', async () => {
  const memory = new Memory();
  const basis = Array.from({ length: 12 }, (_, n) => `f${n}`);
  memory.move('hypothesis', 'claim');
  memory.move('finding', 'leans');
  for (const name of basis) {
    memory.move('finding', name);
    memory.says(name, 'validates', 'claim');
    memory.says('leans', 'requires', name);
  }
  memory.move('decision', 'named', { course: 'pursue', scope: ['claim'], based_on: [memory.id('leans')] });
  memory.move('decision', 'implied', { course: 'pursue', scope: ['claim'] });
  for (const name of basis) {
    const blast = watchBlast(memory.tree, async () => {});
    memory.add({ kind: 'withdraw', ref: memory.id(name) });
    expect(await blast()).toMatchObject({
      withdrawn: [name],
      at_risk: ['leans'],
      decisions: [
        { name: 'named', fell: [name] },
        { name: 'implied', fell: [name] },
      ],
    });
  }
});

test('a replaced finding stops counting until what replaced it is withdrawn', () => {
  const memory = new Memory();
  memory.move('hypothesis', 'claim');
  for (const name of ['old', 'newer', 'newest']) memory.move('finding', name);
  memory.says('old', 'refutes', 'claim');
  memory.says('newer', 'corrects', 'old');
  memory.says('newest', 'supersedes', 'newer');
  expect(rows(memory)).toMatchObject({ claim: { standing: 'open' }, old: { lifecycle: 'superseded', fallen: false } });
  memory.add({ kind: 'withdraw', ref: memory.id('newer') });
  expect(rows(memory).claim.standing).toBe('refuted');
});

test('doubt follows every parent, and stops at a sound verdict', () => {
  const memory = new Memory();
  memory.verdict(1, 'invalid');
  memory.verdict(3, 'sound');
  const ancestry = [
    [2, 1],
    [3, 2],
    [4, 3],
    [5, 0],
    [6, 5, 2],
  ].map(([commit, ...parents]) => [commitId(commit), parents.map(commitId)]);
  expect([...inheritedDoubt(memory.tree, ancestry)]).toEqual([2, 6].map((commit) => [commitId(commit), commitId(1)]));
});
