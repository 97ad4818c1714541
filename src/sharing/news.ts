import type { Entry } from '../format/event.js';
import type { Journal } from '../journal/journal.js';
import { fileNameOf } from '../journal/refs.js';
import { Memory } from './site.js';

/** What merges have brought. */
export interface News {
  /** How many events each author added. */
  by: [who: string, events: number][];
  moves: number;
  /** The ids of the newest of those moves. */
  newest: string[];
  /** When `status` first showed it. The next merge then starts afresh. */
  shown?: number;
}

const MOST_KEPT = 200;

export const newsOf = ({ repo, ref }: Journal) => new Memory<News>(repo, `news-${fileNameOf(ref)}`);

export function addNews(journal: Journal, added: Entry[]): void {
  const said = added.filter(({ kind }) => kind !== 'merge');
  if (said.length === 0) return;
  const stored = newsOf(journal).get();
  const earlier = stored?.shown ? undefined : stored;
  const by = new Map(earlier?.by);
  for (const { actor } of said) by.set(actor, (by.get(actor) ?? 0) + 1);
  const moves = said.filter(({ kind }) => kind === 'move').sort((a, b) => a.at - b.at);
  newsOf(journal).set({
    by: [...by].slice(-MOST_KEPT),
    moves: (earlier?.moves ?? 0) + moves.length,
    newest: [...(earlier?.newest ?? []), ...moves.slice(-MOST_KEPT).map(({ hash }) => hash)].slice(-MOST_KEPT),
  });
}
