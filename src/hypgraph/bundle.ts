import type { Fields } from '../format/event.js';

// The shape of a `hypgraph/1-bundle` file. docs/bundles.md describes it.

export const FORMAT = 'hypgraph/1-bundle';
export const FIRST_PREV = '0'.repeat(64);

export const DEFAULT_POLICY = {
  reviewers: [] as string[],
  instrument: 'lab',
  operator: 'operator',
  importer: 'importer',
  system: 'system',
  max_creates_per_minute: 60,
  extra_reserved: [] as string[],
};
export type BundlePolicy = typeof DEFAULT_POLICY;

export interface NodeRow {
  id: string;
  type: string;
  code: string;
  inv: string;
  created_at: string;
  created_by: string;
}

export interface VersionRow {
  node: string;
  v: number;
  at: string;
  by: string;
  reason: string;
  /** JSON inside a string. */
  body: string;
}

export interface EdgeRow {
  id: number;
  src: string;
  src_v: number;
  rel: string;
  dst: string;
  dst_v: number;
  /** JSON inside a string. */
  data: string;
  at: string;
  by: string;
  why: string;
}

export interface WithdrawalRow {
  node: string;
  at: string;
  by: string;
  why: string;
}

export interface RetractionRow {
  edge: number;
  at: string;
  by: string;
  why: string;
}

export interface LeaseRow {
  id: number;
  node: string;
  agent: string;
  task: string;
  kind: string;
  at: string;
  expires: string;
  note: string;
}

/** The six tables by their keys. Leases are keyed by position, from 1. */
export interface Tables {
  nodes: Map<string, NodeRow>;
  versions: Map<string, VersionRow>;
  edges: Map<number, EdgeRow>;
  withdrawals: Map<string, WithdrawalRow>;
  retractions: Map<number, RetractionRow>;
  leases: Map<number, LeaseRow>;
}

export const versionKey = (node: string, v: number): string => `${node} v${v}`;

/** An event that was not redacted: its parsed body, with its label and hash. */
export interface BundleEvent {
  seq: number;
  hash: string;
  actor: string;
  at: string;
  kind: string;
  ref: string;
  payload: Fields;
}

/** The first characters of a text as Python counts them, by code point. */
export const cut = (text: string, most: number): string =>
  text.length <= most ? text : [...text.slice(0, most * 2)].slice(0, most).join('');

const TITLE_FIELDS = ['statement', 'title', 'text', 'aim', 'summary', 'choice', 'citation', 'name', 'path', 'verdict'];

/** What a node says, from whichever field its type keeps that in. */
export function titleOf(body: Fields): string {
  const title = body[TITLE_FIELDS.find((field) => body[field]) ?? ''] ?? '';
  return typeof title === 'string' ? title : JSON.stringify(title);
}

/** Whether a review is by someone on the board. The field is optional, but anyone else's verdict is stored as a comment. */
export const isOfficial = ({ official, verdict }: Fields): boolean => (official ?? verdict !== 'comment') === true;
