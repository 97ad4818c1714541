import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../../src/format/refusal.js';
import { compareGraphs } from '../../../src/record/diff/graphs.js';
import { parseProbeOutput } from '../../../src/record/probe/described.js';

const line = (changes = {}) =>
  parseProbeOutput(
    JSON.stringify(
      ['load', 'embed', 'score'].map((node, index, all) => ({
        node,
        after: all.slice(index - 1, index),
        fingerprint: 'one',
        args: { size: 1 },
        ...changes[node],
      })),
    ),
  );
const findings = (before, after) =>
  compareGraphs(line(before), line(after)).nodes.map(({ node, findings }) => `${node} ${findings}`);

test.each([
  [{}, []],
  [{ embed: { args: { size: 2 } } }, ['embed CHANGED', 'score DOWNSTREAM']],
  [{ embed: { state: 'v2' } }, ['embed RESETTLED', 'score DOWNSTREAM']],
  [{ score: { class: 'Other', state: 'v2', salt: 1 } }, ['score CHANGED,RESETTLED,SALTED']],
  [{ score: { after: ['embed', 'load'] } }, ['score CHANGED']],
  [{ load: { fingerprint: 'two' }, score: { salt: 1 } }, ['embed SUSPECT', 'load STALE', 'score SALTED,SUSPECT']],
  [{ embed: { fingerprint: null } }, ['embed UNVERSIONED']],
  [{ score: { node: 'rank' } }, ['rank ADDED', 'score GONE']],
  [{ load: { salt: 1 }, embed: { mapped: true } }, ['embed UNKNOWN', 'load SALTED', 'score UNKNOWN']],
])('%j gives %j', (after, expected) => expect(findings({}, after)).toEqual(expected));

test('code rewritten where the key also moved is still an edit', () => {
  expect(findings({}, { score: { state: 'v2', fingerprint: 'two' } })).toEqual(['score CHANGED,RESETTLED']);
  expect(findings({}, { embed: { salt: 1 }, score: { fingerprint: 'two' } })).toEqual([
    'embed SALTED',
    'score CHANGED',
  ]);
});

test('a mapped node, or an uncached one with no fingerprint, is no finding by itself', () => {
  const odd = { load: { mapped: true }, score: { fingerprint: null, cached: false } };
  expect(findings(odd, odd)).toEqual([]);
});

test('only what an edit reaches is not comparable', () => {
  const apart = { load: { after: [] }, embed: { after: [] } };
  const after = { load: { after: [], args: { size: 2 } }, embed: { after: [], state: 'v2' } };
  expect(compareGraphs(line(apart), line(after))).toMatchObject({ edit: ['load'], not_comparable: ['load'] });
  expect(compareGraphs(line(apart), line(after)).nodes[1].why[0].causes).toEqual(['args.size: 1 → 2']);
});

test('another environment is one warning', () => {
  const on = (python) => parseProbeOutput(JSON.stringify({ nodes: [], environment: { python } }));
  expect(compareGraphs(on('3.11'), on('3.12'))).toMatchObject({
    nodes: [],
    warnings: [expect.stringContaining('3.11 → 3.12')],
  });
});

test('a deep graph, even one that closes on itself, is compared', () => {
  const ring = (fingerprint) =>
    parseProbeOutput(
      JSON.stringify(
        Array.from({ length: 20_000 }, (_, n) => ({
          node: `${n}`,
          after: [`${(n + 1) % 20_000}`],
          fingerprint: n ? 'same' : fingerprint,
        })),
      ),
    );
  expect(compareGraphs(ring('one'), ring('two')).not_comparable).toHaveLength(20_000);
});

test.each([
  ['loading…\n[]', /not JSON/],
  ['{}', /nodes is missing/],
  ['[{"node":"a","afterr":[]}]', /nodes.0.afterr is not one of/],
  ['[{"node":"a"},{"node":"a"}]', /two nodes are named a/],
  ['[{"node":"a","after":["b"]}]', /a comes after b/],
])('the output %j is refused with its cause', (output, cause) => expect(() => parseProbeOutput(output)).toThrow(cause));

test('any output is a graph or a refusal', () => {
  const any = fc.jsonValue();
  const node = fc.record(
    { node: fc.string(), args: any, state: any, fingerprint: any, salt: any },
    { requiredKeys: ['node'] },
  );
  fc.assert(
    fc.property(
      fc.oneof(
        fc.string(),
        fc.json(),
        fc.array(node).map((nodes) => JSON.stringify(nodes)),
      ),
      (output) => {
        try {
          expect(compareGraphs(parseProbeOutput(output), parseProbeOutput(output)).edit).toEqual([]);
        } catch (error) {
          expect(error).toBeInstanceOf(Refusal);
        }
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
