import { append } from '../../format/lists.js';
import { type Current } from '../current.js';
import { Fault } from './fault.js';

/** HypGraph 0.3's rule takes time exponential in a knot of cycles, which no real record has. */
const SPARE_STEPS = 1_000_000;

interface Visit {
  node: string;
  next: number;
  replaced: boolean;
  /** Whether a cycle lies upstream, so that the answer depends on the path taken to get here. */
  cyclic: boolean;
}

/** Whether each node is active, superseded or withdrawn, by today's rule and by that of HypGraph 0.3. */
export class Lifecycles {
  private readonly replacedBy = new Map<string, string[]>();
  private readonly superseded = new Set<string>();
  private readonly historically = new Map<string, unknown>();
  private steps: number;

  constructor(private readonly record: Current) {
    const replaces = new Map<string, string[]>();
    for (const { src, rel, dst } of record.edges) {
      if ((rel !== 'supersedes' && rel !== 'corrects') || record.tables.withdrawals.has(src) || src === dst) continue;
      append(replaces, src, dst);
      append(this.replacedBy, dst, src);
    }
    this.steps = SPARE_STEPS + 2 * record.edges.length;
    const counting = new Set([...replaces.keys()].filter((node) => this.own(node) === 'active'));
    for (const node of counting) {
      for (const old of replaces.get(node) ?? []) {
        this.superseded.add(old);
        counting.add(old);
      }
    }
  }

  private own(node: string): unknown {
    return (this.record.tables.nodes.get(node)?.type === 'investigation' && this.record.bodyOf(node).state) || 'active';
  }

  private lifecycle(node: string, replaced: boolean): unknown {
    return this.record.tables.withdrawals.has(node) ? 'withdrawn' : replaced ? 'superseded' : this.own(node);
  }

  current(node: string): unknown {
    return this.lifecycle(node, this.superseded.has(node));
  }

  /** Up to 0.3, only a replacement that was itself active counted. */
  historical(start: string): unknown {
    const visit = (node: string): Visit => ({ node, next: 0, replaced: false, cyclic: false });
    const path = [visit(start)];
    const onPath = new Set([start]);
    while (!this.historically.has(start)) {
      const here = path.at(-1)!;
      const other = this.replacedBy.get(here.node)?.[here.next++];
      if (other === undefined) {
        const lifecycle = this.lifecycle(here.node, here.replaced);
        if (!here.cyclic) this.historically.set(here.node, lifecycle);
        onPath.delete(path.pop()!.node);
        const below = path.at(-1);
        if (!below) return lifecycle;
        below.replaced ||= lifecycle === 'active';
        below.cyclic ||= here.cyclic;
      } else if (--this.steps < 0) {
        throw new Fault(
          `the lifecycle shown for node ${start} cannot be checked: its replacements form too many cycles`,
        );
      } else if (onPath.has(other)) here.cyclic = true;
      else if (this.historically.has(other)) here.replaced ||= this.historically.get(other) === 'active';
      else {
        path.push(visit(other));
        onPath.add(other);
      }
    }
    return this.historically.get(start);
  }
}
