import pty from '@lydell/node-pty';
import xterm from '@xterm/headless';
import { closeSync, constants, openSync } from 'node:fs';
import { onTestFinished } from 'vitest';

/** Runs a program in a real pseudo-terminal, whose screen can be read as a person would see it. */
export function inTerminal(repo, program, args, { cols = 80, rows = 24 } = {}) {
  const emulator = new xterm.Terminal({ cols, rows, allowProposedApi: true });
  const child = pty.spawn(program, args, { name: 'xterm-256color', cols, rows, cwd: repo.cwd, env: repo.env });
  // Once the program's end is closed, Node takes a short read for the last, and what was printed after it is lost.
  const programsEnd = openSync(child.ptsName, constants.O_RDWR | constants.O_NOCTTY);
  const watchers = new Set();
  const terminal = {
    emulator,
    child,
    /** Every byte written so far. */
    raw: '',
    exited: new Promise((resolve) => child.onExit((exit) => emulator.write('', () => resolve(exit)))),
    type: (keys) => child.write(keys),
    resize(newCols, newRows) {
      emulator.resize(newCols, newRows);
      child.resize(newCols, newRows);
    },
    screen() {
      const { active } = emulator.buffer;
      return Array.from({ length: emulator.rows }, (_, row) =>
        active.getLine(active.baseY + row).translateToString(true),
      ).join('\n');
    },
    /** Gives the screen once it holds the text, matches the pattern or passes the test. */
    until(wanted, timeout = 30_000) {
      const holds = (screen) =>
        typeof wanted === 'string' ? screen.includes(wanted) : wanted.test ? wanted.test(screen) : wanted(screen);
      return new Promise((resolve, reject) => {
        const timer = setTimeout(() => reject(new Error(`never saw ${wanted} in:\n${terminal.screen()}`)), timeout);
        const look = () => {
          if (!holds(terminal.screen())) return;
          watchers.delete(look);
          clearTimeout(timer);
          resolve(terminal.screen());
        };
        watchers.add(look);
        look();
      });
    },
  };
  child.onData((data) => {
    terminal.raw += data;
    emulator.write(data, () => watchers.forEach((look) => look()));
  });
  onTestFinished(() => {
    child.kill('SIGKILL');
    closeSync(programsEnd);
  });
  return terminal;
}
