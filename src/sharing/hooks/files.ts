import {
  existsSync,
  fchmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { ifPossible } from '../../format/possible.js';
import { replaceFile } from '../../journal/files.js';
import { type Hook, HOOKS, linesFor, STAND_IN_FOR_LFS } from './lines.js';

// Our marked lines in the files of a hooks folder that is this repository's alone.

const OPENING = '# >>> git somatize';
const CLOSING = '# <<< git somatize';
const MADE = 'made this file';
const BLOCK = new RegExp(`^${OPENING}(.*)\\n[^]*?^${CLOSING}\\n?`, 'm');
const SHEBANG = '#!/bin/sh\n';
const SHELL = /^#![ \t]*\S*\/(?:env[ \t]+(?:-\S+[ \t]+)*)?(?:ba|da|k|z|a)?sh(?:[ \t][^\r\n]*)?\n/;
/** A script that hands its own file to another interpreter, which would choke on our lines. */
const RERUNS_ITSELF = /\bexec\b.*(?<!name |name -- )(?:"\$0"|[ ]\$0[ ])/;
const ASIDE = '.before-somatize';

const blockOf = (lines: string[], made: boolean) =>
  `${OPENING} ${made ? MADE : 'added these lines'}; git somatize uninstall undoes that\n${lines.join('\n')}\n${CLOSING}\n`;

/** Latin-1 gives every byte back as it was. */
export const textOf = (path: string): string => ifPossible(() => readFileSync(path, 'latin1')) ?? '';

/** In one step, mode and all, so that git never meets a hook that is half written or cannot be run. */
function write(path: string, text: string, mode: number): void {
  if (textOf(path) === text && statOf(path)?.mode === mode) return;
  replaceFile(path, (descriptor) => {
    writeFileSync(descriptor, text, 'latin1');
    fchmodSync(descriptor, mode);
  });
}

const statOf = (path: string) => lstatSync(path, { throwIfNoEntry: false });

/**
 * A hook that cannot take lines of shell goes to a folder beside this one. There it keeps its name and its depth, and
 * has links to its neighbours, so whatever it finds relative to itself is still found.
 */
function linkNeighbours(folder: string): void {
  for (const name of readdirSync(folder)) {
    const link = join(folder + ASIDE, name);
    if (!HOOKS.includes(name as Hook) && !statOf(link)) symlinkSync(join('..', basename(folder), name), link);
  }
}

const isAside = (folder: string, hook: Hook) => statOf(join(folder + ASIDE, hook)) !== undefined;

function ownFile(folder: string, hook: Hook): string {
  if (!isAside(folder, hook)) return blockOf(linesFor(hook, hook === 'pre-push' ? STAND_IN_FOR_LFS : []), true);
  linkNeighbours(folder);
  const earlier = `"\${0%/*}${ASIDE}/${hook}"`;
  return blockOf([...linesFor(hook), `[ ! -x ${earlier} ] || exec ${earlier} "$@"`], true);
}

/** Brings our lines up to date, wherever in the folder a hook manager has moved them. False if the file has none. */
export function renewLines(path: string, hook: Hook): boolean {
  const stat = statOf(path);
  const found = stat?.isFile() && BLOCK.exec(textOf(path));
  if (!stat || !found) return false;
  const made = found[1]!.includes(MADE);
  const text = textOf(path).replace(BLOCK, () =>
    made ? ownFile(dirname(path), hook) : blockOf(linesFor(hook), false),
  );
  write(path, text, stat.mode | (made ? 0o111 : 0));
  return true;
}

/** False if the hook cannot be reached without writing over something. */
export function addToFile(folder: string, hook: Hook): boolean {
  const path = join(folder, hook);
  const stat = statOf(path);
  const text = stat?.isFile() ? textOf(path) : '';
  const found = BLOCK.exec(text);
  if (found?.[1]!.includes(MADE)) return renewLines(path, hook);
  // A hook that is not executable was turned off, and must stay off.
  const shebang = stat && stat.mode & 0o100 && !RERUNS_ITSELF.test(text) ? SHELL.exec(text)?.[0] : undefined;
  if (shebang) {
    const rest = text.replace(BLOCK, '').slice(shebang.length);
    write(path, shebang + blockOf(linesFor(hook), false) + rest, stat!.mode);
    return true;
  }
  if (stat) {
    if (isAside(folder, hook)) return false;
    if (found) write(path, text.replace(BLOCK, ''), stat.mode);
    mkdirSync(folder + ASIDE, { recursive: true });
    // Of two installs at once, only one may move the file: the other would move ours over it.
    writeFileSync(join(folder + ASIDE, hook), '', { flag: 'wx' });
    renameSync(path, join(folder + ASIDE, hook));
  }
  mkdirSync(folder, { recursive: true });
  write(path, SHEBANG + ownFile(folder, hook), 0o755);
  return true;
}

function removeBlock(path: string): void {
  const stat = statOf(path);
  const text = stat?.isFile() ? textOf(path) : '';
  const found = BLOCK.exec(text);
  if (!found) return;
  const rest = text.replace(BLOCK, '');
  if (rest === SHEBANG && found[1]!.includes(MADE)) rmSync(path);
  else write(path, rest, stat!.mode);
}

/** Puts the folder back as it was. It gives the hooks that could not return, because another has taken their place. */
export function removeFromFiles(folder: string): string[] {
  for (const hook of HOOKS) {
    // pre-commit and lefthook rename a hook that they find in their way.
    for (const ending of ['', '.legacy', '.old']) removeBlock(join(folder, hook + ending));
    if (isAside(folder, hook) && !statOf(join(folder, hook)))
      renameSync(join(folder + ASIDE, hook), join(folder, hook));
  }
  const aside = folder + ASIDE;
  if (!existsSync(aside)) return [];
  const stranded = HOOKS.filter((hook) => isAside(folder, hook)).map((hook) => join(aside, hook));
  // What a hook wrote beside itself meanwhile is kept.
  if (stranded.length === 0 && readdirSync(aside).every((name) => statOf(join(aside, name))!.isSymbolicLink())) {
    rmSync(aside, { recursive: true });
  }
  return stranded;
}
