import { constants, cpSync, existsSync, lstatSync, mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Refusal } from '../format/refusal.js';
import { firstLine } from '../format/text.js';
import type { TrialRecord } from '../reasoning/trial.js';
import { filesUnder, isUnder, within } from './paths.js';

/** Installed packages: never in a commit, and needed by nearly every run. */
const INSTALLED = ['node_modules', '.venv', 'venv', '.pixi', 'renv/library'];

const COPY = { recursive: true, dereference: true, mode: constants.COPYFILE_FICLONE };

const isFolder = (path: string) => lstatSync(path, { throwIfNoEntry: false })?.isDirectory();

/** Makes a folder in the checkout. The path may be a stranger's, and a link in the commit may lead anywhere. */
function folderIn(checkout: string, path: string): string {
  const folder = resolve(checkout, path);
  let existing = folder;
  while (!existsSync(existing)) existing = dirname(existing);
  if (within(checkout, realpathSync(existing)) === undefined) {
    throw new Refusal(
      'bad-input',
      `the trial's path ${firstLine(path)} leads out of its checkout`,
      'Run it by hand: git somatize go NAME',
    );
  }
  mkdirSync(folder, { recursive: true });
  return folder;
}

/**
 * Gives a fresh checkout what its commit cannot hold: the trial's inputs and the installed packages, as links into the
 * working tree, and the folders that its outputs go in. Gives the folder to run in.
 */
export function furnish(checkout: string, origin: string, { folder, inputs, writes, metrics }: TrialRecord): string {
  const isInside = (path: string) => within(checkout, resolve(checkout, path)) !== undefined;
  const written = [...writes, ...metrics].filter(isInside);
  // A data folder is often in the commit for one README, with its data ignored.
  const isPartlyThere = (path: string) => [checkout, origin].every((top) => isFolder(resolve(top, path)));
  const lent = inputs
    .flatMap(({ path }) =>
      isInside(path) && isPartlyThere(path) ? filesUnder(resolve(origin, path)).map((name) => join(path, name)) : path,
    )
    .concat(
      INSTALLED,
      INSTALLED.map((name) => join(folder, name)),
    )
    .filter(isInside);
  for (const path of lent) {
    const [source, link] = [resolve(origin, path), resolve(checkout, path)];
    if (!existsSync(source) || lstatSync(link, { throwIfNoEntry: false })) continue;
    folderIn(checkout, dirname(path));
    // Through a link, the rerun would write over the original's results.
    if (written.some((output) => isUnder(output, path) || isUnder(path, output))) cpSync(source, link, COPY);
    else symlinkSync(source, link);
  }
  for (const path of written) folderIn(checkout, dirname(path));
  return folderIn(checkout, folder);
}
