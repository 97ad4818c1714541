import { expect, test } from 'vitest';
import { script } from '../support/sandbox.js';
import { BACKSPACE, DOWN, ENTER, ESCAPE, investigation, on, TAB, tui, without } from './support.js';

const SIZE = { cols: 100, rows: 36 };
const paste = (text) => `\x1b[200~${text}\x1b[201~`;

test('an investigation can be written from an empty journal, typing ahead of the screen', async () => {
  const { repo, tree } = await investigation([]);
  const terminal = await tui(repo, SIZE);
  await terminal.press(`aWhy is quicksort slow?${ENTER}`, on('why-quicksort-slow'));
  terminal.type(`sThe pivot is poor.${TAB}pivot${ENTER}`);
  terminal.type(`tMedian of three.${TAB}median${TAB}${TAB}c2${ENTER}`);
  terminal.type(`fIt is faster.${TAB}faster${TAB}${TAB}${DOWN}${ENTER}${ENTER}`);
  await terminal.until('faster validates pivot: pivot is validated');
  await terminal.press(
    `ppda${ENTER}Not worth the code.${TAB}leave${ENTER}`,
    /3 moves folded[^]*folds pivot, median, faster/,
  );
  const { moves, says } = await tree.moves();
  expect(moves.map(({ name, kind, under, scope }) => [name, kind, ...under, ...scope])).toEqual([
    ['why-quicksort-slow', 'question'],
    ['pivot', 'hypothesis', 'why-quicksort-slow'],
    ['median', 'attempt', 'pivot'],
    ['faster', 'finding', 'median'],
    ['leave', 'decision', 'pivot'],
  ]);
  expect(moves[2].cites).toEqual([{ what: 'commit', id: repo.git('rev-parse', 'c2') }]);
  expect(says).toMatchObject([{ from: 'faster', says: 'validates', to: 'pivot' }]);
});

test('hang, say, reword, rename, withdraw and restore act on the selected move', async () => {
  const { repo, tree } = await investigation();
  const terminal = await tui(repo, SIZE);
  await terminal.press(`jjjHslow${ENTER}${ENTER}`, 'short-lost hangs under at-2.0, why-slow');
  const offered = await terminal.press(`Sa${ENTER}`, /> why-recall question/);
  expect(offered).not.toContain('too-strict hypothesis');
  await terminal.press(`${ENTER}${TAB} ${ENTER}`, 'short-lost partly answers why-recall');
  await terminal.press(`e${BACKSPACE} for good.${ENTER}`, without('Reword'));
  await terminal.press(`r\x15lost${ENTER}`, on('lost'));
  await terminal.press(`wA slip.${ENTER}`, 'too-strict: validated → open');
  await terminal.press(`w${ENTER}`, 'too-strict: open → validated');
  expect(await tree.show({ name: 'lost' })).toMatchObject({ prose: 'Short ones are lost for good.', withdrawn: false });
});

test('a verdict needs a choice, and shows what it moved', async () => {
  const { repo, tree } = await investigation();
  const terminal = await tui(repo, SIZE);
  const { head } = await tree.moves();
  await terminal.press(`jjv${ENTER}${ENTER}i`, '(•) invalid');
  expect((await tree.moves()).head).toBe(head);
  const screen = await terminal.press(`${TAB}The split leaked.${ENTER}`, 'too-strict: validated → open');
  expect(screen).toMatch(/short-lost +finding +withdrawn/);
});

test('go checks the commit out, and leaves what it said in the shell', async () => {
  const { repo } = await investigation();
  const terminal = await tui(repo, SIZE);
  repo.write('log.txt', 'changed');
  await terminal.press(`jjg${ENTER}`, 'error: there are uncommitted changes to log.txt');
  repo.git('checkout', '.');
  await terminal.press(ENTER, /│ On the new branch at-2.0/);
  terminal.type('q');
  await terminal.exited;
  expect(terminal.screen()).toContain('On the new branch at-2.0');
  expect(repo.git('rev-parse', 'HEAD')).toBe(repo.git('rev-parse', 'c2'));
});

test('neither a refusal nor a cancel loses what was typed', async () => {
  const { repo, tree } = await investigation();
  const terminal = await tui(repo, SIZE);
  await terminal.press(`AIs it quick?${TAB}why-slow${ENTER}`, /Is it quick\?[^]*error: .*why-slow/);
  await terminal.press(ESCAPE, without('Ask a question'));
  await terminal.press(`A${ENTER}`, on('quick'));
  expect(await tree.show({ name: 'quick' })).toMatchObject({ prose: 'Is it quick?', under: [] });
});

test('a rewording that changes nothing writes nothing, and neither do keys typed after quitting', async () => {
  const { repo } = await investigation();
  const refs = repo.refs();
  const terminal = await tui(repo, SIZE);
  await terminal.press(`e${ENTER}`, 'nothing was changed');
  terminal.type(`qaIs this for the shell?${ENTER}`);
  await terminal.exited;
  expect(repo.refs()).toBe(refs);
});

test('a finding that says more than its trials is refused in full, even in a small window', async () => {
  const { repo } = await investigation([]);
  repo.ok(
    'run',
    'first',
    '-m',
    'A run.',
    '--',
    'sh',
    '-c',
    `echo '{"fact":"recall","value":0.61}' >> "$SOMATIZE_FACTS"`,
  );
  const terminal = await tui(repo, { cols: 40, rows: 10 });
  await terminal.press(`fRecall is 0.99.${ENTER}`, /│ error: [^]*Esc close/);
  await terminal.press(ESCAPE, /text +Recall is 0.99\./);
  await terminal.press(`${BACKSPACE.repeat(3)}61.${ENTER}`, /· finding ·/);
});

test("long text is written in git's editor, which gets the terminal as it was", async () => {
  const { repo, tree } = await investigation();
  const editor = script(
    repo,
    '.git/editor',
    '#!/bin/sh\necho "editing $(head -1 "$1")"\nread more\nprintf "# Title\\n\\n$more\\n" > "$1"\n',
  );
  const terminal = await tui(repo.with({ GIT_EDITOR: editor }), SIZE);
  await terminal.press('e\x0f', 'editing What holds recall');
  expect(terminal.emulator.buffer.active.type).toBe('normal');
  await terminal.press(`Typed quietly.${ENTER}`, /Reword why-recall[^]*Typed quietly\./);
  await terminal.press(ENTER, without('Reword'));
  expect((await tree.show({ name: 'why-recall' })).prose).toBe('# Title\n\nTyped quietly.');
});

test('a paste is text, with its lines, and never commands', async () => {
  const { repo, tree } = await investigation();
  const terminal = await tui(repo, SIZE);
  terminal.type(paste('aquit\rq'));
  await terminal.press(`A${paste('First line\r\n第二行 👩‍🔬👩‍🔬')}${BACKSPACE}${TAB}pasted${ENTER}`, on('pasted'));
  const { moves } = await tree.moves();
  expect(moves.slice(9).map(({ prose }) => prose)).toEqual(['First line\n第二行 👩‍🔬']);
});
