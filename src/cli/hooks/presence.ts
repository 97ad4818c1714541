import { spawnSync } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { ifPossible } from '../../format/possible.js';
import { processStat } from '../../sharing/process-stat.js';

function isInForeground(): boolean {
  const stat = processStat('self');
  if (stat) return stat.group === stat.foreground;
  return spawnSync('ps', ['-o', 'stat=', '-p', String(process.pid)], { encoding: 'utf8' }).stdout?.includes('+');
}

/** Opens the terminal, unless there is a doubt that a person is there to answer. */
export function openTerminal(): number | undefined {
  const terminal = ifPossible(() => openSync('/dev/tty', 'r+'));
  if (terminal === undefined) return undefined;
  const run = (program: string, ...args: string[]) =>
    spawnSync(program, args, { stdio: [terminal, 'pipe', 'ignore'], encoding: 'utf8' });
  const isFree =
    isInForeground() &&
    // A full-screen git client keeps the terminal raw, and reads the keys itself.
    /(?:^|\s)icanon/.test(run('stty', '-a').stdout ?? '') &&
    // A line that is already waiting is the next command of a paste. Only bash can look without taking it.
    run('bash', '-c', 'read -t 0').status !== 0;
  if (isFree) return terminal;
  closeSync(terminal);
  return undefined;
}
