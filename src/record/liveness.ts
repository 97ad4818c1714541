import { readFileSync, readlinkSync } from 'node:fs';
import { hostname, uptime } from 'node:os';
import { ifPossible } from '../format/possible.js';
import { processStat } from '../sharing/process-stat.js';

/** Enough to tell a process from a later one with the same id. */
export interface ProcessMark {
  pid: number;
  /** The machine and, in a container, its set of process ids. */
  host: string;
  boot?: string;
  began?: string;
  at: number;
}

const hostNow = (): string => `${hostname()} ${ifPossible(() => readlinkSync('/proc/self/ns/pid')) ?? ''}`;
const bootNow = () => ifPossible(() => readFileSync('/proc/sys/kernel/random/boot_id', 'utf8'));

export const markOf = (pid: number): ProcessMark => ({
  pid,
  host: hostNow(),
  boot: bootNow(),
  began: processStat(pid)?.began,
  at: Date.now(),
});

/** True only when that is certain: a process on another machine that shares this disk may well be alive. */
export function hasEnded({ pid, host, boot, began, at }: ProcessMark): boolean {
  if (host !== hostNow()) return false;
  if (boot === undefined ? at < Date.now() - uptime() * 1000 : boot !== bootNow()) return true;
  const stat = processStat(pid);
  if (stat) return stat.state === 'Z' || stat.began !== began;
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
