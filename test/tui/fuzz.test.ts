import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { seeded } from '../bench/shapes.js';
import { BACKSPACE, DOWN, ENTER, ESCAPE, investigation, STORY, TAB, tui } from './support.js';

// All but those that quit or hand the terminal over.
const KEYS = [
  ...'jk.,<>pPo@b/nNF][z -=xXhlJK+aAstfdHSerwvyR?1234漢😀',
  ENTER,
  TAB,
  DOWN,
  BACKSPACE,
  '\x1b[A',
  '\x1b[Z',
];

test.each([
  [1, STORY],
  [2, []],
])('no run of keys and resizes breaks it, or the journal (seed %i)', async (seed, lines) => {
  const random = seeded(seed);
  const { repo } = await investigation(lines);
  const terminal = await tui(repo);
  for (let burst = 0; burst < 200; burst++) {
    terminal.type(Array.from({ length: 4 }, () => (random(8) ? KEYS[random(KEYS.length)] : ENTER)).join(''));
    if (random(4) === 0) terminal.type('\x1b[200~a\tpaste\r\x1b[201~');
    if (random(10) === 0) terminal.resize(20 + random(140), 4 + random(40));
    const escapes = random(4) === 0;
    if (escapes) terminal.type(ESCAPE);
    // Time to draw, and for a lone escape to count as a key. Nothing depends on whether that is enough.
    await sleep(escapes ? 40 : 3);
  }
  // The first key ends any half-read sequence, and the others close what is open and quit.
  terminal.type('~\x03\x03\x03');
  const { exitCode } = await terminal.exited;
  expect(terminal.raw).not.toMatch(/itself failed|Cannot read|is not a function|Invalid (array|count)|undefined|NaN/);
  expect(exitCode).toBe(0);
  expect(repo.run(['verify']).status).toBe(0);
});
