import { readFileSync, realpathSync, rmSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { ifPossible } from '../../format/possible.js';
import { shellWord } from '../../format/text.js';
import type { Repository } from '../../git/repository.js';
import { addSetting, removeSetting } from '../../git/settings.js';
import { replaceFile } from '../../journal/files.js';
import { packageFile } from '../package.js';
import { scriptsFolder } from '../site.js';
import { addToFile, removeFromFiles, renewLines, textOf } from './files.js';
import { callsScript, commandFor, type Hook, HOOKS, linesFor } from './lines.js';

const SCRIPTS = [...HOOKS, 'common.sh'];

const shipped = (script: string) => readFileSync(packageFile(`hooks/${script}`), 'latin1');

export const scriptsAreCurrent = (repo: Repository): boolean =>
  SCRIPTS.every((script) => textOf(join(scriptsFolder(repo), script)) === shipped(script));

function copyScripts(repo: Repository): void {
  const installed = `somatize_node=${shellWord(process.execPath)}\nsomatize_program=${shellWord(packageFile('bin/git-somatize.cjs'))}\n`;
  replaceFile(join(scriptsFolder(repo), 'installed.sh'), installed);
  for (const script of SCRIPTS) replaceFile(join(scriptsFolder(repo), script), shipped(script));
}

export interface HooksFolder {
  /** Where git looks for hooks. */
  path: string;
  /** Whether it is inside the git directory, and so neither tracked nor used by other repositories. */
  isPrivate: boolean;
}

export async function hooksFolder(repo: Repository): Promise<HooksFolder> {
  // A relative core.hooksPath starts from where hooks run.
  const cwd = repo.workTree ?? repo.gitDir;
  const given =
    repo.config.get('core.hookspath') === undefined
      ? join(repo.commonDir, 'hooks')
      : await repo.text(['config', '--path', 'core.hooksPath']);
  const path = resolve(cwd, given);
  const inside = relative(realpathSync(repo.commonDir), ifPossible(() => realpathSync(path)) ?? path);
  return { path, isPrivate: inside !== '' && !inside.startsWith('..') && resolve(inside) !== inside };
}

/** The names of the configured hooks that git will run, or nothing if this git has no configured hooks. */
export async function configuredHooks(repo: Repository, hook: Hook): Promise<string[] | undefined> {
  const { status, stdout } = await repo.run(['hook', 'list', hook]);
  return status === 0 || status === 1 ? stdout.toString().split('\n') : undefined;
}

export const configuredName = (hook: Hook): string => `somatize-${hook}`;

/** The file that users edit for a hook: husky generates the one that git runs, and it calls this one. */
export const editedFile = ({ path }: HooksFolder, hook: Hook): string =>
  /[/\\]\.husky[/\\]_$/.test(path) ? join(path, '..', hook) : join(path, hook);

/** The file through which git's hook reaches our script, if it does. pre-commit runs the hook that it displaced. */
export function callingFile(folder: HooksFolder, hook: Hook): string | undefined {
  const path = join(folder.path, hook);
  const files = [path, editedFile(folder, hook), ...(textOf(path).includes('pre-commit') ? [`${path}.legacy`] : [])];
  return files.find((file) => callsScript(hook, textOf(file)));
}

/** A quick look for `status`: a hook manager may have written over our lines. */
export async function isHooked(repo: Repository, hook: Hook): Promise<boolean> {
  if (repo.config.get(`hook.${configuredName(hook)}.event`) === hook) return true;
  return callingFile(await hooksFolder(repo), hook) !== undefined;
}

export interface Installed {
  how: 'config' | 'files';
  /** Where nothing could be written: the lines for the user to add at the top of each file. */
  to_add: { file: string; lines: string[] }[];
}

async function unconfigure(repo: Repository, hook: Hook): Promise<void> {
  for (const key of ['event', 'command']) await removeSetting(repo, `hook.${configuredName(hook)}.${key}`);
}

async function configure(repo: Repository, hook: Hook): Promise<void> {
  const section = `hook.${configuredName(hook)}`;
  if (repo.config.get(`${section}.command`) !== commandFor(hook)) await unconfigure(repo, hook);
  // Git refuses a hook that has an event and no command.
  await addSetting(repo, `${section}.command`, commandFor(hook));
  await addSetting(repo, `${section}.event`, hook);
}

/** Installs the hooks, or brings them up to date. Configured hooks touch no file, so no hook manager can undo them. */
export async function installHooks(repo: Repository): Promise<Installed> {
  copyScripts(repo);
  const [folder, configured] = await Promise.all([hooksFolder(repo), configuredHooks(repo, HOOKS[0])]);
  const installed: Installed = { how: configured ? 'config' : 'files', to_add: [] };
  if (configured && folder.isPrivate) removeFromFiles(folder.path);
  for (const hook of HOOKS) {
    const calling = callingFile(folder, hook);
    const isOurs = folder.isPrivate && (calling === undefined || calling === join(folder.path, hook));
    if (folder.isPrivate && calling && !isOurs) renewLines(calling, hook);
    // Lines that the user added serve any git, and a second way in would run the hook twice.
    if (configured && !calling) await configure(repo, hook);
    else await unconfigure(repo, hook);
    if (configured || (isOurs ? addToFile(folder.path, hook) : calling)) continue;
    installed.to_add.push({ file: editedFile(folder, hook), lines: linesFor(hook) });
  }
  return installed;
}

/** Gives the user's hooks that could not be put back. */
export async function uninstallHooks(repo: Repository): Promise<string[]> {
  for (const hook of HOOKS) await unconfigure(repo, hook);
  // core.hooksPath may have been set since.
  const [folder, usual] = [await hooksFolder(repo), join(repo.commonDir, 'hooks')];
  const folders = new Set([...(folder.isPrivate ? [folder.path] : []), ...(folder.path === usual ? [] : [usual])]);
  const stranded = [...folders].flatMap(removeFromFiles);
  rmSync(scriptsFolder(repo), { recursive: true, force: true });
  return stranded;
}

export const linesToAdd = ({ to_add }: Installed): string[] =>
  to_add.length === 0
    ? []
    : [
        'The hooks folder is tracked or shared, so nothing was written there. Until these lines are added, use: git somatize sync',
        ...to_add.flatMap(({ file, lines }) => ['', `# In ${file}, executable, just after #!/bin/sh:`, ...lines]),
      ];
