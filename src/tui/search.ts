import { outline } from '../drawing/outline.js';
import { derived, type Investigation } from '../reasoning/investigation.js';
import type { Move } from '../reasoning/tables.js';
import { matcher, readAhead, wordsOf } from './finder.js';
import type { Listing } from './listing.js';

const inOutlineOrder = (tree: Investigation, from?: Move): Move[] =>
  outline(tree, { from, folds: () => false })
    .slice()
    .filter(({ role }) => role === 'move')
    .map(({ move }) => move);

const wholeOrder = derived(inOutlineOrder);

/** Does a little of what the first search would wait for, and says whether there is more. */
export function prepareSearch(tree: Investigation): boolean {
  if (readAhead(tree)) return true;
  wholeOrder(tree);
  return false;
}

/** Words sought in the listing, down the outline and inside its folds. A filter or a zoom narrows the search too. */
export class Search {
  readonly words: string[];
  /** Which match was last gone to, and how many there were, in words. */
  progress = '';
  /** The positions that match in an order of moves. Where they are not `exact`, the matches are among them. */
  private found: { order: Move[]; places: number[]; exact: boolean } | undefined;

  constructor(
    readonly query: string,
    earlier?: Search,
  ) {
    this.words = wordsOf(query);
    if (earlier?.found?.exact && earlier.words.every((word, at) => this.words[at]?.includes(word)))
      this.found = { ...earlier.found, exact: false };
  }

  /** Goes to the next match (1), the previous (-1), or the first that is not before the selection (0). */
  step(listing: Listing, direction: -1 | 0 | 1): void {
    const { tree, view } = listing;
    const zoom = listing.find(view.zoom);
    const whole = () => (zoom === undefined ? wholeOrder(tree) : inOutlineOrder(tree, zoom));
    const order = view.filter === 'All' ? whole() : listing.rows.slice().map(({ move }) => move);
    const places = this.placesIn(tree, order);
    this.progress = 'no match';
    if (places.length === 0) return;
    const here = order.indexOf(listing.row!.move);
    const found =
      direction < 0 ? places.findLastIndex((at) => at < here) : places.findIndex((at) => at >= here + direction);
    const wrapped = found >= 0 ? found : direction < 0 ? places.length - 1 : 0;
    listing.reveal(order[places[wrapped]!]!);
    this.progress = `${wrapped + 1} of ${places.length}`;
  }

  private placesIn(tree: Investigation, order: Move[]): number[] {
    const known = this.found?.order === order ? this.found : undefined;
    if (known?.exact) return known.places;
    const rank = matcher(tree, this.words);
    const places: number[] = [];
    if (known) for (const at of known.places) if (rank(order[at]!) >= 0) places.push(at);
    if (!known) for (let at = 0; at < order.length; at++) if (rank(order[at]!) >= 0) places.push(at);
    this.found = { order, places, exact: true };
    return places;
  }
}
