import type { Fields } from '../../format/event.js';
import type { Step } from '../carried.js';
import type { BundleWriter } from '../writer.js';

/** The writer credits authors by name, and gives the texts of older payloads by hash. */
const REPLACED = ['as', 'for', 'note', 'origin', 'name', 'somatize'];

const isPlain = ([key, value]: [string, unknown]): boolean =>
  /^[a-z]\w*$/.test(key) &&
  !REPLACED.includes(key) &&
  (['string', 'boolean'].includes(typeof value) || Number.isSafeInteger(value));

const textOr = <Other>(value: unknown, other: Other) => (typeof value === 'string' ? value : other);
const versionOr = (value: unknown) =>
  Number.isInteger(value) && (value as number) > 0 ? (value as number) : undefined;

/** Writes imported events again. A record that comes first in the journal comes out with the hashes it had. */
export class Replay {
  /** By the origin of the event that made it. */
  readonly nodes = new Map<string | undefined, string>();
  private readonly edges = new Map<string | undefined, number>();

  constructor(private readonly writer: BundleWriter) {}

  /** Writes nothing for a step that names what the bundle lacks. `name` is that of the move made from it. */
  write(step: Step, origin: string, name: string | undefined): void {
    const { writer, nodes, edges } = this;
    const { kind, payload, origins, content = '{}', text = '' } = step;
    const find = (end: keyof Step['origins'], id: unknown) =>
      nodes.get(origins[end]) ?? (writer.typeOf(id as string) && (id as string));
    const [ref, dst, inv] = [find('ref', step.ref), find('dst', payload.dst), find('inv', payload.inv)];
    const [code, edge] = [textOr(payload.code, undefined), edges.get(origins.edge)];
    const born = (id: unknown) => {
      const free = typeof id === 'string' && !writer.typeOf(id) ? id : `n${origin.slice(0, 12)}`;
      nodes.set(origin, free);
      return free;
    };
    const extra: Fields = Object.fromEntries(Object.entries(payload).filter(isPlain));
    writer.marks = (hashWith) => (hashWith(extra) === origin ? extra : { ...extra, origin, name });

    if (kind === 'create') {
      if (typeof payload.type !== 'string' || !(inv || payload.type === 'investigation')) return;
      writer.create(step, born(step.ref), payload.type, inv || '', content, { code, reason: text });
    } else if (kind === 'retract') {
      if (edge) writer.retract(step, edge, text);
    } else if (kind === 'link') {
      if (!ref || !dst || typeof payload.rel !== 'string') return;
      edges.set(
        origin,
        writer.link(step, ref, payload.rel, dst, { data: content, why: text, dst_v: versionOr(payload.dst_v) }),
      );
    } else if (!ref) return;
    else if (kind === 'revise') writer.revise(step, ref, content, text);
    else if (kind === 'review')
      writer.review(step, born(payload.review), ref, content, { code, on_v: versionOr(payload.on_v) });
    else if (kind === 'withdraw') writer.withdraw(step, ref, text);
    else if (kind === 'lease_take' || kind === 'lease_release') {
      writer.lease(step, kind.slice('lease_'.length), ref, {
        task: textOr(payload.task, ''),
        expires: textOr(payload.expires, ''),
        note: text,
      });
    } else writer.event(step, kind, ref, {});
  }
}
