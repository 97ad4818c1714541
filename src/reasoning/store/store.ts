import { Texts } from './texts.js';

/** No row. Every column of a new row starts as this. */
export const NONE = -1;

/** Room for the events that follow a cache, so that taking them in copies no column. */
const SPARE_ROWS = 2048;

/** Integers, one a row. Those that a cache holds are read when the first of them is needed. */
export class Column {
  private cells: Int32Array = new Int32Array(0);
  /** The rows before this one are not read yet. */
  private unread = NONE;
  private stored: { fill(cells: Int32Array): void; changed: Map<number, number> } | undefined;

  constructor(
    private readonly rows: Rows,
    readonly id: number,
  ) {}

  /** For tight loops. It is replaced when the table grows, and is longer than the table. */
  get data(): Int32Array {
    if (this.stored) this.read();
    return this.cells;
  }

  at(row: number): number {
    return row < this.unread ? (this.stored!.changed.get(row) ?? this.data[row]!) : this.cells[row]!;
  }

  set(row: number, value: number): void {
    if (this.rows.event.at(row) < this.rows.store.event) this.rows.store.remember(this, row);
    this.put(row, value);
  }

  /** Sets a cell, with no way to undo that. */
  put(row: number, value: number): void {
    if (row < this.unread) this.stored!.changed.set(row, value);
    else this.cells[row] = value;
  }

  /** Makes the cell of a new row. */
  append(row: number): void {
    if (row < this.unread) this.read();
    if (row === this.cells.length) {
      const grown = new Int32Array(row * 2 + 64);
      grown.set(this.data);
      this.cells = grown;
    }
    this.cells[row] = NONE;
  }

  /** From now on, its first `length` rows come from `fill`. */
  backBy(length: number, fill: (cells: Int32Array) => void): void {
    if (length === 0) return;
    this.cells = new Int32Array(length + SPARE_ROWS);
    this.unread = length;
    this.stored = { fill, changed: new Map() };
  }

  private read(): void {
    const { fill, changed } = this.stored!;
    fill(this.cells.subarray(0, this.unread));
    for (const [row, value] of changed) this.cells[row] = value;
    this.stored = undefined;
    this.unread = NONE;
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
    for (let index = 0; index < this.columns.length; index++) this.columns[index]!.append(row);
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

/** Puts a row at the head of its owner's linked list. */
export function enlist(row: number, earlier: Column, newest: Column, owner: number): void {
  earlier.set(row, newest.at(owner));
  newest.set(owner, row);
}
