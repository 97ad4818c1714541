import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Keyed } from '../../src/reasoning/store/keyed.js';
import { Store } from '../../src/reasoning/store/store.js';

class Table extends Keyed {
  value = this.column();
  label = this.text();
}

const step = fc.tuple(
  fc.constantFrom('add', 'add', 'set', 'rewind', 'look'),
  fc.nat(999),
  fc.nat(3),
  fc.string({ unit: 'grapheme', maxLength: 3 }),
);

test('look-ups by value and by key agree with a plain list, through additions, changes and rewinding', () => {
  const property = fc.property(fc.array(step, { minLength: 100, maxLength: 300 }), (steps) => {
    const store = new Store();
    const table = new Table(store);
    const history = [[]];
    for (const [action, choice, value, label] of steps) {
      const rows = [...history.at(-1)];
      const where = (field) => [...rows.keys()].filter((row) => rows[row][field] === value);
      store.event = history.length - 1;
      if (action === 'add') {
        for (let count = choice % 20; count >= 0; count--) {
          const row = table.add();
          rows.push({ key: count % 4, value, label });
          table.key.set(row, count % 4);
          table.value.set(row, value);
          table.label.set(row, label);
        }
        history.push(rows);
      } else if (action === 'set' && rows.length > 0) {
        const row = choice % rows.length;
        table.value.set(row, value);
        history.push(rows.with(row, { ...rows[row], value }));
      } else if (action === 'rewind') {
        history.length = Math.max(1, history.length - value);
        store.rewind(history.length - 1);
      } else {
        const keyed = [];
        for (let row = table.newest(value); row >= 0; row = table.before(row)) keyed.unshift(row);
        expect([table.value.rowsWith(value), keyed]).toEqual([where('value'), where('key')]);
        expect(rows.map((_, row) => table.label.at(row))).toEqual(rows.map((row) => row.label));
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
