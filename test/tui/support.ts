import { inTerminal } from '../support/terminal.js';
import { repository } from '../support/sandbox.js';

export const [ENTER, TAB, ESCAPE, DOWN, BACKSPACE] = ['\r', '\t', '\x1b', '\x1b[B', '\x7f'];

export const STORY = [
  { verb: 'ask', name: 'why-recall', message: 'What holds recall at 0.61?' },
  { verb: 'suppose', name: 'too-strict', under: 'why-recall', message: 'The threshold drops short documents.' },
  { verb: 'tried', name: 'at-2.0', under: 'too-strict', cites: 'c2', message: 'Threshold 2.0' },
  { verb: 'found', name: 'short-lost', under: 'at-2.0', validates: 'too-strict', message: 'Short ones are lost.' },
  { verb: 'suppose', name: 'ngrams', under: 'why-recall', message: 'Longer features would help.' },
  { verb: 'tried', name: 'trigrams', under: 'ngrams', message: 'Every run of three words.' },
  { verb: 'decide', course: 'abandon', name: 'drop-ngrams', about: 'ngrams', message: 'Twice the memory.' },
  { verb: 'ask', name: 'why-slow', message: 'Why is the import slow?' },
  { verb: 'tried', name: 'both', under: ['too-strict', 'why-slow'], message: 'A lower threshold, in batches.' },
];

/** A repository that holds the moves, and the library on it. */
export async function investigation(lines = STORY) {
  const repo = repository();
  const tree = await repo.open();
  if (lines.length > 0) await tree.apply({ lines });
  return { repo, tree };
}

const SELECTED = /^│>[│├└─▾▸ ]*(?:\[\d+\] )?\s*(⋯|\S+)/m;

/** A terminal whose screen is blank while a frame is arriving, as a real one would hold it back. */
export function framed(...given) {
  const terminal = inTerminal(...given);
  const { emulator } = terminal;
  // The alternate screen keeps what lay beyond its edge before it shrank.
  const line = (row) =>
    emulator.buffer.active.getLine(emulator.buffer.active.baseY + row).translateToString(true, 0, emulator.cols);
  terminal.screen = () =>
    emulator.modes.synchronizedOutputMode
      ? ''
      : Array.from({ length: emulator.rows }, (_, row) => line(row)).join('\n');
  return terminal;
}

/** `git somatize` in a real pseudo-terminal, once it has drawn its first frame. */
export async function tui(repo, { args = [], ...size } = {}) {
  const terminal = framed(repo, 'git', ['somatize', ...args], size);
  await terminal.until(/1 of \d+|No moves yet/);
  return Object.assign(terminal, {
    /** Types the keys, and gives the screen once it shows what is wanted. */
    press(keys, wanted) {
      terminal.type(keys);
      return terminal.until(wanted);
    },
  });
}

/** For `until`: the pointer is on this move. */
export const on = (name) =>
  Object.assign((screen) => SELECTED.exec(screen)?.[1] === name, { toString: () => `the pointer on ${name}` });

/** For `until`: the detail, which may wait for git, has caught up with the pointer. */
export const detailed = (screen) => screen.includes(`─ ${SELECTED.exec(screen)?.[1]} · `);

export const without = (text) =>
  Object.assign((screen) => screen !== '' && !screen.includes(text), { toString: () => `the end of ${text}` });
