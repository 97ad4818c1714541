import type { Fields } from '../../format/event.js';
import { type BundleEvent, type Tables, versionKey } from '../bundle.js';
import { originOf, type Step } from '../carried.js';

/** Joins each event to the texts of its row. Every event must be seen, in order. */
export class Steps {
  private readonly nodes = new Map<unknown, string>();
  private readonly edges = new Map<unknown, string>();
  private leases = 0;

  constructor(private readonly tables: Tables) {}

  see(event: BundleEvent): void {
    const { kind, ref, payload } = event;
    if (kind === 'create' || kind === 'review')
      this.nodes.set(kind === 'create' ? ref : payload.review, originOf(event));
    if (kind === 'link') this.edges.set(payload.edge, originOf(event));
    if (kind === 'lease_take' || kind === 'lease_release') this.leases++;
  }

  /** The step of the event that is to be seen next. */
  of(event: BundleEvent): Step {
    const { kind, actor, at, ref, payload } = event;
    const { nodes, edges } = this;
    const origins = {
      ref: nodes.get(ref),
      dst: nodes.get(payload.dst),
      inv: nodes.get(payload.inv),
      edge: edges.get(payload.edge),
    };
    const { by = actor, content, text, more } = this.rowOf(event);
    const kept = Object.entries({ ...payload, ...more }).filter(([key]) => !key.endsWith('_sha'));
    const asText = (value: unknown) => (typeof value === 'string' ? value : undefined);
    return {
      kind,
      by: asText(by) ?? actor,
      at,
      ref,
      payload: Object.fromEntries(kept),
      content,
      text: asText(text),
      origins,
    };
  }

  private rowOf({ kind, ref, payload }: BundleEvent): {
    by?: unknown;
    content?: string;
    text?: unknown;
    more?: Fields;
  } {
    const { nodes, versions, edges, withdrawals, retractions, leases } = this.tables;
    const version = (node: string, v: unknown) => {
      const { body, reason } = versions.get(versionKey(node, (v as number | undefined) ?? 1))!;
      return { content: body, text: reason };
    };
    const node = (id: string) => ({ by: nodes.get(id)!.created_by, more: { code: nodes.get(id)!.code } });
    switch (kind) {
      case 'create':
        return { ...version(ref, payload.v), ...node(ref) };
      case 'revise':
        return version(ref, payload.v);
      case 'review':
        return { ...version(payload.review as string, 1), ...node(payload.review as string) };
      case 'link':
        return { content: edges.get(payload.edge as number)!.data, text: edges.get(payload.edge as number)!.why };
      case 'retract':
        return { text: retractions.get(payload.edge as number)!.why };
      case 'withdraw':
        return { by: withdrawals.get(ref)!.by, text: withdrawals.get(ref)!.why };
      case 'lease_take':
      case 'lease_release': {
        const { agent, note } = leases.get(this.leases + 1)!;
        return { by: agent, text: note };
      }
      default:
        return {};
    }
  }
}
