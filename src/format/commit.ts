/** What the chain needs from one commit of a journal. */
export interface JournalCommit {
  id: string;
  parents: string[];
  subject: string;
  /** The hash that its `Somatize-Head` trailer names. */
  head: string | undefined;
  /** The bytes of `events.jsonl`. */
  events: Uint8Array | undefined;
}

/** The author of what no person wrote: merges, notes and snapshots. */
export const NOBODY = 'git-somatize <somatize@localhost>';

export const EVENTS_FILE = 'events.jsonl';
export const KEPT_FOLDER = 'kept';
/** A journal's commit is a few hundred bytes. A far larger one is refused before it is read. */
export const COMMIT_LIMIT = 64 * 1024;

export const commitMessage = (subject: string, head: string): string => `${subject}\n\nSomatize-Head: ${head}\n`;

/** The id of a raw commit object's git tree. */
export const contentOf = (raw: string): string => raw.slice('tree '.length, raw.indexOf('\n'));

/** Reads a raw commit object. Its parents are the true ones, whatever a shallow clone or a graft makes git show. */
export function parseCommit(id: string, raw: string, events?: Uint8Array): JournalCommit {
  const parents = [];
  for (let at = raw.indexOf('\n') + 1; raw.startsWith('parent ', at);) {
    const end = raw.indexOf('\n', at);
    if (end < 0) break;
    parents.push(raw.slice(at + 'parent '.length, end));
    at = end + 1;
  }
  const message = raw.indexOf('\n\n') + 2;
  const subject = raw.slice(message, raw.indexOf('\n', message));
  return { id, parents, subject, head: /\nSomatize-Head: ([0-9a-f]{64})\n?$/.exec(raw)?.[1], events };
}
