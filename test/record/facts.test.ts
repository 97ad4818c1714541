import { appendFileSync, closeSync, mkdtempSync, openSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LineReader } from '../../src/record/lines.js';
import { SeriesReader } from '../../src/reasoning/facts/reader.js';
import { Tally } from '../../src/record/tally.js';
import { timelineOf } from '../../src/reasoning/facts/work.js';

function recorded(facts, summarising?) {
  const tally = new Tally(summarising);
  tally.addLines(typeof facts === 'string' ? facts : facts.map((fact) => JSON.stringify(fact)).join('\n'));
  const tallied = tally.end();
  const fetched = [];
  const reader = new SeriesReader(tallied.series, async (digests) => {
    fetched.push(...digests);
    return digests.map((digest) => tally.kept.get(digest));
  });
  return { ...tallied, reader, fetched, stored: Buffer.concat([...tally.kept.values()]).toString() };
}

const ran = (node, began_us, took_us, more?) => ({ fact: 'ran', node, began_us, took_us, ...more });

describe('values', () => {
  it('are the last fact of each name, in every form', () => {
    const { values, notices } = recorded([
      { fact: 'loss', value: 0.9 },
      { fact: 'loss', value: '0.3', step: 2 },
      { fact: 'leaks', k: 0, n: 50 },
      { fact: 'failed', k: 2, n: 5 },
      { fact: 'gain', value: 2, lo: 1, hi: 3, unit: 'ms' },
      { fact: 'eval', f1: 0.8, epoch: 3, split: 'dev' },
      { fact: '__proto__', value: 1 },
      ran('a', 0, 1),
    ]);
    expect(JSON.stringify(values)).toBe(
      '{"loss":0.3,"leaks":{"k":0,"n":50},"failed":{"k":2,"n":5},"gain":{"value":2,"lo":1,"hi":3,"unit":"ms"},"eval.f1":0.8,"__proto__":1}',
    );
    expect(notices).toEqual([]);
  });

  it("survive Python's NaN and torn lines", () => {
    const { values, notices, series } = recorded(
      '{"fact": "loss", "value": NaN, "note": "NaN"}\r\n\n{"fact":"lo{"fact": "low", "value": -Infinity}\n{"fact":"acc","value":0.5}\n{"fact":"acc","val',
    );
    expect(values).toEqual({ loss: 'NaN', low: '-Infinity', acc: 0.5 });
    expect(series.facts).toBe(3);
    expect(notices).toEqual([expect.stringMatching(/2 lines.*line 3/)]);
  });

  it('never fall back to an earlier number when the last is none', () => {
    const { values, notices } = recorded([
      { fact: 'loss', value: 1 },
      { fact: 'loss', value: null },
      { fact: 'leaks', k: 9, n: 5 },
    ]);
    expect(values).toEqual({});
    expect(notices).toEqual([expect.stringContaining('no value for loss, leaks')]);
  });

  it('are limited in number, and the series keeps the rest', async () => {
    const { values, reader, notices } = recorded(Array.from({ length: 1200 }, (_, n) => ({ fact: `m${n}`, value: n })));
    expect(Object.keys(values)).toHaveLength(1000);
    expect((await reader.curve('m1199')).y).toEqual([1199]);
    expect(notices).toHaveLength(1);
  });
});

it('stores long integers exactly, and credentials not at all', () => {
  const { stored, notices } = recorded(
    '{"fact":"seed","id":12345678901234567890}\n{"fact":"broke","why":"no route to https://me:s3cret@example.org"}\n',
  );
  expect(stored).toContain('12345678901234567890');
  expect(stored).toContain('https://me:[redacted]@example.org');
  expect(notices).toEqual(['redacted a password in a URL in the facts']);
});

describe('forwards', () => {
  const facts = [
    ran('embed', 0, 40, { device: 'cuda:0' }),
    ran('far', 5, 20, { host: 'w1' }),
    { fact: 'finished', host: 'w1', took_us: 25 },
    { fact: 'left', host: 'w1', began_us: 40, took_us: 50 },
    { fact: 'spared', node: 'debug' },
    { fact: 'finished', took_us: 100 },
    { fact: 'loss', value: 2 },
    { fact: 'failed', node: 'embed', why: 'oom' },
    { fact: 'broke', why: 'oom' },
    ran('embed', 0, 60),
    { fact: 'loss', value: 1 },
    { fact: 'machine', id: 'idle', busy: 0 },
  ];

  it('close on finished or broke, and one that never closes is kept', async () => {
    const { reader, series } = recorded(facts);
    expect(await reader.forwards()).toEqual([
      { forward: 0, state: 'ok', nodes: 2, took_us: 100, 'loss.value': 2 },
      { forward: 1, state: 'broke', nodes: 0 },
      { forward: 2, state: 'open', nodes: 1, 'loss.value': 1 },
    ]);
    expect(series).toMatchObject({ forwards: 3, broke: 1, took_us: 100 });
    expect(await reader.facts(1)).toEqual(facts.slice(7, 9));
    expect(await reader.facts(3)).toBeNull();
  });

  it('give the same curve scanned or fetched, and say which', async () => {
    const [scanned, fetched] = [recorded(facts), recorded(facts, [])];
    expect([scanned.reader.curveCosts('loss.value'), fetched.reader.curveCosts('loss')]).toEqual([
      'scanned',
      'fetched',
    ]);
    expect(await scanned.reader.curve('loss.value')).toEqual({ x: [0, 2], y: [2, 1], along: 'forward' });
    expect(await fetched.reader.curve('loss')).toEqual({ x: [0, 2], y: [2, 1], along: 'forward' });
    expect(scanned.fetched).toEqual(scanned.series.summaries);
  });

  it('lose no point of a curve with several in one forward', async () => {
    const { reader } = recorded([{ fact: 'loss', value: 3 }, { fact: 'loss', value: 2 }, { fact: 'finished' }]);
    expect(await reader.curve('loss')).toEqual({ x: [0, 1], y: [3, 2], along: 'report' });
  });

  it('add up by node and by machine', async () => {
    const { reader } = recorded(facts);
    expect(await reader.nodes()).toMatchObject([
      { node: 'embed', ran: 2, failed: 1, took_us: 100, mean_us: 50, devices: ['cuda:0'] },
      { node: 'far', hosts: ['w1'] },
      { node: 'debug', spared: 1, mean_us: 0 },
    ]);
    expect(await reader.nodes(1)).toMatchObject([{ node: 'embed', took_us: 60 }]);
    expect(await reader.fleet()).toMatchObject([
      { host: 'here', ran: 2, failed: 1, waiting_us: 0 },
      { host: 'idle', ran: 0, machine: { busy: 0 } },
      { host: 'w1', slices: 1, trip_us: 50, took_us: 20, waiting_us: 30, last: 'far' },
    ]);
  });

  it("say how long each machine has been quiet, by the readings' clock or else the run's", async () => {
    const quiet = async (first, second) => {
      const { reader } = recorded([
        { fact: 'machine', id: 'w1', ...first },
        { fact: 'ran', node: 'embed' },
        { fact: 'finished', took_us: 3e6 },
        { fact: 'machine', id: 'w2', ...second },
      ]);
      return (await reader.fleet()).map(({ quiet_s }) => quiet_s);
    };
    expect(await quiet({ at_us: 9e6 }, { at_us: 2e6 })).toEqual([undefined, 0, 7]);
    expect(await quiet({ at_us: 9e6 }, {})).toEqual([undefined, 3, 0]);
  });

  it('put remote work inside its round trip', () => {
    const starts = timelineOf(facts.slice(0, 6)).map(({ node, began_us }) => [node, began_us]);
    expect(starts).toEqual([
      ['embed', 0],
      [undefined, 40],
      ['far', 45],
    ]);
  });

  it('are fetched from their own chunks only, also across a boundary', async () => {
    const pass = (n) => [
      ran('a', 0, n, { pad: 'x'.repeat(300_000) }),
      { fact: 'finished' },
      { fact: 'loss', value: n },
    ];
    const { reader, series, fetched } = recorded(Array.from({ length: 22 }, (_, n) => pass(n)).flat());
    expect(series.chunks.length).toBeGreaterThan(3);
    for (let n = 0; n < 22; n++) {
      expect(await reader.facts(n)).toEqual(pass(n));
      expect(fetched.splice(0).length).toBeLessThanOrEqual(2);
    }
  });
});

it('reads a growing file by whole lines, past one that is too long', () => {
  const folder = mkdtempSync(join(tmpdir(), 'facts-'));
  const descriptor = openSync(join(folder, 'facts'), 'a+');
  const lines = new LineReader(descriptor);
  const read = (text, ended = false) => (appendFileSync(descriptor, text), [...lines.blocks(ended)].join(''));
  expect(read('\ufeffone\ntw')).toBe('one\n');
  expect(read('ø\n')).toBe('twø\n');
  expect(read(`${'x'.repeat(3e6)}\nthree\nfo`)).toMatch(/^x{1048576}three\n$/);
  expect(read('', true)).toBe('fo');
  closeSync(descriptor);
  rmSync(folder, { recursive: true });
});

it('keeps every good fact among any rubbish', async () => {
  const kind = fc.constantFrom('ran', 'left', 'finished', 'machine', 'loss', 'pruned');
  const field = fc.constantFrom('value', 'k', 'n', 'node', 'host', 'took_us', 'step', 'why');
  const odd = fc
    .tuple(kind, fc.dictionary(field, fc.jsonValue()))
    .map(([fact, rest]) => JSON.stringify({ fact, ...rest }));
  const rubbish = fc.array(
    fc.oneof(
      fc.string(),
      odd,
      odd.map((line) => line.slice(0, -3)),
    ),
  );
  await fc.assert(
    fc.asyncProperty(rubbish, rubbish, async (before, after) => {
      const { values, reader } = recorded([...before, '{"fact":"good","value":7}', ...after].join('\n'));
      await Promise.all([reader.nodes(), reader.fleet(), reader.forwards(), reader.curve('loss')]);
      expect(values.good).toBe(7);
    }),
    { seed: 1, numRuns: 200 },
  );
});
