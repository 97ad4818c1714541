import { Column, NONE, ROWS_AHEAD } from './column.js';
import { Texts } from './texts.js';

export { Column, NONE };

/** Rows that are only ever added, each marked with the event that added it. */
export class Rows {
  length = 0;
  ready = 0;
  readonly columns: Column[] = [];
  readonly texts: Texts[] = [];
  readonly event: Column;

  constructor(readonly store: Store) {
    this.event = this.column();
    store.tables.push(this);
  }

  column(): Column {
    const column = new Column(this, this.store.columns.length);
    this.columns.push(column);
    this.store.columns.push(column);
    return column;
  }

  /** A column of strings. Every row must be given one, as it is added. */
  text(): Texts {
    const texts = new Texts();
    this.texts.push(texts);
    return texts;
  }

  add(): number {
    const row = this.length++;
    if (row === this.ready) this.prepare();
    this.event.put(row, this.store.event);
    return row;
  }

  /** How many rows were added before the event. */
  countBefore(event: number): number {
    let low = 0;
    for (let high = this.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (this.event.at(middle) < event) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  truncate(length: number): void {
    for (const column of this.columns) for (let row = length; row < this.length; row++) column.put(row, NONE);
    for (const texts of this.texts) texts.truncate(length);
    this.length = length;
  }

  private prepare(): void {
    for (const column of this.columns) column.prepare(this.ready, this.ready + ROWS_AHEAD);
    this.ready += ROWS_AHEAD;
  }
}

class Changes extends Rows {
  readonly changed = this.column();
  readonly row = this.column();
  readonly was = this.column();
}

/**
 * Tables of integers and paged strings. A cache hands them over with no replay, and they can be wound
 * back to any event: that undoes a refused write, and makes room for merged events that belong earlier in the order.
 */
export class Store {
  /** The event being applied. */
  event = NONE;
  /** Keeps a stranger from choosing names that all land in one bucket. */
  seed = (Math.random() * 2 ** 31) | 0;
  readonly tables: Rows[] = [];
  readonly columns: Column[] = [];
  readonly changes = new Changes(this);

  remember(column: Column, row: number): void {
    const change = this.changes.add();
    this.changes.changed.put(change, column.id);
    this.changes.row.put(change, row);
    this.changes.was.put(change, column.at(row));
  }

  /** Undoes every event but the first `count`. */
  rewind(count: number): void {
    const { changes } = this;
    for (let change = changes.length - 1; change >= 0 && changes.event.at(change) >= count; change--) {
      this.columns[changes.changed.at(change)]!.put(changes.row.at(change), changes.was.at(change));
    }
    for (const table of this.tables) table.truncate(table.countBefore(count));
  }
}

/** The rows of a linked list, oldest first. */
export function listed(newest: number, earlier: Column): number[] {
  const rows = [];
  for (let row = newest; row !== NONE; row = earlier.at(row)) rows.push(row);
  return rows.reverse();
}

/** Puts a new row at the head of its owner's linked list. */
export function enlist(row: number, earlier: Column, newest: Column, owner: number): void {
  earlier.put(row, newest.at(owner));
  newest.set(owner, row);
}
