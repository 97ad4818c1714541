import { readFileSync, readlinkSync } from 'node:fs';
import { hostname, uptime } from 'node:os';
import { ifPossible } from '../format/possible.js';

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

/** Linux's fields for the process, from its state on. */
const statOf = (pid: number) =>
  ifPossible(() => readFileSync(`/proc/${pid}/stat`, 'utf8'))
    ?.replace(/^.*\) /s, '')
    .split(' ');
const START_TIME = 19;

export const markOf = (pid: number): ProcessMark => ({
  pid,
  host: hostNow(),
  boot: bootNow(),
  began: statOf(pid)?.[START_TIME],
  at: Date.now(),
});

/** True only when that is certain: a process on another machine that shares this disk may well be alive. */
export function hasEnded({ pid, host, boot, began, at }: ProcessMark): boolean {
  if (host !== hostNow()) return false;
  if (boot === undefined ? at < Date.now() - uptime() * 1000 : boot !== bootNow()) return true;
  const stat = statOf(pid);
  if (stat) return stat[0] === 'Z' || stat[START_TIME] !== began;
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
