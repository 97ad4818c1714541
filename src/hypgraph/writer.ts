import { sha256 } from '#sha256';
import canonicalize from 'canonicalize';
import type { Fields } from '../format/event.js';
import { LIMITS, tooLarge } from '../format/limits.js';
import type { Refusal } from '../format/refusal.js';
import {
  cut,
  type EdgeRow,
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

/** Fields to write, or the string that another record carried. */
type Content = Fields | string;

const PREFIXES: Record<string, string> = {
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

export const bundleTooLarge = (): Refusal =>
  tooLarge('the bundle', LIMITS.input, 'Share the journal itself, with: git somatize push');

const isEmpty = (value: unknown): boolean =>
  value === undefined ||
  value === null ||
  value === '' ||
  (typeof value === 'object' && Object.keys(value).length === 0);

const spelled = (content: Content): string =>
  typeof content === 'string'
    ? content
    : canonicalize(Object.fromEntries(Object.entries(content).filter(([, value]) => !isEmpty(value))))!;

/** Builds a record's events and rows together, so that an event vouches for every field. */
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
  /** Gives further keys for each payload. `hashWith` tells what the event's hash would be with some. */
  marks: (hashWith: (marks: Fields) => string) => Fields = () => ({});
  private size = 0;
  private readonly nodes = new Map<string, { row: NodeRow; version?: VersionRow }>();
  private readonly counters = new Map<string, number>();
  private readonly ended = new Set<string | number>();

  typeOf(id: string): string | undefined {
    return this.nodes.get(id)?.row.type;
  }

  versionOf(id: string): VersionRow {
    return this.nodes.get(id)!.version!;
  }

  /** HypGraph's importer spells each event again with Python's JSON, which agrees on flat payloads of plain values. */
  event({ by, at }: Stamp, kind: string, ref: string, payload: Fields): void {
    const bodyWith = (marks: Fields) => {
      const sorted: Fields = {};
      for (const key of [...Object.keys(marks), ...Object.keys(payload)].sort())
        sorted[key] = Object.hasOwn(payload, key) ? payload[key] : marks[key];
      return JSON.stringify({ actor: by, at, kind, payload: sorted, prev: this.head, ref });
    };
    const body = bodyWith(this.marks((marks) => sha256(bodyWith(marks))));
    if ((this.size += body.length) > LIMITS.input) throw bundleTooLarge();
    this.head = sha256(body);
    this.events.push({ seq: this.events.length + 1, hash: this.head, body });
  }

  create(
    stamp: Stamp,
    id: string,
    type: string,
    inv: string,
    body: Content,
    given: { code?: string; reason?: string } = {},
  ): void {
    const code = this.node(stamp, id, type, inv, given.code);
    this.event(stamp, 'create', id, { type, code, inv, ...this.version(stamp, id, body, given.reason ?? '') });
  }

  revise(stamp: Stamp, id: string, body: Content, why: string): void {
    const reason = cut(why, 500);
    this.event(stamp, 'revise', id, { ...this.version(stamp, id, body, reason), reason: cut(reason, 300) });
  }

  /** A `reviews` link must follow. */
  review(stamp: Stamp, id: string, target: string, body: Content, given: { code?: string; on_v?: number } = {}): void {
    const { inv } = this.nodes.get(target)!.row;
    const { on_v = this.versionOf(target).v } = given;
    const code = this.node(stamp, id, 'review', inv, given.code);
    const { body_sha } = this.version(stamp, id, body, '');
    const said = typeof body === 'string' ? {} : { verdict: body.verdict, official: body.official };
    this.event(stamp, 'review', target, { review: id, ...said, on_v, body_sha, code, inv });
  }

  link(
    stamp: Stamp,
    src: string,
    rel: string,
    dst: string,
    more: { data?: Content; why?: string; dst_v?: number } = {},
  ): number {
    const [id, src_v, data] = [this.tables.edges.length + 1, this.versionOf(src).v, spelled(more.data ?? {})];
    const [why, dst_v] = [more.why ?? '', Math.min(more.dst_v ?? Infinity, this.versionOf(dst).v)];
    this.tables.edges.push({ id, src, src_v, rel, dst, dst_v, data, at: stamp.at, by: stamp.by, why });
    this.event(stamp, 'link', src, { edge: id, rel, dst, src_v, dst_v, data_sha: sha256(data), why_sha: sha256(why) });
    return id;
  }

  /** Like `withdraw`, it is for good, and a second time writes nothing. */
  retract(stamp: Stamp, edge: number, reason: string): void {
    if (this.ended.size === this.ended.add(edge).size) return;
    const why = cut(reason, 1000);
    this.tables.retractions.push({ edge, at: stamp.at, by: stamp.by, why });
    this.event(stamp, 'retract', this.tables.edges[edge - 1]!.src, { edge, why_sha: sha256(why) });
  }

  withdraw(stamp: Stamp, node: string, reason: string): void {
    if (this.ended.size === this.ended.add(node).size) return;
    const why = cut(reason, 1000);
    this.tables.withdrawals.push({ node, at: stamp.at, by: stamp.by, why });
    this.event(stamp, 'withdraw', node, { why: cut(why, 300), why_sha: sha256(why) });
  }

  lease(stamp: Stamp, kind: string, node: string, given: { expires?: string; note: string; task?: string }): void {
    const { leases } = this.tables;
    const [{ expires = '', task = '' }, note] = [given, cut(given.note, 300)];
    leases.push({ id: leases.length + 1, node, agent: stamp.by, task, kind, at: stamp.at, expires, note });
    this.event(stamp, `lease_${kind}`, node, { task, expires, note_sha: sha256(note) });
  }

  private node({ by, at }: Stamp, id: string, type: string, inv: string, given: string | undefined): string {
    const count = (this.counters.get(type + inv) ?? 0) + 1;
    this.counters.set(type + inv, count);
    const row = { id, type, code: given ?? `${PREFIXES[type]}${count}`, inv, created_at: at, created_by: by };
    this.nodes.set(id, { row });
    this.tables.nodes.push(row);
    return row.code;
  }

  private version({ by, at }: Stamp, id: string, content: Content, reason: string) {
    const [node, body] = [this.nodes.get(id)!, spelled(content)];
    node.version = { node: id, v: (node.version?.v ?? 0) + 1, at, by, reason, body };
    this.tables.versions.push(node.version);
    return { v: node.version.v, body_sha: sha256(body), reason_sha: sha256(reason) };
  }
}
