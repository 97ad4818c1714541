import { append } from '../../format/lists.js';
import { byText } from '../../format/text.js';
import { type Fact, finiteOf, isOfEngine, textOf } from './fact.js';

const NODE_FACTS = ['ran', 'failed', 'spared', 'recalled', 'kept', 'items'] as const;

const took = (fact: Fact): number => Math.max(0, finiteOf(fact.took_us) ?? 0);

function entry<T>(map: Map<string, T>, key: string, make: () => T): T {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as T;
}

export interface NodeRow extends Record<(typeof NODE_FACTS)[number], number> {
  node: string;
  took_us: number;
  mean_us: number;
  hosts: string[];
  devices: string[];
}

/** What each node did, slowest first. */
export function nodesOf(facts: Iterable<Fact>): NodeRow[] {
  const make = () => ({
    counts: { ran: 0, failed: 0, spared: 0, recalled: 0, kept: 0, items: 0 },
    took_us: 0,
    hosts: new Set<string>(),
    devices: new Set<string>(),
  });
  const nodes = new Map<string, ReturnType<typeof make>>();
  for (const fact of facts) {
    const kind = NODE_FACTS.find((each) => each === fact.fact);
    const [name, host, device] = [textOf(fact.node), textOf(fact.host), textOf(fact.device)];
    if (!kind || name === undefined) continue;
    const node = entry(nodes, name, make);
    node.counts[kind]++;
    if (kind === 'ran') node.took_us += took(fact);
    if (host) node.hosts.add(host);
    if (device) node.devices.add(device);
  }
  return [...nodes]
    .map(([node, { counts, took_us, hosts, devices }]) => ({
      node,
      ...counts,
      took_us,
      mean_us: counts.ran && took_us / counts.ran,
      hosts: [...hosts].sort(),
      devices: [...devices].sort(),
    }))
    .sort((a, b) => b.took_us - a.took_us || byText(a.node, b.node));
}

export interface FleetRow {
  host: string;
  took_us: number;
  /** The part of its round trips in which it was not working. */
  waiting_us: number;
  slices: number;
  trip_us: number;
  ran: number;
  failed: number;
  nodes: string[];
  /** The node that it ran last. */
  last?: string;
  /** Its newest `machine` fact. */
  machine?: Fact;
  /** Seconds from that reading to the newest of any machine, so that a finished run reads the same on any later day. */
  quiet_s?: number;
}

const HERE = 'here';

interface Reading {
  at_us: number | undefined;
  /** How long the forwards before it took. */
  into_us: number;
}

/** By the readings' own clock if they all have one, and otherwise by the run's. */
function silences(readings: Map<string, Reading>): Map<string, number> {
  const stamped = [...readings.values()].every(({ at_us }) => at_us !== undefined);
  const times = [...readings].map(([host, { at_us, into_us }]) => [host, stamped ? at_us! : into_us] as const);
  const newest = times.reduce((latest, [, time]) => Math.max(latest, time), -Infinity);
  return new Map(times.map(([host, time]) => [host, (newest - time) / 1e6]));
}

/** What each machine did, this one first. A machine that only reported a reading is listed too, as idle. */
export function fleetOf(facts: Iterable<Fact>): FleetRow[] {
  type Row = Omit<FleetRow, 'waiting_us' | 'nodes'> & { nodes: Set<string> };
  const hosts = new Map<string, Row>();
  const readings = new Map<string, Reading>();
  let into_us = 0;
  for (const fact of facts) {
    if (fact.fact === 'finished' && fact.host === undefined) into_us += took(fact);
    const reading = fact.fact === 'machine';
    if (!reading && !(isOfEngine(fact) && ['ran', 'failed', 'left'].includes(fact.fact))) continue;
    const host = textOf(fact.host) ?? (reading ? textOf(fact.id) : undefined) ?? HERE;
    const row = entry<Row>(hosts, host, () => {
      return { host, slices: 0, trip_us: 0, ran: 0, failed: 0, took_us: 0, nodes: new Set() };
    });
    if (reading) {
      row.machine = fact;
      readings.set(host, { at_us: finiteOf(fact.at_us), into_us });
    } else if (fact.fact === 'left') {
      row.slices++;
      row.trip_us += took(fact);
    } else {
      row[fact.fact === 'ran' ? 'ran' : 'failed']++;
      row.took_us += took(fact);
      row.last = textOf(fact.node) ?? row.last;
      if (row.last !== undefined) row.nodes.add(row.last);
    }
  }
  for (const [host, seconds] of silences(readings)) hosts.get(host)!.quiet_s = seconds;
  return [...hosts.values()]
    .map((row) => ({ ...row, nodes: [...row.nodes].sort(), waiting_us: Math.max(0, row.trip_us - row.took_us) }))
    .sort((a, b) => Number(b.host === HERE) - Number(a.host === HERE) || byText(a.host, b.host));
}

/** A node's work or, without a node, the round trip to a host. */
export interface Span {
  node?: string;
  host?: string;
  device?: string;
  began_us: number;
  took_us: number;
}

/**
 * One forward on one clock. A remote node knows only how far into its slice it began, and is reported before the
 * round trip that carried it, so it is moved by the start of the next `left` for its host.
 */
export function timelineOf(facts: Iterable<Fact>): Span[] {
  const spans: Span[] = [];
  const away = new Map<string, Span[]>();
  for (const fact of facts) {
    if (!isOfEngine(fact) || (fact.fact !== 'ran' && fact.fact !== 'left')) continue;
    const [node, host, device] = [textOf(fact.node) ?? '?', textOf(fact.host), textOf(fact.device)];
    const span: Span = { host, began_us: Math.max(0, finiteOf(fact.began_us) ?? 0), took_us: took(fact) };
    spans.push(fact.fact === 'ran' ? Object.assign(span, { node, device }) : span);
    if (host === undefined) continue;
    if (fact.fact === 'ran') append(away, host, span);
    else {
      for (const inside of away.get(host) ?? []) inside.began_us += span.began_us;
      away.delete(host);
    }
  }
  return spans.sort((a, b) => a.began_us - b.began_us || Number('node' in a) - Number('node' in b));
}
