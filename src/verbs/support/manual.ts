import { spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { shellWord } from '../../format/text.js';
import type { Environment } from '../../git/process.js';
import { isWritable } from '../../journal/files.js';

/** Whether `git somatize --help` works. Git hands that to man, which has to find the page by itself. */
export type ManualStatus =
  | { state: 'found'; path: string }
  /** `install` is a shell command. */
  | { state: 'missing'; install: string }
  | { state: 'no-man' };

export function manualStatus(env: Environment): ManualStatus {
  const ask = (program: string, ...args: string[]) => spawnSync(program, args, { env, encoding: 'utf8' });
  const found = ask('man', '-w', 'git-somatize');
  if (found.error) return { state: 'no-man' };
  // Where manuals were stripped from the system, a stand-in for man prints a notice and succeeds.
  if (found.status === 0)
    return found.stdout.startsWith('/') ? { state: 'found', path: found.stdout.trim() } : { state: 'no-man' };

  // Every bundle is in a folder beside dist/man.
  const page = fileURLToPath(new URL('../man/git-somatize.1', import.meta.url));
  const searched = (ask('manpath').stdout ?? '').trim().split(delimiter).find(isWritable);
  const folder = searched ?? join(env.HOME ?? homedir(), '.local', 'share', 'man');
  const section = shellWord(join(folder, 'man1'));
  const steps = [`mkdir -p ${section}`, `ln -sf ${shellWord(page)} ${section}`];
  if (!searched) steps.push(`export MANPATH=${shellWord(folder)}:"$MANPATH"`);
  return { state: 'missing', install: steps.join(' && ') };
}
