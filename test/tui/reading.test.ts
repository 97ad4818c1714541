import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.js';
import { BACKSPACE, DOWN, ENTER, ESCAPE, investigation, on, STORY, TAB, tui, without } from './support.js';

const WIDE = { cols: 200, rows: 60 };

test('the outline says how each move stands, and the detail is what show prints', async () => {
  const { repo } = await investigation();
  const terminal = await tui(repo, WIDE);
  const screen = await terminal.press('j', 'a finding validates it in full');
  expect(screen).toMatch(/too-strict +hypothesis +✓ validated · The threshold drops/);
  expect(screen).toMatch(/short-lost +finding +→ validates too-strict/);
  expect(screen).toContain('⋯ 2 moves folded · abandon by drop-ngrams · Twice the memory.');
  expect(screen).not.toContain('trigrams');
  const detail = screen
    .split('\n')
    .map((row) => row.slice(120))
    .join('')
    .replace(/[\s│]/g, '');
  for (const line of repo.ok('show', 'too-strict').split('\n')) expect(detail).toContain(line.replace(/\s/g, ''));
});

test("an attempt's detail has its invocation, its values and a small curve", async () => {
  const { repo } = await investigation([]);
  const facts = [8, 4, 2, 1].map((value) => JSON.stringify({ fact: 'loss', value })).join('\n');
  repo.commit('Train', { 'train.sh': `echo '${facts}' >> "$SOMATIZE_FACTS"` });
  repo.ok('run', 'first', '-m', 'A first run.', '--', 'sh', 'train.sh');
  const screen = await (await tui(repo, WIDE)).until('Curves of trial');
  expect(screen).toContain('loss █▄▂▁ 8 → 1');
  expect(screen).toContain('sh train.sh');
  expect(screen).toMatch(/trial \w+ · done.*loss 1/);
});

test("the reader's folding and a pruned line's are separate controls, and neither stores anything", async () => {
  const { repo } = await investigation();
  const refs = repo.refs();
  const terminal = await tui(repo, { rows: 40 });
  await terminal.press('j ', /▸ too-strict.*\n.*ngrams/);
  await terminal.press('x', 'too-strict is not in a pruned line');
  await terminal.press('jx', /trigrams +attempt +pruned/);
  await terminal.press('=', /└── short-lost[^]*trigrams/);
  await terminal.press('jx', '2 moves folded');
  await terminal.until(on('ngrams'));
  await terminal.press('j', '─ drop-ngrams · decision · abandon');
  await terminal.press(ENTER, without('moves folded'));
  await terminal.press('-', /▸ why-recall.*\n.*▸ why-slow/);
  await terminal.until(on('why-recall'));
  terminal.type('q');
  await terminal.exited;
  expect(repo.refs()).toBe(refs);
});

test('a search reaches into folds, steps through its matches, and leaves no trace when cancelled', async () => {
  const terminal = await tui((await investigation()).repo, { rows: 40 });
  await terminal.press('/THREE run', on('trigrams'));
  await terminal.press(ESCAPE, (screen) => on('why-recall')(screen) && screen.includes('2 moves folded'));
  await terminal.press('/thresholdq', 'no match');
  await terminal.press(BACKSPACE + ENTER, /\/threshold +1 of 3.*quit/);
  await terminal.until(on('too-strict'));
  await terminal.press('n', on('at-2.0'));
  await terminal.press('NN', on('both'));
  await terminal.press('b', on('why-recall'));
});

test('the filters list what is open, disputed, at risk and mine', async () => {
  const { repo } = await investigation([
    ...STORY,
    { verb: 'found', name: 'no-change', under: 'both', refutes: 'too-strict', message: 'Nothing moved.' },
    { verb: 'found', name: 'noise', under: 'both', message: 'It is faster.' },
    { verb: 'decide', course: 'pursue', name: 'batch', about: 'why-slow', basedOn: 'noise', message: 'It pays.' },
    { verb: 'withdraw', name: 'noise', message: 'A warm cache.' },
  ]);
  repo.ok('ask', 'theirs', '-m', 'Is it the disk?', '--as', 'Author B');
  const terminal = await tui(repo, { ...WIDE, args: ['--as', 'Author B'] });
  const listed = async (keys, tab) =>
    [...(await terminal.press(keys, tab)).matchAll(/^│[ >] {2}(\S+) +[a-z]+ /gm)].map(([, name]) => name);
  expect(await listed(']', '[Open 3]')).toEqual(['why-recall', 'why-slow', 'theirs']);
  expect(await listed(']', '[Disputed 1]')).toEqual(['too-strict']);
  expect(await listed(']', '[At risk 1]')).toEqual(['batch']);
  expect(await listed('F5', '[Mine]')).toEqual(['theirs']);
  await terminal.press(ESCAPE, '[All]');
  await terminal.until(on('theirs'));
});

test("keys jump between a move's parents, along its edges, and back", async () => {
  const terminal = await tui((await investigation()).repo, { rows: 40 });
  await terminal.press('@', /├.*at-2.0.*\n.*\n│>.*both/);
  await terminal.press('P', /│>.*both.*\(again\)/);
  await terminal.press('p', 'The parents of both');
  await terminal.press(DOWN + ENTER, on('why-slow'));
  await terminal.press('p', 'why-slow hangs under nothing');
  await terminal.press('b', on('both'));
  await terminal.press('<jo', on('short-lost'));
  await terminal.press('pz', /1 of 2/);
  await terminal.press(ESCAPE, 'why-slow');
});

test('? lists the keys, says why one does not apply, and runs the one chosen', async () => {
  const terminal = await tui((await investigation()).repo, { cols: 120, rows: 100 });
  expect(await terminal.until('q quit')).not.toContain('v verdict');
  await terminal.press('?', /v +Give a verdict on its commit \(why-recall cites no commit\)/);
  await terminal.press(ENTER, on('too-strict'));
  await terminal.press('j', 'v verdict');
});

test('it follows writes from other processes, and keeps the selection on its move', async () => {
  const { repo } = await investigation();
  // The ref then has no file of its own to watch.
  repo.git('pack-refs', '--all');
  const terminal = await tui(repo, WIDE);
  await terminal.press('>k', on('why-slow'));
  repo.ok('found', 'disk-bound', '--under', 'at-2.0', '--answers', 'why-slow', '-m', 'It waits for the disk.');
  const screen = await terminal.until('a finding answers it in full');
  expect(screen).toContain('1 new move');
  expect(on('why-slow')(screen)).toBe(true);
});

test('it takes in what a fetch brings, though that renumbers the moves', async () => {
  const box = sandbox();
  const hub = box.init('hub', '--bare');
  const [ours, theirs] = ['ours', 'theirs'].map((name) => box.clone(hub, name));
  for (const clone of [ours, theirs]) clone.ok('init');
  theirs.ok('ask', 'earlier', '-m', 'Was this first?');
  ours.ok('ask', 'later', '-m', 'Was this second?');
  const terminal = await tui(ours);
  theirs.ok('push');
  ours.git('fetch');
  expect(on('later')(await terminal.until('2 of 2'))).toBe(true);
  await terminal.press('e', 'Reword later');
});

test("a seat with a blind order is shown none of the others' work, by a search either", async () => {
  const { repo } = await investigation();
  repo.ok('order', 'issue', 'too-strict', '--to', 'checker', '--blind', '-m', 'Measure it again.');
  const terminal = await tui(repo, { ...WIDE, args: ['--as', 'checker'] });
  await terminal.until('blind order');
  await terminal.press(`/lost${ENTER}`, 'no match');
  expect(terminal.raw).not.toMatch(/Short ones|validated/);
});

test('a long text scrolls in the detail, from either pane', async () => {
  const message = Array.from({ length: 60 }, (_, line) => `Line ${line + 1} of the text.`).join('\n');
  const terminal = await tui((await investigation([{ verb: 'ask', name: 'long', message }])).repo);
  await terminal.until('more ↓');
  await terminal.press('JJ', 'Line 10 of');
  await terminal.press(`${TAB}>`, /Line 60 of[^]*History/);
  await terminal.press('+', without('[All]'));
});
