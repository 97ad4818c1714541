import { readFileSync } from 'node:fs';
import { ifPossible } from '../format/possible.js';

/** What Linux says of a process. Nothing on another system, or if the process has gone. */
export function processStat(pid: number | 'self') {
  // The name comes second, in brackets, and may hold anything.
  const fields = ifPossible(() => readFileSync(`/proc/${pid}/stat`, 'utf8'))
    ?.replace(/^.*\) /s, '')
    .split(' ');
  return fields && { state: fields[0], parent: fields[1], group: fields[2], foreground: fields[5], began: fields[19] };
}
