import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { judgeAssertion } from '../../src/hypgraph/verify/assertions.js';
import { verifyBundle } from '../../src/hypgraph/verify/verify.js';
import { BundleWriter } from '../../src/hypgraph/writer.js';
import { sha } from '../support/forge.js';
import {
  aged,
  bundleOf,
  by,
  LONDON,
  readJson,
  rechained,
  sampleWriter,
  scopedSample,
  verify,
  withViews,
} from './samples.js';

const TABLES = ['nodes', 'versions', 'edges', 'withdrawals', 'retractions', 'leases'];
const sample = () => bundleOf(sampleWriter());
const changed = (bundle, change) => {
  const copy = structuredClone(bundle);
  change(copy);
  return copy;
};

test('a sound bundle gives the whole report', () => {
  const bundle = sample();
  expect(verify(bundle)).toEqual({
    ok: true,
    checked: bundle.events.length,
    redacted: 0,
    head: bundle.head,
    complete: true,
    nodes: 16,
    edges: 16,
    unchecked: {},
    coverage: 'complete',
    views: 'none',
    policy: { trusted: [], importer: 'importer' },
    standing: { checked: false, note: expect.any(String) },
  });
  expect(verify({ format: bundle.format })).toMatchObject({ ok: true, checked: 0, head: '0'.repeat(64) });
});

test.skipIf(!LONDON)('a real bundle verifies', () => {
  const { head } = readJson(LONDON);
  expect(verifyBundle(readFileSync(LONDON, 'utf8'), { head }).report).toMatchObject({
    ok: true,
    anchored: true,
    coverage: 'complete',
    checked: 18,
  });
});

describe.each([['the sample', sample()], ...(LONDON ? [['a real bundle', readJson(LONDON)]] : [])])(
  'in %s',
  (_, bundle) => {
    test.each(['events', ...TABLES])(
      'dropping, duplicating or editing any of the %s fails and names the place',
      (table) => {
        const place = new RegExp(table === 'events' ? 'event \\d+|of events' : table);
        expect(verify(changed(bundle, (copy) => copy[table].push({}))).problem).toMatch(place);
        bundle[table].forEach((row, index) => {
          expect(verify(changed(bundle, (copy) => copy[table].splice(index, 1))).problem).toMatch(place);
          expect(verify(changed(bundle, (copy) => copy[table].push(row))).problem).toMatch(place);
          for (const [column, value] of Object.entries(row)) {
            const renumbered = table === 'leases' && column === 'id';
            for (const other of [
              undefined,
              typeof value === 'number' ? String(value) : `${value} `,
              ...(renumbered ? [] : [value + 100]),
            ]) {
              expect(verify(changed(bundle, (copy) => (copy[table][index][column] = other))).problem).toMatch(place);
            }
          }
        });
      },
    );
  },
);

test('a broken chain says where', () => {
  expect(verify(changed(sample(), ({ events }) => (events[4].body += ' ')))).toEqual({
    ok: false,
    problem: 'event 5 does not match its hash',
    broken_at: 5,
  });
  expect(verify(changed(sample(), ({ events }) => events.splice(2, 1))).broken_at).toBe(4);
  expect(verify(changed(sample(), ({ events }) => (events.at(-1).seq += 1)))).toEqual({
    ok: false,
    problem: expect.stringContaining('numbered'),
  });
});

test('strings are hashed as carried, however Python spelled them', () => {
  const bundle = sample();
  const body = '{"summary": "\\u00e9", "values":{"10":1.0,"9":1e-07,"big":9007199254740993,"x":NaN,"y":-Infinity}}';
  bundle.versions.find(({ node }) => node === 'rs').body = body;
  rechained(bundle, (event) => event.ref === 'rs' && event.kind === 'create' && (event.payload.body_sha = sha(body)));
  const text = JSON.stringify(withViews({ ...bundle, versions: sample().versions })).replace(
    '{',
    '{"telemetry":[NaN],',
  );
  expect(verify(bundle).ok).toBe(true);
  expect(verifyBundle(text).report.problem).toMatch(/body of version rs v1/);
});

test('half a surrogate pair does not pass for the replacement character', () => {
  const writer = sampleWriter();
  writer.withdraw(by('author-a'), 't', 'odd \ufffd');
  expect(verify(changed(bundleOf(writer), ({ withdrawals }) => (withdrawals[1].why = 'odd \ud800'))).ok).toBe(false);
});

test('what the format leaves open is not rejected', () => {
  const writer = sampleWriter();
  writer.event(by('author-a'), 'from-the-future', 'q', { anything: 1 });
  writer.create(by('author-a'), 'odd', 'claim', 'nowhere', { no: 'statement' });
  const bundle = bundleOf(writer, { complete: false, redacted_events: 3, extra: 1, derived: null, head: '' });
  bundle.events.reverse();
  bundle.nodes[0].extra = 1;
  for (const lease of bundle.leases) lease.id *= 7;
  expect(verify(bundle)).toMatchObject({ ok: true, complete: true, checked: writer.events.length });
});

test('two events may not write one row', () => {
  const writer = sampleWriter();
  writer.event(by('author-a'), 'withdraw', 'noise', { why: 'Again.' });
  expect(verify(bundleOf(writer)).problem).toMatch(/both write the withdrawal of noise/);
});

test('older events verify, and what they do not cover is counted', () => {
  const bundle = aged(sample());
  expect(verify(bundle)).toMatchObject({ ok: true, coverage: 'partial', complete: true });
  expect(verify(bundle).unchecked).toEqual({ 'nodes.code': 1, 'edges.why': 3, 'retractions.why': 1, 'leases.note': 2 });
  expect(verify(changed(bundle, ({ withdrawals }) => (withdrawals[0].why = 'Other.'))).ok).toBe(false);
  expect(verify(changed(bundle, ({ nodes }) => (nodes.find(({ id }) => id === 'rv').inv = 'inv-2'))).ok).toBe(false);
});

test('an excerpt is 300 code points', () => {
  const writer = sampleWriter();
  writer.withdraw(by('author-a'), 't', '😀'.repeat(400));
  const edited = (at) =>
    changed(aged(bundleOf(writer)), ({ withdrawals }) => (withdrawals[1].why = `${'😀'.repeat(at)}x`));
  expect([verify(edited(299)).ok, verify(edited(300)).ok]).toEqual([false, true]);
});

test('only the importer that the caller trusts may credit another author', () => {
  const credited = (actor) => {
    const bundle = rechained(
      sample(),
      (event) =>
        event.ref === 'q2' && Object.assign(event, { actor }, { payload: { ...event.payload, as: 'author-c' } }),
    );
    bundle.versions.at(-1).by = actor;
    return { ...bundle, policy: { importer: actor } };
  };
  expect(verify(credited('importer')).ok).toBe(true);
  expect(verify(credited('loader')).problem).toMatch(/credits another author/);
  expect(verify(credited('loader'), { policy: { importer: 'loader' } }).policy).toEqual({
    trusted: ['importer'],
    importer: 'loader',
  });
  expect(verify({ ...sample(), policy: { importer: 'loader' } }).warning).toMatch(/"loader"/);
  const old = rechained(aged(credited('importer')), ({ payload }) => delete payload.as);
  expect(verify(old).unchecked['nodes.created_by']).toBe(1);
});

test("each field of the caller's policy must be the bundle's", () => {
  const bundle = { ...sample(), policy: { reviewers: ['b', 'a'] } };
  expect(verify(bundle, { policy: { reviewers: ['a', 'b'], instrument: 'lab' } }).ok).toBe(true);
  expect(verify(bundle, { policy: { reviewers: ['a'] } }).problem).toMatch(/reviewers/);
});

test('an anchor is a prefix of the last hash', () => {
  const bundle = sample();
  expect(verify(bundle, { head: ` ${bundle.head.slice(0, 16).toUpperCase()}\n` })).toMatchObject({
    ok: true,
    anchored: true,
  });
  expect(verify(bundle, { head: bundle.events[3].hash })).toMatchObject({
    ok: false,
    anchored: false,
    head: bundle.head,
  });
  expect(verify(bundle, { head: bundle.head.slice(0, 15) }).ok).toBe(false);
});

test('redactions need a scope that holds every node', () => {
  expect(verify(scopedSample())).toMatchObject({
    ok: true,
    complete: false,
    redacted: 2,
    coverage: 'partial',
    warning: expect.any(String),
  });
  expect(verify({ ...scopedSample(), scope: { inv: '' } }).problem).toMatch(/no scope/);
  expect(verify({ ...scopedSample(), scope: { inv: 'q' } }).problem).toMatch(/not an investigation/);
  expect(verify({ ...sample(), scope: { inv: 'inv-1' } }).problem).toMatch(/outside the scope/);
});

describe('derived views', () => {
  const bundle = withViews(sample());
  const graph = (copy) => copy.derived.by_inv['inv-1'].subgraph;

  test('each fact that the rows fix must be there, once, and equal', () => {
    expect(verify(bundle).views).toBe('checked');
    for (const listOf of [
      (copy) => graph(copy).nodes,
      (copy) => graph(copy).edges,
      (copy) => copy.derived.investigations,
    ]) {
      listOf(bundle).forEach((shown, index) => {
        const edits = Object.keys(shown).flatMap((key) => [
          (list) => delete list[index][key],
          (list) => (list[index][key] += '1'),
        ]);
        for (const edit of [(list) => list.splice(index, 1), (list) => list.push(shown), ...edits]) {
          expect(verify(changed(bundle, (copy) => edit(listOf(copy)))).problem).toMatch(/derived/);
        }
      });
    }
    expect(verify(changed(bundle, ({ derived }) => delete derived.by_inv['inv-2'])).ok).toBe(false);
    expect(
      verify(changed(bundle, (copy) => (graph(copy).nodes[9].state.assertions[0].verdict = 'unresolved'))).problem,
    ).toMatch(/assertion 1/);
    expect(verify(withViews(sample(), { old: 'superseded', 'inv-2': 'archived' })).problem).toMatch(
      /lifecycle of node noise/,
    );
  });

  test('a replacement among the redacted events is unconfirmed', () => {
    const shown = (more) => verify(withViews(scopedSample(), { old: 'superseded', noise: 'withdrawn', ...more }));
    expect(shown({}).views).toBe('checked');
    expect(shown({ h: 'superseded' })).toMatchObject({ views: 'unconfirmed', warning: expect.stringMatching(/: h$/) });
    expect([shown({ rv: 'superseded' }).ok, shown({ noise: 'superseded' }).ok]).toEqual([false, false]);
  });

  const replaced = (count, pairs, lifecycle) => {
    const writer = new BundleWriter();
    writer.create(by('a'), 'inv', 'investigation', '', { title: 'Chain' });
    for (let node = 0; node < count; node++) writer.create(by('a'), `${node}`, 'claim', 'inv', { statement: 'So.' });
    for (const [src, dst] of pairs) writer.link(by('a'), `${src}`, 'supersedes', `${dst}`);
    const lifecycles = Object.fromEntries(
      Array.from({ length: count }, (_, node) => [node, lifecycle(node) ? 'superseded' : 'active']),
    );
    return verify(withViews(bundleOf(writer), lifecycles));
  };

  test('a long chain of replacements passes by either rule', () => {
    const chain = Array.from({ length: 5999 }, (_, node) => [node + 1, node]);
    expect(replaced(6000, chain, (node) => node < 5999).views).toBe('checked');
    expect(replaced(6000, chain, (node) => node % 2 === 0).views).toBe('historical');
  });

  test('cycles of replacements end', () => {
    const ring = [
      [0, 1],
      [1, 2],
      [2, 0],
    ];
    expect([replaced(3, ring, () => true).views, replaced(3, ring, () => false).views]).toEqual([
      'checked',
      'historical',
    ]);
    const knot = Array.from({ length: 900 }, (_, pair) => [pair % 30, Math.floor(pair / 30)]);
    expect(replaced(30, knot, () => false).problem).toMatch(/too many cycles/);
  });
});

test.each([
  [{ quantifier: 'none', op: '>', figure: 200 }, 0, 'supported'],
  [{ quantifier: 'none', op: '>=', figure: 100 }, 0, 'unresolved'],
  [{ quantifier: 'none', op: '>', figure: 50 }, 3, 'contradicted'],
  [{ quantifier: 'none', op: '>', figure: 100, population: 'request/write/big' }, 0, 'supported'],
  [{ quantifier: 'none', op: '>', figure: 100, population: 'request' }, 0, 'unresolved'],
  [{ quantifier: 'none', op: '>', figure: 100, unit: 's' }, 0, 'unresolved'],
  [{ quantifier: 'none', op: '>', figure: 100, n: 41 }, 0, 'contradicted'],
  [{ quantifier: 'some', op: '>', figure: 100, population: 'request' }, 3, 'supported'],
  [{ quantifier: 'all', op: '<=', figure: 100 }, 0, 'supported'],
  [{ quantifier: 'all', op: '<', figure: 100 }, 3, 'contradicted'],
  [{ quantifier: 'exactly', op: '<=', figure: 100, k: 37 }, 3, 'supported'],
  [{ quantifier: 'exactly', op: '>', figure: 150, k: 2 }, 3, 'unresolved'],
  [{ quantifier: 'exactly', op: '>', figure: 150, k: 4 }, 3, 'contradicted'],
])('%j against %i of 40 writes over 100 ms is %s', (assertion, k, verdict) => {
  const typed = { population: 'request/write', property: 'latency', unit: 'ms' };
  expect(judgeAssertion({ ...typed, ...assertion }, { ...typed, op: '>', figure: 100, k, n: 40 })).toBe(verdict);
});

test('whatever a file holds, the answer is a report', () => {
  const bundle = withViews(sample());
  const plant = (value, steps, planted) => {
    const keys = Object.keys(value);
    const key = keys[steps[0] % keys.length];
    if (steps.length > 1 && value[key] && typeof value[key] === 'object') plant(value[key], steps.slice(1), planted);
    else value[key] = planted;
  };
  const text = JSON.stringify(bundle);
  fc.assert(
    fc.property(
      fc.array(fc.nat(), { minLength: 1, maxLength: 8 }),
      fc.jsonValue(),
      fc.nat(text.length),
      (steps, planted, at) => {
        const edited = changed(bundle, (copy) => plant(copy, steps, planted));
        const forged = rechained(
          structuredClone(bundle),
          (event) => event.ref === bundle.nodes[at % 16].id && plant(event, steps, planted),
        );
        for (const report of [verify(edited), verify(forged), verify(planted)])
          expect(report.ok || report.problem).toBeTruthy();
        expect(verifyBundle(text.slice(0, at - 1)).report.ok).toBe(false);
      },
    ),
    { seed: 1, numRuns: 400 },
  );
});
