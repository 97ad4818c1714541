import { sha256 } from '#sha256';
import type { Fields } from '../../format/event.js';
import type { Citation } from '../../format/vocabulary.js';
import type { LinkVerb } from '../../reasoning/tables.js';
import { cut, titleOf } from '../bundle.js';
import { fieldsIn } from '../current.js';
import { BundleWriter, type Stamp } from '../writer.js';
import { dataFor, fitted, relationFor } from './vocabulary.js';

/** The record being written, with the node and the link that stand for each thing in the journal. */
export class Graph {
  readonly writer = new BundleWriter();
  /** By the hash of a move or a trial. */
  readonly nodes = new Map<string, string>();
  /** By the hash of a trial, the result that holds its values. */
  readonly results = new Map<string, string>();
  /** By the hash of the event that worded a move. */
  readonly versions = new Map<string, number>();
  readonly reviewers = new Set<string>();
  /** The investigation of the journal's own moves, once there is one. */
  inv = '';
  /** The author and time of the event being translated. */
  stamp: Stamp = { by: '', at: '' };
  private readonly links = new Map<string, number>();

  /** A node whose id depends on nothing but `seed`. The same seed gives the node that is there. */
  create(seed: string, type: string, body: Fields, stamp = this.stamp): string {
    const id = type === 'artifact' ? `a-${seed.slice(0, 16)}` : `n${sha256(`${type} ${seed}`).slice(0, 12)}`;
    if (!this.writer.typeOf(id)) this.writer.create(stamp, id, type, this.inv, body);
    return id;
  }

  bodyOf(node: string): Fields {
    return fieldsIn(this.writer.versionOf(node).body);
  }

  revise(node: string, changes: Fields, reason: string, stamp = this.stamp): void {
    // An imported body may hold what Python can spell and RFC 8785 cannot.
    const body = JSON.parse(JSON.stringify({ ...this.bodyOf(node), ...changes })) as Fields;
    this.writer.revise(stamp, node, body, reason.toWellFormed());
  }

  artifact(digest: string, path?: string): string {
    return this.create(digest, 'artifact', { sha256: digest, path: path && cut(path.toWellFormed(), 500) });
  }

  /** Links two moves, if HypGraph has a relation for that. Saying it again replaces the link. */
  tie(from: string, verb: LinkVerb, to: string, data: Fields = {}): void {
    const [src = '', dst = ''] = [this.nodes.get(from), this.nodes.get(to)];
    const rel = relationFor(verb, this.writer.typeOf(src), this.writer.typeOf(dst));
    if (!rel || src === dst) return;
    this.untie(from, verb, to, 'It was said again.');
    const why = rel === 'supports' || rel === 'challenges' ? fitted(titleOf(this.bodyOf(src)), 300) : '';
    this.links.set(
      `${from} ${verb} ${to}`,
      this.writer.link(this.stamp, src, rel, dst, { data: { ...dataFor(rel), ...data }, why }),
    );
  }

  /** Learns of a link that an imported event wrote. */
  adopt(from: string, verb: string, to: string, edge: number): void {
    this.links.set(`${from} ${verb} ${to}`, edge);
  }

  untie(from: string, verb: LinkVerb, to: string, why: string): void {
    const edge = this.links.get(`${from} ${verb} ${to}`);
    if (edge) this.writer.retract(this.stamp, edge, why);
  }

  /** A commit has no node: it is named in the protocol of an experiment and the code of a run. */
  cite(move: string, { what, id }: Citation): void {
    const { writer, stamp } = this;
    const node = this.nodes.get(move) ?? '';
    const type = writer.typeOf(node);
    const isEvidence = type === 'claim' || type === 'result';
    if (what === 'source' && type && type !== 'run') {
      const place = /^https?:/i.test(id)
        ? { url: id.length <= 500 ? id : '' }
        : { doi: /^(?:doi:)?(10\.\S{1,190})$/i.exec(id)?.[1] };
      const source = this.create(id, 'source', { citation: fitted(id, 1000), ...place });
      if (type === 'claim' || type === 'hypothesis')
        writer.link(stamp, source, 'supports', node, { why: 'It is cited as evidence.' });
      else writer.link(stamp, node, 'cites', source);
    } else if (what === 'artifact' && (isEvidence || type === 'experiment')) {
      writer.link(stamp, node, isEvidence ? 'derived_from' : 'uses', this.artifact(id), {
        data: isEvidence ? {} : { role: 'config' },
      });
    } else if (what === 'trial' && isEvidence) {
      const [run, result] = [this.nodes.get(id), this.results.get(id)];
      if (run) writer.link(stamp, node, 'derived_from', run);
      if (result && type === 'claim')
        writer.link(stamp, result, 'supports', node, { why: 'It was seen in this trial.' });
    }
  }
}
