import { upTo } from '../../format/lists.js';
import type { Store } from './store.js';

/** What later events did to a store, as plain data. */
export interface Delta {
  /** For each table, its new rows: the values of each column, and of each list of texts. */
  added: [cells: number[][], texts: string[][]][];
  changed: [column: number, row: number, value: number][];
}

/** What happened since the tables had these lengths. */
export function deltaOf({ tables, columns, changes }: Store, lengths: number[]): Delta {
  const newRows = tables.map(({ length }, at) => upTo(length, lengths[at]));
  return {
    added: tables.map((table, at) => [
      table.columns.map((column) => newRows[at]!.map((row) => column.at(row))),
      table.texts.map((texts) => newRows[at]!.map((row) => texts.at(row))),
    ]),
    changed: newRows[tables.indexOf(changes)]!.map((change) => {
      const [column, row] = [changes.changed.at(change), changes.row.at(change)];
      return [column, row, columns[column]!.at(row)];
    }),
  };
}

export function applyDelta({ tables, columns }: Store, { added, changed }: Delta): void {
  added.forEach(([cells, texts], at) => {
    const table = tables[at]!;
    const first = table.length;
    while (table.length < first + cells[0]!.length) table.add();
    cells.forEach((values, column) => values.forEach((value, n) => table.columns[column]!.put(first + n, value)));
    texts.forEach((values, list) => values.forEach((text, n) => table.texts[list]!.set(first + n, text)));
  });
  for (const [column, row, value] of changed) columns[column]!.put(row, value);
}
