import { type BundleEvent, type Tables, versionKey } from '../bundle.js';
import { Fault, fieldsAt, malformed, quoted } from './fault.js';

export type Table = keyof Tables;
export type Key = string | number;

/** For each table, the event that wrote each key. */
export type Writers = Record<Table, Map<Key, BundleEvent>>;

const NOUNS: Record<Table, string> = {
  nodes: 'node',
  versions: 'version',
  edges: 'edge',
  withdrawals: 'the withdrawal of',
  retractions: 'the retraction of edge',
  leases: 'lease',
};

export const TABLES = Object.keys(NOUNS) as Table[];

export const rowName = (table: Table, key: Key): string =>
  `${NOUNS[table]} ${String(key).slice(0, 120)} (table ${table})`;

function text(value: unknown, field: string, { seq }: BundleEvent): string {
  if (typeof value !== 'string') throw malformed(`the ${field} of event ${seq} is not text`);
  return value;
}

function whole(value: unknown, field: string, { seq }: BundleEvent): number {
  if (!Number.isInteger(value)) throw malformed(`the ${field} of event ${seq} is not a whole number`);
  return value as number;
}

/** The rows that an event writes. A kind that is not known writes none. */
function rowsWrittenBy(event: BundleEvent, leasesBefore: number): [Table, Key][] {
  const { kind, ref, payload } = event;
  const born = (node: string, v: number): [Table, Key][] => [
    ['nodes', node],
    ['versions', versionKey(node, v)],
  ];
  switch (kind) {
    case 'create':
      return born(ref, whole(payload.v ?? 1, 'v', event));
    case 'revise':
      return [['versions', versionKey(ref, whole(payload.v, 'v', event))]];
    case 'review':
      return born(text(payload.review, 'review', event), 1);
    case 'link':
      return [['edges', whole(payload.edge, 'edge', event)]];
    case 'retract':
      return [['retractions', whole(payload.edge, 'edge', event)]];
    case 'withdraw':
      return [['withdrawals', ref]];
    case 'lease_take':
    case 'lease_release':
      return [['leases', leasesBefore + 1]];
    default:
      return [];
  }
}

export function writersOf(events: BundleEvent[], importer: string): Writers {
  const writers = Object.fromEntries(TABLES.map((table) => [table, new Map()])) as Writers;
  for (const event of events) {
    for (const field of ['actor', 'at', 'kind', 'ref'] as const) text(event[field], field, event);
    fieldsAt(event.payload, `the payload of event ${event.seq}`);
    for (const [table, key] of rowsWrittenBy(event, writers.leases.size)) {
      const earlier = writers[table].get(key);
      if (earlier) throw new Fault(`events ${earlier.seq} and ${event.seq} both write ${rowName(table, key)}`);
      writers[table].set(key, event);
      if ((table === 'nodes' || table === 'withdrawals') && 'as' in event.payload && event.actor !== importer) {
        const [actor, trusted] = [quoted(event.actor), quoted(importer)];
        throw new Fault(`event ${event.seq} by ${actor} credits another author, which only ${trusted} may do`);
      }
    }
  }
  return writers;
}
