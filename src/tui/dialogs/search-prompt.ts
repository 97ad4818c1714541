import type { App } from '../app.js';
import { actionFor, IN_SEARCH } from '../keys.js';
import { CARET, wrap } from '../screen/cells.js';
import type { Key } from '../screen/keyboard.js';
import { prepareSearch, Search } from '../search.js';
import type { Dialog } from './dialog.js';
import { Line } from './line.js';

/** Goes to the first match as the words are typed. Cancelling puts the selection and the folds back. */
export class SearchPrompt implements Dialog {
  readonly keys = IN_SEARCH;

  private readonly line = new Line();
  private readonly began;
  private sought = '';

  constructor(private readonly app: App) {
    const { view, anchor, top } = app.listing;
    this.began = { view, anchor, top };
    app.search = undefined;
  }

  press(key: Key): void {
    const action = actionFor(IN_SEARCH, key.name);
    if (!action) return this.line.press(key);
    if (action === 'cancel') this.line.text = '';
    this.settle();
    if (this.app.search) this.app.leftFrom(this.began.anchor);
    this.app.dialog = undefined;
  }

  prepare(): boolean {
    return prepareSearch(this.app.listing.tree);
  }

  settle(): void {
    const { app, began } = this;
    const { listing } = app;
    const query = this.line.text.trim();
    if (query === this.sought) return;
    this.sought = query;
    if (listing.view !== began.view) {
      listing.change(began.view);
      began.view = listing.view;
    }
    const start = listing.find(began.anchor);
    if (start !== undefined && listing.row) listing.reveal(start);
    listing.top = began.top;
    app.search = query === '' ? undefined : new Search(query, app.search);
    app.search?.step(listing, 0);
    app.changed();
  }

  prompt(cells: number): string {
    return wrap(`/${this.line.shown(true)}`, cells).find((row) => row.includes(CARET)) ?? '';
  }
}
