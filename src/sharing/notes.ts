import { writeNotes } from '../git/notes.js';
import type { Journal } from '../journal/journal.js';
import { NONE } from '../reasoning/store/store.js';
import { commitsTouchedBy, eventsBeyond } from './events.js';
import { noteTexts } from './note-text.js';
import { treeNameOf } from './remotes.js';
import { hasSetUp, type Site } from './site.js';

export const NOTES = 'refs/notes/somatize';
/** A glob, so that it covers the named trees, and so that `git log` does not warn while there is no such ref. */
export const SHOWN_NOTES = `${NOTES}*`;

// Not the journal's own trailer, which would make this commit pass for part of one.
const BUILT_FROM = /^notes of git somatize at ([0-9a-f]{64})$/m;
const TRIES = 10;

async function catchUp(site: Site, journal: Journal): Promise<void> {
  const { repo } = site;
  const name = treeNameOf(journal.ref);
  const ref = name === undefined ? NOTES : `${NOTES}-${name}`;
  // The notes are read before the journal, so that they are never the newer of the two.
  const last = await repo.objects.read(ref);
  const tree = await journal.read();
  if ((!last && tree.commits.length === 0) || (await site.isSealed(tree))) return;
  const built = BUILT_FROM.exec(last?.bytes.toString() ?? '')?.[1];
  const keep = built !== undefined && tree.log.find(built) !== NONE;
  const touched = keep
    ? [...new Set(eventsBeyond(tree, built).flatMap((event) => commitsTouchedBy(tree, event)))]
    : Array.from({ length: tree.commits.length }, (_, row) => tree.commits.word.at(row));
  if (keep && touched.length === 0) return;
  const digits = repo.objectFormat === 'sha1' ? 40 : 64;
  const notes = new Map([...noteTexts(tree, touched)].filter(([commit]) => commit.length === digits));
  const message = `notes of git somatize at ${tree.head}\n`;
  await writeNotes(repo, ref, { from: last?.id, keep, notes, message, at: site.now() });
}

/** Brings the notes up to the journal, from wherever they were left. They are only a view, so this never fails. */
export async function refreshNotes(site: Site, journal: Journal): Promise<void> {
  for (let tries = hasSetUp(site.repo) ? TRIES : 0; tries > 0; tries--) {
    try {
      return await catchUp(site, journal);
    } catch (error) {
      if (!/cannot lock ref|expected/.test(String(error))) return;
    }
  }
}
