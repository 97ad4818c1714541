import { describe, expect, test } from 'vitest';
import { names, script } from '../support/sandbox.js';
import { inTerminal } from '../support/terminal.js';
import { DOWN, ENTER, ESCAPE } from '../tui/support.js';
import { team, tipOf, watchNode } from './team.js';

const TITLE = 'What was this commit for?';
const CLEAR = '\x15';

async function investigation() {
  const { box, a } = await team();
  const tree = await a.open();
  await tree.ask({ name: 'why-recall', message: 'What holds recall down?' });
  await tree.suppose({
    name: 'too-strict',
    under: 'why-recall',
    message: 'The threshold 閾値 drops \x1b[2J short ones.',
  });
  await tree.tried({ name: 'done', cites: 'HEAD', message: 'Cited already.' });
  await tree.tried({ name: 'planned', under: 'too-strict', message: 'Not yet run.' });
  return { box, a };
}

const COMMIT = 'git commit -q --allow-empty -m "Lower the threshold to 2.0"';
const inShell = (repo, command, size) => inTerminal(repo, 'sh', ['-c', command], size);
const lastMove = (repo) => repo.json('moves').moves.at(-1);

/** Waits for each text in turn, and answers it. */
async function answer(terminal, ...steps) {
  for (const [wanted, keys] of steps) {
    await terminal.until(wanted);
    terminal.type(keys);
  }
  expect((await terminal.exited).exitCode).toBe(0);
  return terminal.screen().trim();
}

describe('at a terminal', () => {
  test('filter, pick, accept the name and edit the text', async () => {
    const { a } = await investigation();
    const terminal = inShell(a, `${COMMIT} -m "It may help."; stty -a | grep -o ' icanon'`);
    expect((await terminal.until('Esc skips')).trim().split('\n')).toEqual([
      TITLE,
      '> ',
      '→ planned · attempt · Not yet run.',
      '  too-strict · hypothesis · The threshold 閾値 drops \\u001b[2J short ones.',
      '  why-recall · question · What holds recall down?',
      '  a new question…',
      'type to filter or to ask · ↑↓ Enter picks · Esc skips',
    ]);
    const screen = await answer(
      terminal,
      [TITLE, 'THRESH'],
      ['→ too-strict', ENTER],
      ['> lower-threshold-2.0', ENTER],
      ['> Lower the', `, at last${ENTER}`],
    );
    const commit = tipOf(a, 'HEAD');
    expect(screen).toBe(
      `somatize: recorded lower-threshold-2.0 under too-strict, citing ${commit.slice(0, 8)}\n icanon`,
    );
    expect(lastMove(a)).toMatchObject({
      under: ['too-strict'],
      prose: 'Lower the threshold to 2.0, at last\n\nIt may help.',
      cites: [{ what: 'commit', id: commit }],
    });
  });

  test('an uncited attempt is cited with one key', async () => {
    const { a } = await investigation();
    await answer(inShell(a, COMMIT), [TITLE, ENTER]);
    expect(a.json('here').moves).toMatchObject([{ name: 'planned' }]);
  });

  test('a new question, in a small window, and a name that is taken', async () => {
    const { a } = await investigation();
    await answer(
      inShell(a, COMMIT, { cols: 30, rows: 6 }),
      [TITLE, DOWN.repeat(3)],
      ['→ a new question', ENTER],
      ['What is the question?', `Is the tokenizer the one that is at fault?${ENTER}`],
      ['Name the attempt', `${CLEAR}done${ENTER}`],
      ['What was tried?', ENTER],
      ['the name done is taken', `-again${ENTER}`],
      ['What was tried?', ENTER],
    );
    expect(a.json('moves').moves.slice(4)).toMatchObject([
      { kind: 'question', prose: 'Is the tokenizer the one that is at fault?' },
      { name: 'done-again', under: ['tokenizer-one-fault'] },
    ]);
  });

  test.each([ESCAPE, '\x03', '\x04'])('the key %j skips, and leaves no trace', async (key) => {
    const { a } = await investigation();
    expect(await answer(inShell(a, COMMIT), [TITLE, key])).toBe('');
    expect(names(a)).toHaveLength(4);
  });

  test('it times out, and says how to cite the commit later', async () => {
    const { a } = await investigation();
    a.git('config', 'somatize.promptTimeout', '0.2');
    const screen = await answer(inShell(a, COMMIT, { cols: 200 }));
    const [, later] = /^somatize: no answer\. Later: git somatize ([^.]+)/.exec(screen);
    a.ok(...later.split(' '), '-m', 'Cited afterwards.');
    expect(lastMove(a).cites).toEqual([{ what: 'commit', id: tipOf(a, 'HEAD') }]);
  });

  test('it never starts Node in a replay, an amend, CI, a pipe, or when it is turned off', async () => {
    const { box, a } = await investigation();
    a.git('checkout', '-qb', 'side', 'c2');
    a.commit('Side', { side: '1' });
    const started = watchNode(box);
    const commands = [
      'git rebase -q main',
      'git commit -q --amend -m Amended',
      'git checkout -q main',
      'git cherry-pick side',
      'git revert --no-edit HEAD',
      'git commit -q --allow-empty --fixup HEAD',
      `CI=true ${COMMIT}`,
      `TERM=dumb ${COMMIT}`,
      `SOMATIZE_AS=agent ${COMMIT}`,
      `${COMMIT} 2>&1 | cat`,
      'git config somatize.prompt no',
      COMMIT,
    ];
    await answer(inShell(a, commands.join(' && ')));
    expect(started()).toEqual([]);
  });

  test.each([
    ['a full-screen client has the terminal', `stty raw; ${COMMIT}`],
    ['git runs in the background', `set -m; ${COMMIT} & wait $!`],
  ])('it does not appear when %s', async (_, command) => {
    const terminal = inShell((await investigation()).a, command);
    await answer(terminal);
    expect(terminal.raw).not.toContain(TITLE);
  });

  test('it leaves a pasted line for the shell', async ({ skip }) => {
    const { a } = await investigation();
    if (a.exec('bash', ['-c', 'read -t 0 <<<line']).status !== 0) skip();
    const terminal = inShell(a, `read first; ${COMMIT}; read next; echo "got $next"`);
    terminal.type(`first${ENTER}git push${ENTER}`);
    expect(await answer(terminal)).toContain('got git push');
  });
});

describe('trailers', () => {
  test('they record an attempt once, through amend and cherry-pick, and beside a failing hook', async () => {
    const { a } = await investigation();
    script(a, '.git/hooks/post-commit', '#!/bin/sh\nexit 1\n');
    a.ok('init');
    const commit = a.commit(
      'Lower it\r\n\r\nIt may help.\r\n\r\nSomatize-Tried: lower\r\nsomatize-under: too-strict\r\nSomatize-Under: why-recall',
    );
    expect(a.exec('git', ['commit', '-q', '--amend', '--no-edit', '--date=2020-01-01T00:00']).stderr).toBe('');
    a.git('checkout', '-qb', 'copy', 'HEAD~');
    expect(a.exec('git', ['cherry-pick', 'main']).stderr).toBe('');
    expect(a.json('moves').moves.slice(4)).toMatchObject([
      {
        name: 'lower',
        under: ['too-strict', 'why-recall'],
        prose: 'Lower it\n\nIt may help.',
        cites: [{ id: commit }],
      },
    ]);
  });

  test('--no-verify does not skip them, and a rebase does not record them again', async () => {
    const { a } = await investigation();
    a.git('commit', '-q', '--allow-empty', '--no-verify', '-m', 'Double the batch\n\nSomatize-Under: too-strict');
    a.git('rebase', '-q', '--onto', 'c1', 'c3');
    expect(names(a).slice(4)).toEqual(['double-batch']);
  });

  test('one names an uncited attempt, or only says where a new one hangs', async () => {
    const { a } = await investigation();
    a.commit('Run it\n\nSomatize-Tried: planned');
    expect(a.json('here').moves).toMatchObject([{ name: 'planned' }]);
    a.commit('Double the batch\n\nSomatize-Under: too-strict');
    for (const year of [2020, 2021]) a.git('commit', '-q', '--amend', '--no-edit', `--date=${year}-01-01T00:00`);
    expect(names(a).slice(4)).toEqual(['double-batch']);
  });

  test('a mistake costs one line, and the commit stands', async () => {
    const { a } = await investigation();
    const { status, stderr } = a.exec('git', [
      'commit',
      '-q',
      '--allow-empty',
      '-m',
      'Work\n\nSomatize-Under: too-strikt',
    ]);
    expect([status, stderr]).toEqual([
      0,
      expect.stringMatching(/^warning: .*Did you mean too-strict\?.*tried NAME --cites.*\n$/),
    ]);
  });
});
