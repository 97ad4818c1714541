import { join } from 'node:path';
import type { Journal } from '../journal/journal.js';
import { fileNameOf } from '../journal/refs.js';

/** Holds a folder for each of the tree's runs whose end is not in the journal yet. */
export const runsHome = ({ repo, ref }: Journal): string =>
  join(repo.commonDir, 'somatize', 'running', fileNameOf(ref));
