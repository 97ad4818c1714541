import { readdirSync } from 'node:fs';
import { ifPossible } from '../format/possible.js';
import type { Journal } from '../journal/journal.js';
import type { Investigation } from '../reasoning/investigation.js';
import { runsHome } from './runs-home.js';

/** Tells the investigation of the runs that lost their recorder. With no run open, it costs one look at a folder. */
export async function markOrphans(journal: Journal, tree: Investigation): Promise<void> {
  const anyOpen = ifPossible(() => readdirSync(runsHome(journal)))?.length;
  const folders = anyOpen ? (await import('./run-folder.js')).RunFolder.all(journal) : [];
  const orphans = folders
    .filter(({ isAbandoned }) => isAbandoned)
    .map(({ notes, fate }) => [notes.trial!, fate] as const);
  if (JSON.stringify(orphans) === JSON.stringify([...tree.orphans])) return;
  tree.orphans = new Map(orphans);
  tree.derivations.clear();
}
