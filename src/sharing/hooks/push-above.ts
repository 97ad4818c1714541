import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { ifPossible } from '../../format/possible.js';
import { processStat } from '../process-stat.js';

// Git tells pre-push neither of a dry run nor which refs the user named. The arguments of the `git push` above it do.

interface Process {
  parent: number;
  words: string[];
}

function fromProc(pid: number): Process {
  const words = readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0');
  return { parent: Number(processStat(pid)?.parent), words };
}

function fromPs(pid: number): Process | undefined {
  const { stdout } = spawnSync('ps', ['-ww', '-o', 'ppid=', '-o', 'args=', '-p', String(pid)], { encoding: 'utf8' });
  const [parent, ...words] = stdout?.trim().split(/\s+/) ?? [];
  return parent ? { parent: Number(parent), words } : undefined;
}

/** Git takes any start of a long option that is not ambiguous, which is from `least` characters on. */
export const spells = (word: string, flag: string, least: number): boolean =>
  word.length >= least && flag.startsWith(word);

/** Git takes `-n` among other short flags. */
const isDryRunFlag = (word: string) => /^-[^-o]*n/.test(word) || spells(word, '--dry-run', 4);

type Push = 'real' | 'quiet' | 'dry' | 'unknown';

/** What a command line is. A word that may be the flag counts as it, so a doubt sends nothing. */
export function kindOfPush([program = '', ...words]: string[]): Push | undefined {
  const name = /(?:^|[/\\])(git|git-push)(?:\.exe)?$/.exec(program)?.[1];
  if (!name) return undefined;
  if (name === 'git' && !words.includes('push')) return 'unknown';
  if (words.some(isDryRunFlag)) return 'dry';
  return words.some((word) => /^(-[^-o]*q|--quiet$)/.test(word)) ? 'quiet' : 'real';
}

const MOST_ANCESTORS = 20;

/** The push that started this hook, with any number of hook managers in between. */
export function pushAbove(): { kind: Push; words: string[] } {
  for (let [pid, steps] = [process.ppid, 0]; pid > 0 && steps < MOST_ANCESTORS; steps++) {
    const found = ifPossible(() => fromProc(pid)) ?? fromPs(pid);
    if (!found) break;
    const kind = kindOfPush(found.words);
    if (kind) return { kind, words: found.words };
    pid = found.parent;
  }
  return { kind: 'unknown', words: [] };
}
