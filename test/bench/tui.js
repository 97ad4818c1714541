import pty from '@lydell/node-pty';
import { setTimeout as sleep } from 'node:timers/promises';
import { median } from './harness.js';

const END_OF_FRAME = '\x1b[?2026l';
const PRESSES = 25;

/** The keys that are timed in turn, those pressed once before them, and those pressed after each. */
const KEYS = {
  down: { timed: 'j' },
  'a page': { timed: '.,' },
  'close the first line': { timed: ' ', between: ' ' },
  'open it': { first: ' ', timed: ' ', between: ' ' },
  filter: { timed: '][' },
  'type in a form': { first: 'a', timed: 'sparse drift ' },
  'type a search': { first: '/', timed: 'sparse drift ' },
};

/** The TUI in a pseudo-terminal. Nothing emulates the screen, so the times are the program's own. */
function start({ cwd, env }, cols, rows) {
  const child = pty.spawn('git', ['somatize'], { cwd, env, cols, rows });
  const exited = new Promise((resolve) => child.onExit(resolve));
  /** Milliseconds until a whole frame has come that holds the pattern. */
  const frame = (pattern = /./) =>
    new Promise((resolve, reject) => {
      const began = performance.now();
      let output = '';
      const timer = setTimeout(() => reject(new Error(`the TUI never drew ${pattern}:\n${output}`)), 60_000);
      const listening = child.onData((data) => {
        output += data;
        if (!output.includes(END_OF_FRAME) || !pattern.test(output)) return;
        resolve(performance.now() - began);
        listening.dispose();
        clearTimeout(timer);
      });
    });
  return {
    first: frame(/1 of \d+/),
    async press(key) {
      const drawn = frame();
      child.write(key);
      const took = await drawn;
      // About the pace of a key held down, which lets the detail follow.
      await sleep(33);
      return took;
    },
    quit() {
      child.write('\x03\x03');
      return exited;
    },
  };
}

export async function run(bench) {
  const firstFrame = async () => {
    const tui = start(bench, 200, 60);
    const took = await tui.first;
    await tui.quit();
    return took;
  };
  await bench.time('TUI', 'first frame', firstFrame, { target: [12, 20] });

  await bench.time('shell', 'complete a move name', () => bench.somatize(['__complete', 'go', 'ca']));

  const wanted = Object.entries(KEYS).filter(([what]) => bench.wants('TUI', `a key at 200×60: ${what}`));
  for (const [what, { first = '', timed, between = '' }] of wanted) {
    const tui = start(bench, 200, 60);
    await tui.first;
    for (const key of first) await tui.press(key);
    await sleep(first ? 1000 : 200);
    const times = [];
    for (let press = 0; press < PRESSES; press++) {
      times.push(await tui.press(timed[press % timed.length]));
      for (const key of between) await tui.press(key);
    }
    await tui.quit();
    bench.record('TUI', `a key at 200×60: ${what}`, median(times), 'ms', 16);
  }
}
