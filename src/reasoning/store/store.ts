import { Texts } from './texts.js';

/** No row. Every column of a new row starts as this. */
export const NONE = -1;

export class Column {
  /** For tight loops. It is replaced when the table grows, and is longer than the table. */
  data: Int32Array = new Int32Array(0);

  constructor(
    private readonly rows: Rows,
    readonly id: number,
  ) {}

  at(row: number): number {
    return this.data[row]!;
  }

  set(row: number, value: number): void {
    if (this.rows.event.data[row]! < this.rows.store.event) this.rows.store.remember(this, row);
    this.data[row] = value;
  }
}

/** Rows that are only ever added, each marked with the event that added it. */
export class Rows {
  length = 0;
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
  text({ seldomRead = false } = {}): Texts {
    const texts = new Texts(seldomRead);
    this.texts.push(texts);
    return texts;
  }

  add(): number {
    const row = this.length++;
    const full = row === this.event.data.length;
    for (let index = 0; index < this.columns.length; index++) {
      const column = this.columns[index]!;
      if (full) {
        const grown = new Int32Array(row * 2 + 64);
        grown.set(column.data);
        column.data = grown;
      }
      column.data[row] = NONE;
    }
    this.event.data[row] = this.store.event;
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

  /** The first row that the event added. */
  addedBy(event: number): number {
    const row = this.countBefore(event);
    return row < this.length && this.event.at(row) === event ? row : NONE;
  }

  /** Every row whose column holds the value. */
  where(column: Column, value: number): number[] {
    const values = column.data.subarray(0, this.length);
    const rows = [];
    for (let row = values.indexOf(value); row >= 0; row = values.indexOf(value, row + 1)) rows.push(row);
    return rows;
  }

  truncate(length: number): void {
    this.length = length;
    for (const texts of this.texts) texts.truncate(length);
  }
}

class Changes extends Rows {
  readonly changed = this.column();
  readonly row = this.column();
  readonly was = this.column();
}

/**
 * Tables of integers and paged strings. Loading them from a cache is one read with no parsing, and they can be wound
 * back to any event: that undoes a refused write, and makes room for merged events that belong earlier in the order.
 */
export class Store {
  /** The event being applied. */
  event = NONE;
  /** Keeps a stranger from choosing names that all land in one bucket. */
  seed = (Math.random() * 2 ** 31) | 0;
  readonly tables: Rows[] = [];
  readonly columns: Column[] = [];
  private readonly changes = new Changes(this);

  remember(column: Column, row: number): void {
    const change = this.changes.add();
    this.changes.changed.data[change] = column.id;
    this.changes.row.data[change] = row;
    this.changes.was.data[change] = column.at(row);
  }

  /** Undoes every event but the first `count`. */
  rewind(count: number): void {
    const { changes } = this;
    for (let change = changes.length - 1; change >= 0 && changes.event.at(change) >= count; change--) {
      this.columns[changes.changed.at(change)]!.data[changes.row.at(change)] = changes.was.at(change);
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

/** Puts a row at the head of its owner's linked list. */
export function enlist(row: number, earlier: Column, newest: Column, owner: number): void {
  earlier.set(row, newest.at(owner));
  newest.set(owner, row);
}
