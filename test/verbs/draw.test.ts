import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { layout } from '../../src/index.js';
import { repository, root } from '../support/sandbox.js';

async function started() {
  const repo = repository(1);
  const tree = await repo.open();
  await tree.ask({ name: 'why', message: 'Why is recall low?' });
  await tree.suppose({ name: 'strict', under: 'why', message: 'The threshold is too strict.' });
  return { repo, tree, read: (file) => readFileSync(join(repo.cwd, file), 'utf8') };
}

test('the ending of the file chooses a picture or a page, and nothing is stored', async () => {
  const { repo, read } = await started();
  const refs = repo.refs();
  repo.write('sub/keep', '');
  expect(repo.in('sub').ok('draw', '-o', 'my tree.SVG', '--title', 'Recall')).toBe('wrote my tree.SVG');
  expect(read('sub/my tree.SVG')).toMatch(/^<svg .*<title>Recall<.*too strict/s);
  expect(repo.ok('draw', '-o', 'tree.html')).toContain('holds the whole journal');
  expect(read('tree.html')).toMatch(/^<!doctype html>.*default-src 'none'.*too strict/s);
  expect(repo.refs()).toBe(refs);
});

test('without a file, a pipe and the library get the SVG', async () => {
  const { repo, tree } = await started();
  expect(repo.run(['draw', 'strict']).stdout).toBe((await tree.draw({ name: 'strict' })).svg);
  expect(layout(await tree.moves()).cards.map(({ name, column }) => [name, column])).toEqual([
    ['why', 0],
    ['strict', 1],
  ]);
});

test.each([
  [{ output: 'tree.png' }, 'ends in neither .svg nor .html'],
  [{ output: 'absent/tree.svg' }, 'cannot be written'],
  [{ output: 'tree.svg', name: 'strikt' }, 'strikt'],
  [{ output: 'tree.html', name: 'strict' }, 'a page holds the whole journal'],
])('%j is refused, and no file is made', async (input, cause) => {
  const { repo, tree } = await started();
  await expect(tree.draw(input)).rejects.toThrow(cause);
  expect(existsSync(join(repo.cwd, input.output))).toBe(false);
});

test('a page holds the invocations that attempts cite, and no other kept value', async () => {
  const { repo, tree, read } = await started();
  const keep = (text) => repo.run(['keep'], { input: text }).stdout.trim();
  keep('uncited-value');
  await tree.tried({ name: 'small', message: 'Small.', ran: keep('--threshold 2') });
  await tree.tried({ name: 'large', message: 'Large.', ran: keep('table-of-data '.repeat(2000)) });
  await tree.draw({ output: 'tree.html' });
  expect(read('tree.html')).toContain('--threshold 2');
  expect(read('tree.html')).not.toMatch(/uncited-value|table-of-data/);
});

test('an attempt at a commit whose pipeline had not been run again is STALE, in every figure', async () => {
  const { repo, tree, read } = await started();
  repo.git('fetch', join(root, 'fixtures', 'dvc', 'features.bundle'), 'refs/tags/*:refs/tags/*');
  await tree.tried({ name: 'fresh', message: 'As it ran.', cites: 'base' });
  await tree.tried({ name: 'edited', message: 'With another setting.', cites: 'json-param' });
  expect((await tree.draw({ name: 'fresh' })).svg).not.toContain('STALE');
  expect((await tree.draw({ name: 'edited' })).svg).toContain('>STALE (evaluate)</text>');
  for (const format of ['markdown', 'mermaid'])
    expect((await tree.export({ format })).content).toContain('STALE (evaluate)');
  await tree.draw({ output: 'tree.html' });
  expect(read('tree.html')).toContain(`"stale":[["${repo.git('rev-parse', 'json-param')}",["evaluate"]]]`);
});

test('curves too large for a page are left out, and it says so', async () => {
  const { repo, read } = await started();
  const fact = `(_, step) => JSON.stringify({ fact: 'loss', step, value: 1, note: 'many words '.repeat(50) }) + '\\n'`;
  const program = `fs.appendFileSync(process.env.SOMATIZE_FACTS, Array.from({ length: 9000 }, ${fact}).join(''))`;
  repo.ok('run', 'long', '--', 'node', '-e', program);
  expect(repo.run(['draw', '-o', 'tree.html']).stderr).toContain('no room for the curves or invocations of 1 trial');
  expect(read('tree.html').length).toBeLessThan(1_000_000);
});

test('a seat with a blind order gets no page, and a picture without the sealed work', async () => {
  const { repo, tree } = await started();
  await tree.found({ name: 'spoiler', under: 'strict', validates: 'strict', message: 'It is.' });
  repo.ok('order', 'issue', 'strict', '--for', 'replicator', '--blind', '-m', 'Test it afresh.');
  const seat = await repo.open({ as: 'replicator' });
  await expect(seat.draw({ output: 'tree.html' })).rejects.toMatchObject({ code: 'sealed' });
  const { svg } = await seat.draw();
  expect(svg).toContain('strict');
  expect(svg).not.toMatch(/spoiler|validated/);
});
