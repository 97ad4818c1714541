import type { Fields } from '../../format/event.js';
import { type BundleEvent, cut, type Tables, versionKey } from '../bundle.js';
import { Fault, hashesTo, listAt, malformed } from './fault.js';
import { type Key, rowName, type Table, TABLES, type Writers, writersOf } from './writers.js';

/** How much of a text an event written before HypGraph 0.7.13 carries, in place of its hash. */
const EXCERPT = 300;

function keyOf(table: Table, { id, node, v, edge }: Fields): Key | undefined {
  if (table === 'versions')
    return typeof node === 'string' && Number.isInteger(v) ? versionKey(node, v as number) : undefined;
  const key = { nodes: id, edges: id, leases: id, withdrawals: node, retractions: edge }[table];
  const formed = table === 'nodes' || table === 'withdrawals' ? typeof key === 'string' : Number.isInteger(key);
  return formed ? (key as Key) : undefined;
}

function indexed(bundle: Fields, table: Table): Map<Key, Fields> {
  const rows = new Map<Key, Fields>();
  for (const row of listAt(bundle[table], table)) {
    const key = keyOf(table, row);
    if (key === undefined) throw malformed(`row ${rows.size + 1} of ${table} has a missing or mistyped key`);
    if (rows.has(key)) throw new Fault(`${rowName(table, key)} appears twice`);
    rows.set(key, row);
  }
  if (table !== 'leases') return rows;
  // A lease's event carries no id, so the two pair up in order.
  return new Map([...rows].sort(([a], [b]) => Number(a) - Number(b)).map(([, row], index) => [index + 1, row]));
}

/** One row, held against the event that wrote it. */
class Comparison {
  constructor(
    private readonly table: Table,
    private readonly key: Key,
    private readonly row: Fields,
    private readonly event: BundleEvent,
    private readonly context: Context,
  ) {}

  private require(column: string, holds: boolean): void {
    if (holds) return;
    throw new Fault(`the ${column} of ${rowName(this.table, this.key)} is not what event ${this.event.seq} wrote`);
  }

  equal(column: string, value: unknown): void {
    this.require(column, (this.row[column] ?? null) === (value ?? null));
  }

  /** Columns that the payload states under their own names. */
  stated(...columns: string[]): void {
    for (const column of columns) this.equal(column, this.event.payload[column]);
  }

  uncovered(column: string, counter = `${this.table}.${column}`): void {
    const { unchecked } = this.context;
    if ((this.row[column] ?? '') !== '') unchecked[counter] = (unchecked[counter] ?? 0) + 1;
  }

  hashed(column: string): void {
    this.require(column, hashesTo(this.row[column], this.event.payload[`${column}_sha`]));
  }

  /** A text that older events vouch for only by its opening, or not at all. */
  text(column: string, older: 'excerpt' | 'uncovered'): void {
    const [text, { payload }] = [this.row[column], this.event];
    if (`${column}_sha` in payload) this.hashed(column);
    else if (older === 'uncovered') this.uncovered(column);
    else this.require(column, typeof text === 'string' && cut(text, EXCERPT) === (payload[column] ?? ''));
  }

  /** Before `as` existed, the importer credited whom it liked. An event without `modernKey` is that old. */
  credited(column: string, modernKey: string): void {
    const { actor, payload } = this.event;
    if ('as' in payload) this.equal(column, payload.as);
    else if (actor === this.context.importer && !(modernKey in payload)) this.uncovered(column, 'nodes.created_by');
    else this.equal(column, actor);
  }
}

interface Context {
  importer: string;
  writers: Writers;
  unchecked: Record<string, number>;
}

const RULES: Record<Table, (row: Comparison, event: BundleEvent, context: Context) => void> = {
  nodes(row, { kind, at, ref, payload }, { writers }) {
    row.equal('type', kind === 'review' ? kind : payload.type);
    if (kind === 'create' || 'code' in payload) row.stated('code', 'inv');
    else {
      row.equal('inv', writers.nodes.get(ref)?.payload.inv);
      row.uncovered('code');
    }
    row.equal('created_at', at);
    row.credited('created_by', kind === 'review' ? 'code' : 'reason_sha');
  },
  versions(row, { kind, at, actor }) {
    row.equal('at', at);
    row.equal('by', actor);
    if (kind === 'review') row.equal('reason', '');
    else row.text('reason', kind === 'revise' ? 'excerpt' : 'uncovered');
    row.hashed('body');
  },
  edges(row, { at, actor, ref, payload }) {
    row.equal('src', ref);
    row.stated('rel', 'dst', 'dst_v');
    if ('src_v' in payload) row.stated('src_v');
    else row.uncovered('src_v');
    row.equal('at', at);
    row.equal('by', actor);
    row.hashed('data');
    row.text('why', 'uncovered');
  },
  withdrawals(row, { at }) {
    row.equal('at', at);
    row.credited('by', 'why_sha');
    row.text('why', 'excerpt');
  },
  retractions(row, { at, actor }) {
    row.equal('at', at);
    row.equal('by', actor);
    row.text('why', 'uncovered');
  },
  leases(row, { kind, at, actor, ref, payload }) {
    row.equal('node', ref);
    row.equal('agent', payload.for || actor);
    row.stated('task');
    row.equal('kind', kind.slice('lease_'.length));
    row.equal('at', at);
    row.equal('expires', payload.expires ?? '');
    if ('note_sha' in payload || typeof payload.note !== 'string') row.text('note', 'uncovered');
    else row.equal('note', cut(payload.note, EXCERPT));
  },
};

export interface CheckedRows {
  tables: Tables;
  /** How many filled fields no event vouches for, by `table.column`. */
  unchecked: Record<string, number>;
}

/** Checks the tables against the events both ways: every row was written, as it stands, and none is missing. */
export function checkRows(bundle: Fields, events: BundleEvent[], importer: string): CheckedRows {
  const context: Context = { importer, writers: writersOf(events, importer), unchecked: {} };
  const tables = TABLES.map((table) => [table, indexed(bundle, table)] as const);
  for (const [table, rows] of tables) {
    const writers = context.writers[table];
    if (table === 'leases' && rows.size !== writers.size) {
      throw new Fault(`the events wrote ${writers.size} rows of leases, and the bundle has ${rows.size}`);
    }
    for (const [key, row] of rows) {
      const event = writers.get(key);
      if (!event) throw new Fault(`${rowName(table, key)} was written by no event`);
      RULES[table](new Comparison(table, key, row, event, context), event, context);
    }
    for (const [key, { seq }] of rows.size < writers.size ? writers : []) {
      if (!rows.has(key)) throw new Fault(`${rowName(table, key)} is missing, though event ${seq} wrote it`);
    }
  }
  return { tables: Object.fromEntries(tables) as unknown as Tables, unchecked: context.unchecked };
}
