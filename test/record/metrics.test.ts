import fc from 'fast-check';
import { expect, it } from 'vitest';
import { lineOf } from '../../src/reasoning/facts/fact.js';
import { Tally } from '../../src/record/tally.js';
import { parseMetrics } from '../../src/record/metrics/parse.js';

async function read(path, text) {
  const parsed = await parseMetrics(path, () => Buffer.from(text));
  const [facts, notices] = [[...parsed.facts], parsed.notices];
  const tally = new Tally();
  tally.addLines(facts.map(lineOf).join('\n'));
  return { values: tally.end().values, notices, facts };
}

it.each([
  ['clean', 'epoch,loss,acc\n0,0.9,0.5\n1,0.25,0.61\n'],
  ['CRLF and a byte order mark', '\ufeffepoch,loss,acc\r\n0,0.9,0.5\r\n1,0.25,0.61'],
  ['semicolons and decimal commas', 'sep=;\nepoch;loss;acc\n0;0,9;0,5\n1;0,25;0,61\n'],
  ['tabs', 'epoch\tloss\tacc\n0\t0.9\t0.5\n1\t0.25\t0.61\n'],
  ['a title and blank rows', 'Results, second try\nRun,7\n,,\nepoch,loss,acc\n\n0,0.9,0.5\n,,\n1,0.25,0.61\n\n'],
  ['empty cells, as Lightning writes', 'acc,epoch,loss,step\n,0,0.9,4\n0.61,0,,4\n,1,0.25,9\n'],
  ['NA and a repeated header, as Keras writes', 'epoch,loss,acc\n0,0.9,0.61\nepoch,loss,acc\n1,0.25,NA\n'],
  ['quotes, padding and a percentage', '"epoch", loss ,acc,note,\n1, 2.5E-1 ,"61%","a, b",\n'],
  ['a row of units', 'epoch,loss,acc\n-,(nats),%\n1,0.25,0.61\n'],
  ['a row for each metric', 'metric,value\nloss,0.25\nacc,0.61\n'],
])('reads a table: %s', async (_, text) => {
  const { values, notices } = await read('m.csv', text);
  expect({ values, notices }).toEqual({ values: { loss: 0.25, acc: 0.61 }, notices: [] });
});

it.each([
  ['m.json', '\ufeff{"train": {"loss": NaN}, "acc": 0.6, "step": 9, "by": "x"}', { 'train.loss': 'NaN', acc: 0.6 }],
  ['m.json', '{"loss": [0.9, 0.3], "leaks": {"k": 0, "n": 50}, "m": [[1]]}', { loss: 0.3, leaks: { k: 0, n: 50 } }],
  ['m.json', '[{"epoch": 0, "loss": 0.9}, {"epoch": 1, "loss": 0.3}]', { loss: 0.3 }],
  ['m.jsonl', '{"loss": 0.9}\n{"loss": 0.3}\n', { loss: 0.3 }],
  ['m.yaml', 'train:\r\n  loss: 1e-3\r\nacc: .nan\r\n', { 'train.loss': 0.001, acc: 'NaN' }],
  ['dvclive/plots/metrics/val/loss.tsv', 'timestamp\tstep\tloss\n1700000000\t0\t0.3\n', { 'val.loss': 0.3 }],
])('reads %s: %j', async (path, text, values) => {
  expect(await read(path, text)).toEqual({ values, notices: [], facts: expect.anything() });
});

it('keeps the steps of a series', async () => {
  expect((await read('m.csv', 'epoch,step,loss\n0,49,2\n0,99,1\n')).facts.map(({ step }) => step)).toEqual([49, 99]);
});

it.each([
  ['m.csv', 'epoch;size;acc\n0;1,234;1\n', { acc: 1 }, 'line 2: "1,234" under "size"'],
  ['m.csv', 'epoch;size;acc\n0;1.234;0,5\n', { acc: 0.5 }, 'line 2: "1.234" under "size"'],
  ['m.csv', 'epoch,loss\n0,0,5\n', {}, 'line 2 has more cells'],
  ['m.csv', 'epoch,loss\n0,1\n1,2\nTotal,3\n', {}, 'line 4: "Total"'],
  ['m.csv', 'epoch,loss,acc\n0,0.9,0.5\n1,0.', { loss: 0.9, acc: 0.5 }, 'line 3 is cut short'],
  ['m.csv', 'loss,loss\n1,2\n', {}, 'two columns'],
  ['m.csv', '0.9,0.5\n', {}, 'no row of names'],
  ['m.csv', Buffer.from('a,b\n1,2\n', 'utf16le'), {}, 'UTF-8'],
  [
    'm.csv',
    `${[...Array(2000).keys()].map((n) => `c${n}`)}\n${'1,'.repeat(1999)}${'1\n'.repeat(1001)}`,
    {},
    'two million cells',
  ],
  [
    'm.json',
    '{"acc": 1, "val": {"loss": null}, "f1": "n/a", "auc": []}',
    { acc: 1 },
    'no value for val.loss, f1, auc:',
  ],
  ['m.json', '{"loss": null}', {}, 'no value for loss:'],
  ['m.yaml', 'acc: 1\nloss:\n', { acc: 1 }, 'no value for loss:'],
  ['m.jsonl', '{"loss": 0.9}\n{"loss": null}\n', { loss: 0.9 }, 'the last of loss is null'],
  ['m.csv', 'epoch,loss,f1,acc\n0,,NA,\n1,,n/a,1\n', { acc: 1 }, 'no value for loss, f1:'],
  ['m.csv', 'metric,value\nacc,1\nloss,n/a\n', { acc: 1 }, 'no value for loss:'],
  ['m.json', '{"loss": 0.', {}, 'JSON'],
  ['m.json', `${'{"a":'.repeat(99)}1${'}'.repeat(99)}`, {}, 'nested'],
  ['m.yaml', 'a: &a\n  b: *a\n  c: *a\n', {}, 'nested'],
])('names the cause instead of guessing: %s, case %#', async (path, text, values, cause) => {
  expect(await read(path, text)).toEqual({
    values,
    notices: [expect.stringContaining(cause)],
    facts: expect.anything(),
  });
});

it('gives numbers or a cause for any file', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab01.,;\t\n"{}[]:- &*'), maxLength: 40 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom('m.csv', 'm.json', 'm.yaml', 'm.jsonl'), text, async (path, each) => {
      const { facts, notices } = await read(path, each);
      expect(facts.length + notices.length).toBeGreaterThan(0);
      expect(notices.join()).not.toMatch(/undefined|not a function/);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
