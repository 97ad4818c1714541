import { nameProblem } from '../format/names.js';
import { Refusal } from '../format/refusal.js';

export const DEFAULT_TREE = 'tree';

export const PINS = 'refs/somatize/pins/';

/** The ref of a tree, given its name or nothing. */
export function treeRef(name: string | undefined): string {
  if (name === undefined) return 'refs/somatize/tree';
  const problem = nameProblem(name);
  if (problem)
    throw new Refusal('bad-name', `that cannot name a tree: ${problem}`, 'Use letters, digits, ".", "_" and "-".');
  return `refs/somatize/trees/${name}`;
}

/** A file name that is this tree's alone. */
export const fileNameOf = (ref: string): string => ref.slice('refs/somatize/'.length).replace('/', '-');
