/* eslint-disable no-control-regex */
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { root, sandbox } from '../support/sandbox.js';
import { strangers } from '../support/stranger.js';
import { inTerminal } from '../support/terminal.js';
import { detailed, ENTER, ESCAPE, framed, investigation, on, STORY, TAB, tui, without } from './support.js';

const WORLD = [
  { verb: 'ask', name: '为什么', message: '召回率为什么停在这里？'.repeat(30) },
  { verb: 'suppose', name: 'emoji', under: '为什么', message: '👩‍🔬 🇯🇵 ❤️ e\u0301\tand more '.repeat(30) },
  ...STORY,
];

/** Every row between the borders ends in one, in the window's last cell. */
async function expectWhole(terminal) {
  // The next frame may be half drawn by now.
  await vi.waitFor(() => expectBorders(terminal.emulator), 30_000);
}

function expectBorders({ cols, rows, buffer }) {
  const edge = (column) =>
    Array.from({ length: rows - 1 }, (_, row) => buffer.active.getLine(row).getCell(column).getChars()).join('');
  expect(edge(0)).toMatch(/^(╭│+╰)+$/);
  expect(edge(cols - 1)).toMatch(/^(╮[│┃]+╯)+$/);
  expect(buffer.active.length).toBe(rows);
}

const settled = (cols, rows) => (screen) => {
  const lines = screen.split('\n');
  return lines.length === rows && lines.at(-1).trimEnd().length === cols - 1 && lines.at(-1).includes('q quit');
};

test.each([
  [80, 24],
  [200, 60],
  [40, 10],
])('wide characters and emoji keep the borders straight at %i×%i', async (cols, rows) => {
  const terminal = await tui((await investigation(WORLD)).repo, { cols, rows });
  await terminal.until('召回率');
  await expectWhole(terminal);
  await terminal.press(`j${TAB}`, '─ emoji · hypothesis');
  await expectWhole(terminal);
  await terminal.press('e', 'Reword emoji');
  await terminal.press(ESCAPE, without('Reword'));
  await expectWhole(terminal);
});

test('it follows resizes, down to a window that is too small and back', async () => {
  const terminal = await tui((await investigation(WORLD)).repo);
  await terminal.press('jjj', on('too-strict'));
  for (const [cols, rows] of [
    [200, 60],
    [40, 10],
    [12, 3],
    [130, 8],
    [81, 25],
  ]) {
    const before = terminal.raw.length;
    terminal.resize(cols, rows);
    await terminal.until(
      cols === 12 ? 'Too small' : (screen) => terminal.raw.length > before && settled(cols, rows)(screen),
    );
    if (cols === 12) continue;
    await expectWhole(terminal);
    await terminal.until(on('too-strict'));
  }
});

test('a key rewrites only the lines that changed, and nothing is ever cleared', async () => {
  const terminal = await tui((await investigation()).repo.with({ CI: 'true' }), { cols: 100, rows: 40 });
  await terminal.until('History');
  await terminal.press('+', without('History'));
  const before = terminal.raw.length;
  await terminal.press('j', '2 of');
  const rewritten = [...terminal.raw.slice(before).matchAll(/\x1b\[(\d+)H/g)].map(([, row]) => Number(row));
  expect(rewritten).toEqual([2, 3, 39]);
  expect(terminal.raw).not.toMatch(/\x1b\[[0-3]?J|\x1b\[2K|\x1bc/);
});

test("a stranger's control codes stay text", async () => {
  const message = 'Red \x1b[31m\x1b]0;owned\x07 \x9b2J \u202e </script><img onerror=x>';
  const { repo } = await investigation([{ verb: 'ask', name: 'hostile', message }]);
  const terminal = await tui(repo, { cols: 200, rows: 30 });
  expect(await terminal.until('History')).toContain('\\u001b[31m\\u001b]0;owned\\u0007');
  await terminal.press('e', 'Reword hostile');
  await terminal.press(`!${ENTER}`, /╭─+╮\n│ hostile · question/);
  await terminal.press(`s${TAB}${TAB}\x7f`, /hostile question/);
  expect(terminal.raw).not.toMatch(/\x1b\]|[\x07\x9b\u202e]/);
});

test("so do those in every other field of a stranger's journal", async () => {
  const terminal = await tui(strangers(), { cols: 200, rows: 60 });
  for (const [at, keys] of [`/title${ENTER}`, 'n', 'n', 'n'].entries()) {
    await terminal.press(keys, new RegExp(`/title +${at + 1} of 4`));
    await terminal.until(detailed);
  }
  terminal.type('q');
  await terminal.exited;
  expect(terminal.raw).toMatch(/Trials[^]*touch pwned/);
  expect(terminal.raw).not.toMatch(/\x1b\]|\x1b\[2J\x9b|[\x07\x9b\u202e]/);
});

test('NO_COLOR takes the colours and leaves every word', async () => {
  const { repo } = await investigation([...STORY, { verb: 'verdict', verdict: 'invalid', rev: 'c2' }]);
  const terminals = await Promise.all(
    [repo, repo.with({ NO_COLOR: '1' })].map((each) => tui(each, { cols: 200, rows: 40 })),
  );
  const screens = await Promise.all(terminals.map((terminal) => terminal.press('jj', /─ at-2.0 · attempt/)));
  expect(screens[1]).toBe(screens[0]);
  expect(screens[1]).toMatch(/│>.*at-2.0 +attempt +withdrawn/);
  expect(terminals.map(({ raw }) => /\x1b\[[349]\dm/.test(raw))).toEqual([true, false]);
});

const command = join(root, 'bin', 'git-somatize.cjs');

/** The command between two readings of the terminal's settings. It prints its process id first. */
function betweenSettings(repo) {
  const script = `stty -g; sh -c 'echo "pid $$"; exec node "$0"' "$0"; echo "status $?"; stty -g; echo over`;
  return inTerminal(repo, 'sh', ['-c', script, command], { cols: 200, rows: 24 });
}

async function expectRestored(terminal, status) {
  const lines = (await terminal.until('over')).trim().split('\n');
  expect(lines).toContain(`status ${status}`);
  expect(lines.at(-2)).toBe(lines[0]);
  expect(terminal.emulator.buffer.active.type).toBe('normal');
  expect(terminal.emulator.modes).toMatchObject({ bracketedPasteMode: false, wraparoundMode: true });
  expect(terminal.raw.match(/\x1b\[\?25[hl]/g).at(-1)).toBe('\x1b[?25h');
}

test.each([
  ['q', 0],
  ['\x03', 0],
  ['SIGTERM', 143],
  ['SIGHUP', 129],
  ['SIGINT', 130],
])('the terminal is restored after %j', async (how, status) => {
  const terminal = betweenSettings((await investigation()).repo);
  await terminal.until('History');
  if (how.startsWith('SIG')) process.kill(Number(/pid (\d+)/.exec(terminal.raw)[1]), how);
  else terminal.type(how);
  await expectRestored(terminal, status);
});

test('the terminal is restored when the journal cannot be read, and the cause is left on it', async () => {
  const { repo } = await investigation([]);
  repo.git('update-ref', 'refs/somatize/tree', 'HEAD');
  const terminal = betweenSettings(repo);
  await expectRestored(terminal, 2);
  expect(terminal.screen()).toContain('error: ');
});

test('Ctrl-z gives the shell its terminal, and fg brings the TUI back', async () => {
  const { repo } = await investigation();
  const terminal = framed(repo.with({ PS1: 'ready> ' }), 'sh', ['-i']);
  terminal.type(`git somatize${ENTER}`);
  await terminal.until('Standing');
  terminal.type('\x1a');
  await terminal.until(/Stopped[^]*ready>/);
  terminal.type(`fg${ENTER}`);
  await terminal.until(on('why-recall'));
  terminal.type('j');
  await terminal.until(on('too-strict'));
  terminal.type('q');
  await terminal.until(without('[All]'));
});

test('without a terminal to draw on it prints the outline, and outside a repository the help', async () => {
  const { repo } = await investigation();
  expect(repo.ok()).toBe(repo.ok('moves'));
  const plain = [
    [repo.with({ TERM: 'dumb' }), 'TERM=dumb git somatize', 'why-slow · question'],
    [repo, 'git somatize </dev/null', 'why-slow · question'],
    [repo, 'git somatize --json', '"folded"'],
    [sandbox().at(), 'git somatize', 'Exit status'],
  ];
  for (const [place, line, wanted] of plain) {
    const terminal = inTerminal(place, 'sh', ['-c', line], { cols: 4000 });
    expect((await terminal.exited).exitCode).toBe(0);
    expect(terminal.screen()).toContain(wanted);
    expect(terminal.raw).not.toContain('\x1b[?1049h');
  }
});

const chain = (length, parentOf) =>
  Array.from({ length }, (_, n) => ({
    verb: 'ask',
    name: `q${n}`,
    message: `Question ${n}?`,
    under: n > 0 ? [`q${parentOf(n)}`] : [],
  }));

test('a chain 10,000 deep gives its depth, and a zoom starts the indent again', async () => {
  const terminal = await tui((await investigation(chain(10_000, (n) => n - 1))).repo);
  expect(await terminal.press('>', on('q9999'))).toMatch(/\[9999\] +q9999 +question +○ open/);
  await terminal.press('kkz', /│>▾ q9997.*\n│ └─▾ q9998/);
  await terminal.press('-/q5000\r', on('q9997'));
  await terminal.press('@', on('q9999'));
  await expectWhole(terminal);
});

test('of 100,000 moves only those on the screen are drawn', async () => {
  const terminal = await tui((await investigation(chain(100_000, (n) => (n - 1) >> 3))).repo);
  await terminal.press('>', '100000 of 100000');
  await terminal.press(`/q54321${ENTER}`, on('q54321'));
  expect(terminal.raw.length).toBeLessThan(60_000);
});
