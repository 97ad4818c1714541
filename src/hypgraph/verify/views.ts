import { isDeepStrictEqual } from 'node:util';
import { type Fields, isFields } from '../../format/event.js';
import { append } from '../../format/lists.js';
import { cut, type EdgeRow, type NodeRow, type Tables, titleOf } from '../bundle.js';
import { Current } from '../current.js';
import { judgeAssertion } from './assertions.js';
import { carriedJson, Fault, fieldsAt, listAt, quoted } from './fault.js';
import { Lifecycles } from './lifecycle.js';

/** An investigation's graph may stop at this many nodes. */
const GRAPH_CAP = 5000;
const TITLE_LENGTH = 300;

/** The nodes whose views pass without the rows confirming them. */
export type Caveats = Record<'historical' | 'unconfirmed', Set<string>>;

function requireFacts(shown: Fields, facts: Fields, what: string): void {
  for (const name in facts) {
    if (shown[name] === facts[name] || isDeepStrictEqual(shown[name], facts[name])) continue;
    const [has, should] = [quoted(shown[name]), quoted(facts[name])];
    throw new Fault(`derived shows ${has} as the ${name} of ${what}, where the rows give ${should}`);
  }
}

/** The keys shown must be the keys expected, each once. With `capped`, some may be left out. */
function requireEachOnce(shown: unknown[], expected: unknown[], noun: string, place: string, capped = false): void {
  const left = new Set(expected);
  for (const key of shown) {
    if (left.delete(key)) continue;
    const how = expected.includes(key) ? 'twice' : 'though it does not belong there';
    throw new Fault(`${place} shows ${noun} ${quoted(key)} ${how}`);
  }
  for (const key of capped ? [] : left) throw new Fault(`${place} leaves out ${noun} ${quoted(key)}`);
}

const itemOf = (list: unknown, index: unknown): unknown =>
  Array.isArray(list) && typeof index === 'number' ? list[index] : undefined;

class Views {
  readonly caveats: Caveats = { historical: new Set(), unconfirmed: new Set() };
  private readonly record: Current;
  private readonly lifecycles: Lifecycles;
  private readonly members = new Map<string, string[]>();
  private readonly edgesFrom = new Map<string, EdgeRow[]>();

  constructor(
    private readonly tables: Tables,
    private readonly redacted: boolean,
  ) {
    this.record = new Current(tables);
    this.lifecycles = new Lifecycles(this.record);
    for (const { id, inv } of tables.nodes.values()) append(this.members, inv, id);
    for (const edge of this.record.edges) append(this.edgesFrom, edge.src, edge);
  }

  checkGraph(inv: string, graph: Fields): void {
    const place = `the derived graph of ${inv}`;
    const [nodes, edges] = [listAt(graph.nodes, `the nodes of ${place}`), listAt(graph.edges, `the edges of ${place}`)];
    const ids = nodes.map(({ id }) => id as string);
    requireEachOnce(ids, [inv, ...(this.members.get(inv) ?? [])], 'node', place, ids.length >= GRAPH_CAP);
    for (const shown of nodes) this.checkNode(shown);

    const among = new Set(ids);
    const live = ids.flatMap((id) => this.edgesFrom.get(id) ?? []).filter(({ dst }) => among.has(dst));
    const idsOf = (list: { id?: unknown }[]) => list.map(({ id }) => id);
    requireEachOnce(idsOf(edges), idsOf(live), 'edge', place);
    for (const shown of edges) {
      const { id, src, src_v, rel, dst, dst_v, data, at, by, why } = this.tables.edges.get(shown.id as number)!;
      requireFacts(shown, { src, src_v, rel, dst, dst_v, data: carriedJson(data), at, by, why }, `edge ${id}`);
    }
  }

  checkNode(shown: Fields): void {
    const node = this.tables.nodes.get(shown.id as string)!;
    const { id, type, code, inv, created_by: by, created_at: at } = node;
    const [body, { v }] = [this.record.bodyOf(id), this.record.versions.get(id)!];
    const [title, kind] = [cut(titleOf(body), TITLE_LENGTH), body.kind || body.verdict || ''];
    requireFacts(shown, { type, code, inv, by, at, v, title, kind }, `node ${id}`);
    const state = fieldsAt(shown.state, `the derived state of node ${id}`);
    this.checkLifecycle(node, state);
    if (type === 'claim') this.checkAssertions(id, body, state);
  }

  private checkLifecycle({ id, type }: NodeRow, state: Fields): void {
    const lifecycle = this.lifecycles.current(id);
    if (state.lifecycle === lifecycle) return;
    const replaceable = lifecycle !== 'withdrawn' && type !== 'investigation' && type !== 'review';
    if (state.lifecycle === 'superseded' && this.redacted && replaceable) this.caveats.unconfirmed.add(id);
    else if (state.lifecycle === this.lifecycles.historical(id)) this.caveats.historical.add(id);
    else requireFacts(state, { lifecycle }, `node ${id}`);
  }

  private checkAssertions(id: string, { asserts, measurements }: Fields, state: Fields): void {
    if (!Array.isArray(asserts) || asserts.length === 0) return;
    const shown = listAt(state.assertions, `the derived assertions of node ${id}`);
    requireFacts({ number: shown.length }, { number: asserts.length }, `assertions of node ${id}`);
    asserts.forEach((assertion: unknown, index) => {
      const measurement = itemOf(measurements, isFields(assertion) && assertion.measurement);
      const { result, key } = isFields(measurement) ? measurement : ({} as Fields);
      const { values } = this.record.bodyOf(result as string);
      const verdict = judgeAssertion(assertion, isFields(values) && typeof key === 'string' && values[key]);
      const hidden = this.redacted && typeof result === 'string' && !this.tables.nodes.has(result);
      if (hidden && shown[index]!.verdict !== verdict) this.caveats.unconfirmed.add(id);
      else requireFacts(shown[index]!, { verdict }, `assertion ${index + 1} of node ${id}`);
    });
  }
}

/** Holds every fact in `derived` that the rows fix against the rows. Each must be there, and equal. */
export function checkViews(value: unknown, tables: Tables, scope: string, redacted: boolean): Caveats {
  const derived = fieldsAt(value, 'derived');
  const views = new Views(tables, redacted);
  const all = [...tables.nodes.values()].filter(({ type }) => type === 'investigation').map(({ id }) => id);
  const investigations = scope ? [scope] : all;
  const byInv = fieldsAt(derived.by_inv, 'derived.by_inv');
  const listed = listAt(derived.investigations, 'derived.investigations');
  const ids = listed.map(({ id }) => id);
  requireEachOnce(Object.keys(byInv), investigations, 'investigation', 'derived.by_inv');
  requireEachOnce(ids, investigations, 'investigation', 'derived.investigations');
  for (const shown of listed) views.checkNode(shown);
  for (const inv of investigations) {
    const { subgraph } = fieldsAt(byInv[inv], `the derived view of ${inv}`);
    views.checkGraph(inv, fieldsAt(subgraph, `the derived graph of ${inv}`));
  }
  return views.caveats;
}
