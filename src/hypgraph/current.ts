import { type Fields, isFields } from '../format/event.js';
import type { EdgeRow, Tables, VersionRow } from './bundle.js';
import { carriedJson } from './verify/fault.js';

/** The fields of a version's body or an edge's data. Nothing makes a verified bundle's strings hold an object. */
export function fieldsIn(carried: string): Fields {
  const value = carriedJson(carried);
  return isFields(value) ? value : {};
}

/** A verified record as it stands after its last event. */
export class Current {
  readonly versions = new Map<string, VersionRow>();
  /** Those that were not retracted. */
  readonly edges: EdgeRow[];
  private readonly bodies = new Map<string, Fields>();

  constructor(readonly tables: Tables) {
    for (const version of tables.versions.values()) {
      if (version.v > (this.versions.get(version.node)?.v ?? -Infinity)) this.versions.set(version.node, version);
    }
    this.edges = [...tables.edges.values()].filter(({ id }) => !tables.retractions.has(id));
  }

  bodyOf(node: string): Fields {
    let body = this.bodies.get(node);
    if (!body) this.bodies.set(node, (body = fieldsIn(this.versions.get(node)?.body ?? '{}')));
    return body;
  }
}
