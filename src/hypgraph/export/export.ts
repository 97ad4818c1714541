import type { Entry } from '../../format/event.js';
import { append } from '../../format/lists.js';
import type { Investigation } from '../../reasoning/investigation.js';
import { NONE } from '../../reasoning/store/store.js';
import { causeInWords, trialCause, withdrawals } from '../../reasoning/withdrawal.js';
import { DEFAULT_POLICY, FORMAT, isOfficial } from '../bundle.js';
import { type Carried, originOf, stepIn, withHashes } from '../carried.js';
import { fieldsIn } from '../current.js';
import { encoded } from './encode.js';
import { type Scene, TRANSLATIONS } from './events.js';
import { Graph } from './graph.js';
import { Replay } from './replay.js';
import { authorFor, fitted, timeFor } from './vocabulary.js';

/**
 * By event, the moves and trials to withdraw after it, with the cause of each. HypGraph cannot restore, so only what is
 * withdrawn now is ever withdrawn there.
 */
function fallsIn(tree: Investigation): Map<number, [made: number, cause: number][]> {
  const { moves, trials } = tree;
  const falls = new Map<number, [number, number][]>();
  const fall = (made: number, cause: number, whole = made) =>
    cause !== NONE && append(falls, Math.max(made, whole, cause), [made, cause]);
  for (const [move, cause] of [...withdrawals(tree)].sort(([a], [b]) => a - b)) fall(moves.event.at(move), cause);
  for (let trial = 0; trial < trials.length; trial++)
    fall(trials.event.at(trial), trialCause(tree, trial), trials.outcome.at(trial));
  return falls;
}

class Export {
  readonly graph = new Graph();
  private readonly replay = new Replay(this.graph.writer);
  private readonly entries: Entry[];
  private readonly origins = new Map<string, string>();
  private readonly names = new Map<unknown, string>();
  /** For each imported event that was written again, the edge that it wrote, or 0. */
  private readonly replayed = new Map<unknown, number>();

  constructor(
    private readonly tree: Investigation,
    private readonly kept: Map<string, Uint8Array>,
  ) {
    this.entries = tree.log.entriesFrom(0);
    this.entries.forEach((entry, event) => {
      if (originOf(entry) !== entry.hash) this.origins.set(entry.hash, originOf(entry));
      if (tree.log.kindOf(event) === 'move') this.names.set(entry.payload.step, entry.payload.name as string);
    });
  }

  run(): void {
    const { tree, graph, entries } = this;
    const falls = fallsIn(tree);
    const isImported = (event: number) => this.replayed.has(entries[event]!.payload.step);
    entries.forEach((entry, event) => {
      if (tree.log.kindOf(event) === 'merge' || this.writeAgain(entry)) return;
      if (isImported(event)) return this.adopt(entry, event);
      const written = this.begin(entry, event);
      const scene: Scene = {
        ...entry,
        tree,
        graph,
        event,
        text: tree.log.textOf(event).toWellFormed(),
        node: graph.nodes.get(entry.ref),
      };
      TRANSLATIONS[tree.log.kindOf(event) ?? 'foreign']?.(entry.payload as never, scene);
      for (const [made, cause] of falls.get(event) ?? []) {
        const { hash } = entries[made]!;
        const nodes = [graph.nodes.get(hash), graph.results.get(hash)].filter((node) => node !== undefined);
        for (const node of nodes) graph.writer.withdraw(graph.stamp, node, causeInWords(tree, cause).toWellFormed());
      }
      if (graph.writer.events.length === written) graph.revise(graph.inv, {}, this.inWords(scene));
    });
  }

  private writeAgain(entry: Entry): boolean {
    const [step, origin, { writer, reviewers }] = [stepIn(entry), originOf(entry), this.graph];
    const written = writer.events.length;
    // Two clones may each have imported it.
    if (this.replayed.has(origin)) return true;
    if (step) this.replay.write(step, origin, this.names.get(origin));
    if (!step || writer.events.length === written) return false;
    if (step.kind === 'review' && isOfficial(fieldsIn(step.content ?? ''))) reviewers.add(step.by);
    this.replayed.set(origin, step.kind === 'link' ? writer.tables.edges.length : 0);
    return true;
  }

  /** Notes what an imported event's translation stands for, so that the journal's own events can refer to it. */
  private adopt({ hash, ref, payload }: Entry, event: number): void {
    const { graph } = this;
    const kind = this.tree.log.kindOf(event);
    const made = kind === 'move' || kind === 'trial' ? this.replay.nodes.get(payload.step as string) : undefined;
    const worded = made ?? (kind === 'reword' ? graph.nodes.get(ref) : undefined);
    if (made) graph.nodes.set(hash, made);
    if (worded) graph.versions.set(hash, graph.writer.versionOf(worded).v);
    if (kind === 'says')
      graph.adopt(ref, payload.says as string, payload.to as string, this.replayed.get(payload.step)!);
  }

  /** Makes the next event of the bundle carry this one, and marks those after it as derived. */
  private begin(entry: Entry, event: number): number {
    const { graph } = this;
    const { writer } = graph;
    graph.stamp = { by: authorFor(entry.actor), at: timeFor(entry.at) };
    writer.marks = () => ({ somatize: '' });
    if (!graph.inv) {
      graph.inv = `inv-${originOf(entry).slice(0, 8)}`;
      const opening = this.tree.log.textOf(event) || 'The reasoning recorded beside the code.';
      const body = { title: fitted(opening.split('\n', 1)[0]!, 200), objective: fitted(opening, 3000) };
      writer.create(graph.stamp, graph.inv, 'investigation', '', body);
    }
    const [written, somatize] = [writer.events.length, this.carried(entry)];
    writer.marks = () => ({ somatize: writer.events.length === written ? somatize : '' });
    return written;
  }

  private carried(entry: Entry): string {
    const { actor, at, kind, ref, body } = entry;
    // An event that could not be applied here goes on as it came.
    if (kind === 'foreign' && body?.somatize) return JSON.stringify(body.somatize);
    const bytes =
      kind === 'keep' && this.kept.has(ref) ? Buffer.from(this.kept.get(ref)!).toString('base64') : undefined;
    const payload = { ...entry.payload, body_sha: undefined, origin: undefined };
    const { text, ...rest } = body ?? {};
    const carried: Carried = {
      origin: entry.hash,
      actor,
      at,
      kind,
      ref,
      payload,
      body: body && { ...rest, text },
      bytes,
    };
    return withHashes(carried, this.origins);
  }

  private inWords({ tree, event, kind, ref, text }: Scene): string {
    const made = tree.log.find(ref);
    const subject =
      made !== NONE && tree.log.kindOf(made) === 'move' ? tree.log.payloadOf<'move'>(made).name : ref.slice(0, 12);
    return [subject, tree.log.kindOf(event) ? kind : 'an event that is kept and ignored', text]
      .filter(Boolean)
      .join(': ');
  }
}

/** The journal as a bundle. It depends on the events alone, so every clone that has them writes the same. */
export function exportBundle(tree: Investigation, kept: Map<string, Uint8Array>): { bytes: Buffer; head: string } {
  const work = new Export(tree, kept);
  work.run();
  const { writer, reviewers } = work.graph;
  const heading = {
    format: FORMAT,
    generator: 'git-somatize',
    exported_at: timeFor(tree.log.length > 0 ? tree.log.clockOf(tree.log.length - 1).time : 0),
    complete: true,
    redacted_events: 0,
    scope: { inv: '', title: 'whole graph' },
    policy: { ...DEFAULT_POLICY, reviewers: [...reviewers].sort() },
    head: writer.head,
  };
  return { bytes: encoded(heading, { events: writer.events, ...writer.tables }), head: writer.head };
}
