import { outline } from '../drawing/outline.js';
import { derived } from '../reasoning/investigation.js';
import type { Move } from '../reasoning/tables.js';
import { matcher, wordsOf } from './finder.js';
import type { Listing } from './listing.js';

const inOutlineOrder = (tree: Listing['tree'], from?: Move): Move[] =>
  outline(tree, { from, folds: () => false })
    .filter(({ role }) => role === 'move')
    .map(({ move }) => move);

const wholeOrder = derived(inOutlineOrder);

/** Words sought in the listing, down the outline and inside its folds. A filter or a zoom narrows the search too. */
export class Search {
  readonly words: string[];
  /** Which match was last gone to, and how many there were, in words. */
  progress = '';

  constructor(readonly query: string) {
    this.words = wordsOf(query);
  }

  /** Goes to the next match (1), the previous (-1), or the first that is not before the selection (0). */
  step(listing: Listing, direction: -1 | 0 | 1): void {
    const { tree, view } = listing;
    const zoom = listing.find(view.zoom);
    const whole = () => (zoom === undefined ? wholeOrder(tree) : inOutlineOrder(tree, zoom));
    const order = view.filter === 'All' ? whole() : listing.rows.map(({ move }) => move);
    const rank = matcher(tree, this.words);
    const matches: number[] = [];
    for (let at = 0; at < order.length; at++) if (rank(order[at]!) >= 0) matches.push(at);
    this.progress = 'no match';
    if (matches.length === 0) return;
    const here = order.indexOf(listing.row!.move);
    const found =
      direction < 0 ? matches.findLastIndex((at) => at < here) : matches.findIndex((at) => at >= here + direction);
    const wrapped = found >= 0 ? found : direction < 0 ? matches.length - 1 : 0;
    listing.reveal(order[matches[wrapped]!]!);
    this.progress = `${wrapped + 1} of ${matches.length}`;
  }
}
