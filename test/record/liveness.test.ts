import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';
import { hasEnded, markOf } from '../../src/record/liveness.js';

const mark = markOf(process.pid);

it.skipIf(!existsSync('/proc/self/stat'))('a live process id does not prove that the same process lives', () => {
  expect([mark, { ...mark, began: '1' }, { ...mark, boot: 'an earlier one' }].map(hasEnded)).toEqual([
    false,
    true,
    true,
  ]);
});

it('a process on another machine that shares the disk is never taken for dead', () => {
  expect(hasEnded({ ...mark, began: '1', host: 'another' })).toBe(false);
});
