// Makes docs/images/tui.svg: the TUI on the demo, as a real pseudo-terminal shows it.
import pty from '@lydell/node-pty';
import xterm from '@xterm/headless';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from '../bundle.js';
import { screenSvg, THEMES } from './screen-svg.js';

const SIZE = { cols: 158, rows: 33 };
const SELECTED = 'prime-cures-serial';
const KEYS = `/${SELECTED}\r`;

const folder = mkdtempSync(join(tmpdir(), 'somatize-picture-'));
try {
  const cwd = join(folder, 'demo');
  execFileSync(process.execPath, [join(root, 'scripts', 'demo.js'), cwd]);
  const emulator = new xterm.Terminal({ ...SIZE, allowProposedApi: true });
  const env = { PATH: process.env.PATH, HOME: folder, TERM: 'xterm-256color' };
  const child = pty.spawn(process.execPath, [join(root, 'bin', 'git-somatize.cjs')], { ...SIZE, cwd, env });
  const exited = new Promise((resolve) => child.onExit(resolve));
  child.onData((data) => emulator.write(data));

  const screen = () =>
    Array.from({ length: SIZE.rows }, (_, row) => emulator.buffer.active.getLine(row).translateToString()).join('\n');
  const until = (text) =>
    new Promise((resolve, reject) => {
      emulator.onWriteParsed(() => !emulator.modes.synchronizedOutputMode && screen().includes(text) && resolve());
      setTimeout(() => reject(new Error(`the TUI never showed ${text}:\n${screen()}`)), 30_000).unref();
    });

  await until('q quit');
  child.write(KEYS);
  await until(`─ ${SELECTED} ·`);
  child.write('\x1b');
  await until('\n / search');
  const title = 'The TUI: the outline of an investigation, and one finding with its trial';
  writeFileSync(join(root, 'docs', 'images', 'tui.svg'), screenSvg(emulator, THEMES.dark, title));
  child.write('q');
  await exited;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
