import type { Journal } from '../journal/journal.js';
import { fileNameOf } from '../journal/refs.js';
import type { Investigation } from '../reasoning/investigation.js';
import { Memory } from './memory.js';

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

/** `added` are events of the investigation, in order. */
export function addNews(journal: Journal, { log }: Investigation, added: number[]): void {
  const said = added.filter((event) => log.kindOf(event) !== 'merge');
  if (said.length === 0) return;
  const stored = newsOf(journal).get();
  const earlier = stored?.shown ? undefined : stored;
  const by = new Map(earlier?.by);
  for (const actor of said.map((event) => log.actorOf(event))) by.set(actor, (by.get(actor) ?? 0) + 1);
  const moves = said.filter((event) => log.kindOf(event) === 'move');
  newsOf(journal).set({
    by: [...by].slice(-MOST_KEPT),
    moves: (earlier?.moves ?? 0) + moves.length,
    newest: [...(earlier?.newest ?? []), ...moves.slice(-MOST_KEPT).map((event) => log.hashOf(event))].slice(
      -MOST_KEPT,
    ),
  });
}
