/** No row. Every column of a new row starts as this. */
export const NONE = -1;

/** Rows are made ready this many at a time, so that adding one touches no column. */
export const ROWS_AHEAD = 256;

/** Room for the events that follow a cache, so that taking them in copies no column. */
const SPARE_ROWS = 4 * ROWS_AHEAD;

/** What a column needs of its table. */
interface Table {
  length: number;
  /** The rows from `length` up to this hold `NONE` in every column. */
  ready: number;
  /** Not yet there when that column itself is made. */
  event?: Column;
  store: { event: number; remember(column: Column, row: number): void };
}

/** A column that a cache holds, and the cells that were written since. */
interface Unread {
  length: number;
  fill(cells: Int32Array): void;
  written: Map<number, number>;
  // Bound, so that V8 cannot inline them into every loop over a column, which triples the time it spends compiling.
  fetch(row: number): number;
  read(): void;
}

/** Integers, one a row. Those that a cache holds are read when the first of them is needed. */
export class Column {
  private cells: Int32Array = new Int32Array(0);
  private unread: Unread | undefined;
  /** For each value that was looked for, the rows before `end` that hold it. */
  private readonly found = new Map<number, { rows: number[]; end: number }>();
  /** The furthest of those ends. */
  private searched = 0;

  // Held here, since V8 is slow to read them from tables of so many classes.
  private readonly addedBy: Column;
  private readonly store: Table['store'];

  constructor(
    private readonly rows: Table,
    readonly id: number,
  ) {
    this.addedBy = rows.event ?? this;
    this.store = rows.store;
  }

  /** For tight loops. It is replaced when the table grows, and is longer than the table. */
  get data(): Int32Array {
    if (this.unread) this.unread.read();
    return this.cells;
  }

  at(row: number): number {
    return this.unread ? this.unread.fetch(row) : this.cells[row]!;
  }

  set(row: number, value: number): void {
    if (this.addedBy.at(row) < this.store.event) this.store.remember(this, row);
    this.put(row, value);
  }

  /** Sets a cell, with no way to undo that: enough for a row that this event added. */
  put(row: number, value: number): void {
    if (this.unread || row < this.searched) this.putWithCare(row, value);
    else this.cells[row] = value;
  }

  /** Fills the cells of rows that are yet to be added. */
  prepare(from: number, to: number): void {
    if (this.unread) return;
    if (to > this.cells.length) {
      const grown = new Int32Array(2 * to);
      grown.set(this.cells);
      this.cells = grown;
    }
    this.cells.fill(NONE, from, to);
  }

  /** Every row that holds the value. Asked again, it searches only the rows added since. */
  rowsWith(value: number): number[] {
    const values = this.data.subarray(0, this.rows.length);
    const known = this.found.get(value);
    const { rows, end } = known && known.end <= values.length ? known : { rows: [], end: 0 };
    for (let row = values.indexOf(value, end); row >= 0; row = values.indexOf(value, row + 1)) rows.push(row);
    this.found.set(value, { rows, end: values.length });
    this.searched = Math.max(this.searched, values.length);
    return rows.slice();
  }

  /** From now on, its first `length` rows come from `fill`. */
  backBy(length: number, fill: Unread['fill']): void {
    if (length > 0)
      this.unread = { length, fill, written: new Map(), fetch: this.fetch.bind(this), read: this.read.bind(this) };
  }

  // These are apart from `at` and `put`, which V8 inlines everywhere only while they are tiny.

  private fetch(row: number): number {
    const { written, length } = this.unread!;
    return written.get(row) ?? (row < length ? this.data[row]! : NONE);
  }

  private putWithCare(row: number, value: number): void {
    if (row < this.searched) for (const spoiled of [this.cells[row]!, value]) this.found.delete(spoiled);
    if (this.unread && this.unread.written.size < SPARE_ROWS) this.unread.written.set(row, value);
    else this.data[row] = value;
  }

  private read(): void {
    const { length, fill, written } = this.unread!;
    this.cells = new Int32Array(this.rows.ready + SPARE_ROWS).fill(NONE, length);
    fill(this.cells.subarray(0, length));
    for (const [row, value] of written) this.cells[row] = value;
    this.unread = undefined;
  }
}
