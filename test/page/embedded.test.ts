import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { seal } from '../../src/format/event.js';
import { verified } from '../../src/page/embedded.js';
import { KEYS } from '../../src/page/keys.js';
import { Timeline } from '../../src/page/timeline.js';
import { readBack } from '../../src/reasoning/rows.js';
import { asOf } from '../../src/reasoning/views.js';
import { investigate } from '../drawing/sample.js';
import { root, Sandbox } from '../support/sandbox.js';

const box = new Sandbox();
let json, moves;

beforeAll(async () => {
  const repo = box.init().history(2);
  const tree = await investigate(repo);
  await tree.draw({ output: 'page.html' });
  moves = await tree.moves();
  json = /id="journal">([^<]*)/.exec(readFileSync(join(repo.cwd, 'page.html'), 'utf8'))[1];
});
afterAll(() => box.remove());

const rowsOf = (tree) => readBack(tree, moves.tree, 0);
const changed = (change) => {
  const journal = JSON.parse(json);
  change(journal);
  return () => verified(JSON.stringify(journal));
};

test('a page replays to the rows that the command gives', () => {
  const { tree, kept, absent } = verified(json);
  expect(rowsOf(tree)).toEqual(moves);
  expect([kept.size, absent]).toEqual([3, 0]);
});

test('any one changed character breaks it', () => {
  const characters = fc.constantFrom(...'0af"\\{],:x é');
  fc.assert(
    fc.property(fc.noBias(fc.nat(json.length - 1)), characters, (at, character) => {
      fc.pre(json[at] !== character);
      expect(() => verified(json.slice(0, at) + character + json.slice(at + 1))).toThrow(/the journal is broken/);
    }),
    { seed: 5, numRuns: 500 },
  );
});

test('so does a commit taken away, or a well-formed one slipped in', () => {
  const payload = { kind: 'question', name: 'forged' };
  const { entry, lines } = seal({ actor: 'Forger', at: 0, kind: 'move', ref: '', payload, prev: [] });
  const forged = { id: 'f'.repeat(40), parents: [], head: entry.hash, events: lines };
  const isTip = (journal) => (commit) => commit.id === journal.tip;
  expect(changed((journal) => journal.commits.splice(journal.commits.findIndex(isTip(journal)), 1))).toThrow('broken');
  expect(changed(({ commits }) => commits.splice(5, 1))).toThrow('broken');
  expect(changed(({ commits }) => commits.push(forged))).toThrow('broken');
  expect(changed(({ commits }) => commits.unshift({ ...forged, id: commits[5].id }))).toThrow('broken');
});

test('a body taken out leaves it incomplete', () => {
  const strip = ({ commits }) => (commits[5].events = commits[5].events.replace(/^\{"body":.*\n/m, ''));
  expect(changed(strip)().absent).toBe(1);
});

test('the history shows what moves --at shows, in whatever order it is visited', () => {
  const [{ tree }, whole] = [verified(json), verified(json).tree];
  const timeline = new Timeline(tree);
  for (const position of [...fc.sample(fc.nat(timeline.last), { seed: 5, numRuns: 30 }), 0, timeline.last]) {
    timeline.goTo(position);
    expect(rowsOf(tree)).toEqual(rowsOf(asOf(whole, tree.head)));
    expect(tree.log.length).toBeGreaterThan(timeline.event);
  }
  expect(rowsOf(tree)).toEqual(moves);
});

test('the manual lists every key', () => {
  const manual = readFileSync(join(root, 'docs', 'drawing.md'), 'utf8');
  for (const { shown, does } of KEYS)
    expect(manual).toContain(`| ${shown.map((key) => `\`${key}\``).join(' ')} | ${does} |`);
});
