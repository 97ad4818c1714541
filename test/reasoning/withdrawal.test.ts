import { expect, test } from 'vitest';
import { inheritedDoubt } from '../../src/reasoning/commits.js';
import { readBack } from '../../src/reasoning/rows.js';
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
