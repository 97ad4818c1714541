import { type Fields, isFields } from '../../format/event.js';
import { messageOf } from '../../format/refusal.js';
import { counted } from '../../format/text.js';
import { type BundleEvent, type BundlePolicy, DEFAULT_POLICY, FORMAT, type Tables } from '../bundle.js';
import { parsePythonJson } from '../../reasoning/facts/fact.js';
import { checkChain } from './chain.js';
import { Fault, malformed, quoted } from './fault.js';
import { statedPolicy } from './policy.js';
import { checkRows } from './rows.js';
import { type Caveats, checkViews } from './views.js';

/** What the caller knows from somewhere other than the bundle. */
export interface Trust {
  /** A published head, or 16 or more of its first digits. */
  head?: string;
  policy?: Partial<BundlePolicy>;
}

interface Failed {
  ok: false;
  problem: string;
  broken_at?: number;
}

/** The bundle is consistent. `ok` is still false if it does not end at the caller's head. */
interface Consistent {
  ok: boolean;
  problem?: string;
  checked: number;
  redacted: number;
  head: string;
  complete: boolean;
  nodes: number;
  edges: number;
  unchecked: Record<string, number>;
  coverage: 'complete' | 'partial';
  views: 'none' | 'historical' | 'unconfirmed' | 'checked';
  policy: { trusted: string[]; importer: string };
  standing: { checked: false; note: string };
  warning?: string;
  anchored?: boolean;
}

export type BundleReport = Failed | Consistent;

export interface VerifiedRecord {
  events: BundleEvent[];
  tables: Tables;
}

const STANDING_NOTE = 'review states, evidence and risk in the views are as exported: the chain does not cover them';

/** The investigation that the bundle is scoped to, or "" for a whole record. */
function checkScope({ scope }: Fields, { nodes }: Tables, redacted: number): string {
  const inv = (isFields(scope) && scope.inv) || '';
  if (inv === '' && redacted > 0)
    throw new Fault(`the bundle has no scope, yet ${counted(redacted, 'redacted event')}`);
  if (inv === '') return inv;
  if (typeof inv !== 'string' || nodes.get(inv)?.type !== 'investigation') {
    throw new Fault(`the scope ${quoted(inv)} is not an investigation in the bundle`);
  }
  for (const node of nodes.values()) {
    if (node.id !== inv && node.inv !== inv) throw new Fault(`node ${node.id} lies outside the scope ${inv}`);
  }
  return inv;
}

function warningsOf(redacted: number, stated: unknown, importer: string, caveats: Caveats | undefined): string[] {
  const about = (nodes: Set<string> | undefined, what: string) => nodes?.size && `${what}: ${[...nodes].join(', ')}`;
  return [
    redacted > 0 && `${counted(redacted, 'event')} redacted: a change hidden there would not show`,
    stated !== importer && `the bundle names ${quoted(stated)} as its importer, and ${quoted(importer)} was trusted`,
    about(caveats?.historical, "shown with a lifecycle that only HypGraph 0.3's rule gives"),
    about(caveats?.unconfirmed, 'shown in a state that only the redacted events could confirm'),
  ].filter((warning) => typeof warning === 'string');
}

function anchor(head: string, published: string): Pick<Consistent, 'ok' | 'problem' | 'anchored'> {
  const prefix = published.trim().toLowerCase();
  if (!/^[0-9a-f]{16,}$/.test(prefix)) return { ok: false, problem: 'a published head needs 16 or more hex digits' };
  if (head.startsWith(prefix)) return { ok: true, anchored: true };
  return { ok: false, anchored: false, problem: `the chain ends at ${head}, not at the published head ${prefix}` };
}

function parsed(text: string): Fields {
  let bundle;
  try {
    bundle = parsePythonJson(text);
  } catch (error) {
    throw malformed(`it is not JSON (${messageOf(error).replace(/\s+/g, ' ')})`);
  }
  if (isFields(bundle) && bundle.format === FORMAT) return bundle;
  const format = isFields(bundle) ? bundle.format : undefined;
  throw new Fault(
    `not a ${FORMAT} file: ${format === undefined ? 'it names no format' : `its format is ${quoted(format)}`}`,
  );
}

function check(bundle: Fields, { head: published, policy: trusted = {} }: Trust) {
  const policy = statedPolicy(bundle, trusted);
  const importer = trusted.importer ?? DEFAULT_POLICY.importer;
  const { events, redacted, head } = checkChain(bundle);
  const { tables, unchecked } = checkRows(bundle, events, importer);
  const scope = checkScope(bundle, tables, redacted);
  const caveats =
    (bundle.derived ?? null) === null ? undefined : checkViews(bundle.derived, tables, scope, redacted > 0);
  const warning = warningsOf(redacted, policy.importer, importer, caveats).join('; ');
  const report: Consistent = {
    ok: true,
    checked: events.length,
    redacted,
    head,
    complete: redacted === 0,
    nodes: tables.nodes.size,
    edges: tables.edges.size,
    unchecked,
    coverage: redacted === 0 && Object.keys(unchecked).length === 0 ? 'complete' : 'partial',
    views: caveats
      ? ((['historical', 'unconfirmed'] as const).find((how) => caveats[how].size > 0) ?? 'checked')
      : 'none',
    policy: { trusted: Object.keys(trusted).sort(), importer },
    standing: { checked: false, note: STANDING_NOTE },
    ...(warning && { warning }),
    ...(published !== undefined && anchor(head, published)),
  };
  return { report, record: report.ok ? { events, tables } : undefined };
}

/** Verifies the text of a bundle. Whatever it holds, the answer is a report; the record comes only with `ok`. */
export function verifyBundle(text: string, trust: Trust = {}): { report: BundleReport; record?: VerifiedRecord } {
  try {
    return check(parsed(text), trust);
  } catch (error) {
    const fault = error instanceof RangeError ? malformed('a value in it is nested too deeply') : error;
    if (!(fault instanceof Fault)) throw fault;
    return {
      report: { ok: false, problem: fault.message, ...(fault.brokenAt !== undefined && { broken_at: fault.brokenAt }) },
    };
  }
}
