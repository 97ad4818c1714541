import { stageNotes } from '../git/notes.js';
import type { GitObject } from '../git/objects.js';
import type { Draft } from '../journal/draft.js';
import type { Journal } from '../journal/journal.js';
import { mentionedCommits } from '../reasoning/commits.js';
import type { Investigation } from '../reasoning/investigation.js';
import { NONE } from '../reasoning/store/store.js';
import { commitsTouchedBy, eventsBeyond, touchesNotes } from './events.js';
import { noteTexts } from './note-text.js';
import { treeNameOf } from './remotes.js';
import { hasSetUp, type Site } from './site.js';

export const NOTES = 'refs/notes/somatize';
/** A glob, so that it covers the named trees, and so that `git log` does not warn while there is no such ref. */
export const SHOWN_NOTES = `${NOTES}*`;

// Not the journal's own trailer, which would make this commit pass for part of one.
const BUILT_FROM = /^notes of git somatize at ([0-9a-f]{64})$/m;
const TRIES = 10;

function notesRefOf(journal: Journal): string {
  const name = treeNameOf(journal.ref);
  return name === undefined ? NOTES : `${NOTES}-${name}`;
}

/** The head that the notes were built from, if it is in this investigation. */
function builtFrom(notes: GitObject | undefined, { log }: Investigation): string | undefined {
  const head = BUILT_FROM.exec(notes?.bytes.toString() ?? '')?.[1];
  return head === undefined || log.find(head) === NONE ? undefined : head;
}

function stage({ repo, now }: Site, ref: string, last: GitObject | undefined, tree: Investigation) {
  const built = builtFrom(last, tree);
  const touched = built
    ? [...new Set(eventsBeyond(tree, built).flatMap((event) => commitsTouchedBy(tree, event)))]
    : mentionedCommits(tree);
  if (touched.length === 0 && (built || !last)) return undefined;
  const digits = repo.objectFormat === 'sha1' ? 40 : 64;
  const notes = new Map([...noteTexts(tree, touched)].filter(([commit]) => commit.length === digits));
  const message = `notes of git somatize at ${tree.head}\n`;
  return stageNotes(repo, ref, { from: last?.id, keep: built !== undefined, notes, message, at: now() });
}

/** Brings the notes up to the journal, from wherever they were left. They are only a view, so this never fails. */
export async function refreshNotes(site: Site, journal: Journal): Promise<void> {
  const ref = notesRefOf(journal);
  for (let tries = hasSetUp(site.repo) ? TRIES : 0; tries > 0; tries--) {
    try {
      // The notes are read before the journal, so that they are never the newer of the two.
      const last = await site.repo.objects.read(ref);
      const tree = await journal.read();
      return (await site.isSealed(tree)) ? undefined : await (await stage(site, ref, last, tree))?.();
    } catch (error) {
      if (!/cannot lock ref|expected/.test(String(error))) return;
    }
  }
}

/** Starts on a drafted write's notes, while the write itself is stored. Call what it gives once the write has succeeded. */
export function prepareNotes(site: Site, { tree, events }: Draft): (() => Promise<void>) | undefined {
  if (tree.sealed || !touchesNotes(tree, events.length) || !hasSetUp(site.repo)) return undefined;
  const [ref, { head }] = [notesRefOf(site.journal), tree];
  const reading = site.repo.objects.read(ref);
  site.repo.prepareToWrite();
  // The write may be undone meanwhile. And notes from a head that the draft lacks mean that it is about to lose a race.
  const staging = reading
    .then((last) => (tree.head === head && builtFrom(last, tree) ? stage(site, ref, last, tree) : undefined))
    .catch(() => undefined);
  const refresh = () => refreshNotes(site, site.journal);
  return async () => (await staging)?.().catch(refresh) ?? refresh();
}
