import { sha256 } from '#sha256';
import canonicalize from 'canonicalize';
import {
  cut,
  type EdgeRow,
  type Fields,
  FIRST_PREV,
  type LeaseRow,
  type NodeRow,
  type RetractionRow,
  type VersionRow,
  type WithdrawalRow,
} from './bundle.js';

/** Who writes, and when, in the bundle's own forms. */
export interface Stamp {
  by: string;
  at: string;
}

const PREFIXES = {
  investigation: 'INV',
  question: 'Q',
  hypothesis: 'H',
  claim: 'CL',
  experiment: 'X',
  run: 'RUN',
  result: 'RS',
  artifact: 'A',
  source: 'S',
  review: 'RV',
  decision: 'D',
  task: 'T',
};
export type NodeType = keyof typeof PREFIXES;

const isEmpty = (value: unknown): boolean =>
  value === undefined ||
  value === null ||
  value === '' ||
  (typeof value === 'object' && Object.keys(value).length === 0);

const canonical = (fields: Fields): string =>
  canonicalize(Object.fromEntries(Object.entries(fields).filter(([, value]) => !isEmpty(value))))!;

/**
 * Builds a record's events and rows together, so that every field is vouched for. Event bodies hold only ASCII keys,
 * strings, booleans and integers, which Python's JSON spells as RFC 8785 does.
 */
export class BundleWriter {
  head = FIRST_PREV;
  readonly events: { seq: number; hash: string; body: string }[] = [];
  readonly tables = {
    nodes: [] as NodeRow[],
    versions: [] as VersionRow[],
    edges: [] as EdgeRow[],
    withdrawals: [] as WithdrawalRow[],
    retractions: [] as RetractionRow[],
    leases: [] as LeaseRow[],
  };
  private readonly nodes = new Map<string, { row: NodeRow; version?: VersionRow }>();
  private readonly counters = new Map<string, number>();

  typeOf(id: string): string | undefined {
    return this.nodes.get(id)?.row.type;
  }

  event({ by, at }: Stamp, kind: string, ref: string, payload: Fields): void {
    // Keys are written in order, which is all that canonical form asks of such values.
    const body = JSON.stringify({ actor: by, at, kind, payload: sorted(payload), prev: this.head, ref });
    this.head = sha256(body);
    this.events.push({ seq: this.events.length + 1, hash: this.head, body });
  }

  private node({ by, at }: Stamp, id: string, type: NodeType, inv: string): NodeRow {
    const count = (this.counters.get(type + inv) ?? 0) + 1;
    this.counters.set(type + inv, count);
    const row = { id, type, code: PREFIXES[type] + count, inv, created_at: at, created_by: by };
    this.nodes.set(id, { row });
    this.tables.nodes.push(row);
    return row;
  }

  private version({ by, at }: Stamp, id: string, body: string, reason: string) {
    const node = this.nodes.get(id)!;
    node.version = { node: id, v: (node.version?.v ?? 0) + 1, at, by, reason, body };
    this.tables.versions.push(node.version);
    return { v: node.version.v, body_sha: sha256(body), reason_sha: sha256(reason) };
  }

  versionOf(id: string): number {
    return this.nodes.get(id)!.version!.v;
  }

  create(stamp: Stamp, id: string, type: NodeType, inv: string, body: Fields): void {
    const { code } = this.node(stamp, id, type, inv);
    this.event(stamp, 'create', id, { type, code, inv, ...this.version(stamp, id, canonical(body), '') });
  }

  /** A body equal to the current one makes no new version. */
  revise(stamp: Stamp, id: string, fields: Fields, why: string): void {
    const [body, reason] = [canonical(fields), cut(why, 500)];
    if (body === this.nodes.get(id)!.version!.body) return;
    this.event(stamp, 'revise', id, { ...this.version(stamp, id, body, reason), reason: cut(reason, 300) });
  }

  review(stamp: Stamp, id: string, target: string, body: Fields, on_v = this.versionOf(target)): void {
    const { code, inv } = this.node(stamp, id, 'review', this.nodes.get(target)!.row.inv);
    const { body_sha } = this.version(stamp, id, canonical(body), '');
    const { verdict, official } = body;
    this.event(stamp, 'review', target, { review: id, verdict, on_v, official, body_sha, code, inv });
    this.link(stamp, id, 'reviews', target, { dst_v: on_v });
  }

  link(
    stamp: Stamp,
    src: string,
    rel: string,
    dst: string,
    more: { data?: Fields; why?: string; dst_v?: number } = {},
  ): number {
    const { why = '', dst_v = this.versionOf(dst) } = more;
    const [id, src_v, data] = [this.tables.edges.length + 1, this.versionOf(src), canonical(more.data ?? {})];
    this.tables.edges.push({ id, src, src_v, rel, dst, dst_v, data, at: stamp.at, by: stamp.by, why });
    this.event(stamp, 'link', src, { edge: id, rel, dst, src_v, dst_v, data_sha: sha256(data), why_sha: sha256(why) });
    return id;
  }

  retract(stamp: Stamp, edge: number, reason: string): void {
    const why = cut(reason, 1000);
    this.tables.retractions.push({ edge, at: stamp.at, by: stamp.by, why });
    this.event(stamp, 'retract', this.tables.edges[edge - 1]!.src, { edge, why_sha: sha256(why) });
  }

  withdraw(stamp: Stamp, node: string, reason: string): void {
    const why = cut(reason, 1000);
    this.tables.withdrawals.push({ node, at: stamp.at, by: stamp.by, why });
    this.event(stamp, 'withdraw', node, { why: cut(why, 300), why_sha: sha256(why) });
  }

  /** Takes a node until a time, or with "" releases it. */
  lease(stamp: Stamp, node: string, expires: string, text: string): void {
    const { leases } = this.tables;
    const [kind, note] = [expires ? 'take' : 'release', cut(text, 300)];
    leases.push({ id: leases.length + 1, node, agent: stamp.by, task: '', kind, at: stamp.at, expires, note });
    this.event(stamp, `lease_${kind}`, node, { task: '', expires, note_sha: sha256(note) });
  }
}

const sorted = (payload: Fields): Fields =>
  Object.fromEntries(
    Object.keys(payload)
      .sort()
      .map((key) => [key, payload[key]]),
  );
