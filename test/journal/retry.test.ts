import { afterEach, expect, test, vi } from 'vitest';
import { Retry } from '../../src/journal/retry.js';

const LOCKED = new Error("Unable to create 'refs/somatize/tree.lock': File exists.");

afterEach(() => vi.useRealTimers());

test('a lock is timed from when it is first met, however long the write took before', async () => {
  vi.useFakeTimers({ toFake: ['hrtime', 'setTimeout'] });
  const retry = new Retry();
  const failAfter = (milliseconds) => {
    vi.advanceTimersByTime(milliseconds);
    return Promise.all([retry.after(LOCKED, false), vi.runAllTimersAsync()]);
  };
  await failAfter(20_000);
  await expect(failAfter(6000)).rejects.toMatchObject({ code: 'locked' });
});
