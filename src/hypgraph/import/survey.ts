import type { Fields } from '../../format/event.js';
import { isDigest } from '../../format/kinds.js';
import { append } from '../../format/lists.js';
import { firstLine } from '../../format/text.js';
import { type EdgeRow, type Tables, titleOf } from '../bundle.js';
import { Current, fieldsIn } from '../current.js';
import { Lifecycles } from '../verify/lifecycle.js';

export const textIn = (value: unknown): string => (typeof value === 'string' ? value.trim() : '');
export const itemsIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** The record as it ends. A trial is written whole, and a citation for good, so their translations look ahead. */
export class Survey extends Current {
  private readonly linked = new Map<string, EdgeRow[]>();
  private readonly lifecycles = new Lifecycles(this);
  private readonly cited = new Map<string, string>();

  constructor(tables: Tables) {
    super(tables);
    for (const edge of this.edges) {
      append(this.linked, `${edge.src} ${edge.rel}`, edge);
      if (edge.rel === 'produced') append(this.linked, `${edge.rel} ${edge.dst}`, edge);
    }
  }

  typeOf(node: string): string | undefined {
    return this.tables.nodes.get(node)?.type;
  }

  from(node: string, rel: string): EdgeRow[] {
    return this.linked.get(`${node} ${rel}`) ?? [];
  }

  producersOf(node: string): string[] {
    return this.linked.get(`produced ${node}`)?.map(({ src }) => src) ?? [];
  }

  isActive(node: string): boolean {
    return this.lifecycles.current(node) === 'active';
  }

  /** A result that could not be had. From a run that succeeded, `failed` is what the run found, and stands. */
  hasFailed(node: string, { outcome }: Fields): boolean {
    const succeeded = (run: string) => this.bodyOf(run).state === 'succeeded';
    return outcome === 'failed' && this.typeOf(node) === 'result' && !this.producersOf(node).some(succeeded);
  }

  /** A source as a citation: its URL or DOI, or else its words. Two sources never share one, as each is a line of evidence. */
  citationOf(source: string): string {
    const body = this.bodyOf(source);
    const plain = firstLine(textIn(body.url) || textIn(body.doi) || titleOf(body).trim(), 600);
    if (!this.cited.has(plain)) this.cited.set(plain, source);
    return plain && this.cited.get(plain) === source
      ? plain
      : `${plain} (${this.tables.nodes.get(source)!.code})`.trim();
  }

  /** The artifacts at the far end of a run's links, with the data of each link. */
  artifactsOf(run: string, rel: string): { path: string; digest: string; size: number; data: Fields }[] {
    return this.from(run, rel).flatMap(({ dst, data }) => {
      const { sha256, path, size } = this.bodyOf(dst);
      const digest = textIn(sha256).toLowerCase();
      return isDigest(digest)
        ? { path: textIn(path), digest, size: typeof size === 'number' ? size : 0, data: fieldsIn(data) }
        : [];
    });
  }
}
