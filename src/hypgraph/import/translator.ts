import { sha256 } from '#sha256';
import type { Fields } from '../../format/event.js';
import { append } from '../../format/lists.js';
import { nameFrom } from '../../format/names.js';
import type { MoveKind } from '../../format/vocabulary.js';
import { type BundleEvent, type EdgeRow, titleOf, versionKey } from '../bundle.js';
import type { Carried, Step } from '../carried.js';
import { fieldsIn } from '../current.js';
import { type Tie, tiesOf } from './links.js';
import { outcomeFor, trialFor } from './runs.js';
import { type Survey, textIn } from './survey.js';
import { measurementsIn, withText, wordingOf } from './wording.js';

export type Translation = Pick<Carried, 'origin' | 'kind' | 'ref' | 'payload' | 'body'>;

const KINDS = new Map<unknown, MoveKind>([
  ['question', 'question'],
  ['hypothesis', 'hypothesis'],
  ['experiment', 'attempt'],
  ['run', 'attempt'],
  ['claim', 'finding'],
  ['result', 'finding'],
  ['decision', 'decision'],
]);

/** Turns a record's steps into this journal's events. Every step passes through, so that later ones can refer to it. */
export class Translator {
  // By node id, the origin of its counterpart. A run's move is the attempt that holds its trial.
  private readonly moves = new Map<string, string>();
  private readonly trials = new Map<string, string>();
  private readonly wordings = new Map<string, string>();
  private readonly orders = new Map<string, { order: string; move: string }>();
  /** How many live links stand behind each edge here. */
  private readonly backing = new Map<string, number>();
  /** For each run, the last event that bears on its outcome. */
  private readonly endings = new Map<string, number>();
  /** By node id, the `derived_from` links to it so far, and which links are retracted so far. */
  private readonly derivations = new Map<string, EdgeRow[]>();
  private readonly retracted = new Set<number>();
  private readonly first: string | undefined;
  private origin = '';
  private events: Translation[] = [];

  constructor(
    private readonly survey: Survey,
    natives: BundleEvent[],
  ) {
    for (const event of natives) for (const run of this.runsTouchedBy(event)) this.endings.set(run, event.seq);
    this.first = natives.find(({ kind, payload }) => kind === 'create' && payload.type === 'investigation')?.ref;
  }

  /** Learns which node stands for an event that the bundle carries whole. */
  meet({ kind, ref, payload }: BundleEvent, carried: Carried): void {
    if (kind === 'create' && carried.kind === 'trial') this.trials.set(ref, carried.origin);
    if (kind === 'create' && carried.kind === 'trial') this.moves.set(ref, carried.ref);
    if (kind === 'create' && carried.kind === 'move') this.moves.set(ref, carried.origin);
    if (['move', 'reword'].includes(carried.kind))
      this.wordings.set(versionKey(ref, payload.v as number), carried.origin);
  }

  translate(event: BundleEvent, step: Step, origin: string): Translation[] {
    [this.origin, this.events] = [origin, []];
    const { kind, ref, payload, text } = step;
    const isRun = this.trials.has(ref);
    const move = isRun ? undefined : this.moves.get(ref);
    const edge = this.survey.tables.edges.get(payload.edge as number)!;
    if (kind === 'create') this.create(step);
    else if (kind === 'link') this.link(edge);
    else if (kind === 'retract' && edge) this.unlink(edge, text);
    else if (this.orders.has(ref) && (kind === 'withdraw' || kind === 'lease_release')) {
      const { order, move: ordered } = this.orders.get(ref)!;
      this.emit('order-end', ordered, { order, how: payload.returned ? 'returned' : 'cancelled' }, withText(text));
    } else if (kind === 'withdraw' && (isRun || move))
      this.emit('withdraw', move ?? this.trials.get(ref)!, {}, withText(text));
    else if (kind === 'withdraw') this.withdrawBasis(ref, text);
    else if (move) this.about(move, step);
    for (const run of this.runsTouchedBy(event)) {
      const outcome = this.endings.get(run) === event.seq && this.trials.has(run) && outcomeFor(this.survey, run);
      if (outcome) this.emit('outcome', this.trials.get(run)!, outcome.payload, outcome.body);
    }
    return this.events;
  }

  private runsTouchedBy({ kind, ref }: BundleEvent): string[] {
    if (kind === 'review' || kind.startsWith('lease')) return [];
    return this.survey.typeOf(ref) === 'run'
      ? [ref]
      : kind === 'revise' || kind === 'withdraw'
        ? this.survey.producersOf(ref)
        : [];
  }

  private emit(kind: string, ref: string, payload: Fields, body?: Fields): string {
    const single = kind === 'move' || kind === 'trial' || kind === 'reword' || kind === 'order';
    const origin = sha256(`${this.origin} ${kind} ${single ? '' : this.events.length}`);
    this.events.push({ origin, kind, ref, payload: { ...payload, step: this.origin }, body });
    return origin;
  }

  private create(step: Step): void {
    const { survey, moves } = this;
    const { ref, payload } = step;
    const type = survey.typeOf(ref);
    const kind = KINDS.get(type);
    if (!kind) return;
    const executed = survey
      .from(ref, 'executes')
      .find(({ dst }) => survey.typeOf(dst) === 'experiment' && moves.has(dst));
    if (executed && type === 'run') moves.set(ref, moves.get(executed.dst)!);
    else {
      const name = textIn(payload.name) || this.nameOf(ref);
      const course = kind === 'decision' ? 'pursue' : undefined;
      moves.set(ref, this.word(step, 'move', '', { kind, name: name || kind, course }));
    }
    if (type === 'claim') this.bind(step);
    if (type !== 'run') return;
    const trial = trialFor(survey, ref, this.trials);
    this.trials.set(ref, this.emit('trial', moves.get(ref)!, trial.payload, trial.body));
  }

  /** Only a move can fall. So a source or an artifact that something was derived from becomes a finding as it does. */
  private withdrawBasis(node: string, why: string | undefined): void {
    const { survey, moves } = this;
    const resting = this.derivations.get(node)?.filter(({ id, src }) => moves.has(src) && !this.retracted.has(id));
    if (!resting?.length || !survey.typeOf(node)) return;
    const payload = { kind: 'finding', name: this.nameOf(node) || 'source' };
    moves.set(node, this.emit('move', '', payload, wordingOf(survey, node, survey.bodyOf(node))));
    for (const { src } of resting) this.tie([src, 'requires', node]);
    this.emit('withdraw', moves.get(node)!, {}, withText(why));
  }

  /** Codes repeat across investigations. */
  private nameOf(node: string): string {
    const { nodes } = this.survey.tables;
    const { code, inv } = nodes.get(node)!;
    const prefix = inv === this.first ? '' : (nodes.get(inv)?.code ?? '');
    return [prefix, code].flatMap((part) => nameFrom(textIn(part), '') || []).join('-');
  }

  private word({ ref, payload: { v }, content = '' }: Step, kind: string, move: string, more: Fields): string {
    const body = fieldsIn(content);
    const payload = { ...more, failed: this.survey.hasFailed(ref, body) || undefined };
    const origin = this.emit(kind, move, payload, wordingOf(this.survey, ref, body));
    this.wordings.set(versionKey(ref, (v as number | undefined) ?? 1), origin);
    return origin;
  }

  private bind({ ref, content = '' }: Step): void {
    for (const result of new Set(measurementsIn(fieldsIn(content)).map(({ result }) => textIn(result))))
      this.tie([result, 'supports', ref]);
  }

  private about(move: string, step: Step): void {
    const { kind, ref, payload, text } = step;
    if (kind === 'lease_take') this.emit('take', move, { until: payload.expires }, withText(text));
    if (kind === 'lease_release') this.emit('release', move, {}, withText(text));
    if (kind === 'revise') this.word(step, 'reword', move, {});
    if (kind === 'revise') this.bind(step);
    if (kind !== 'review') return;
    const { verdict, official, method, notes } = fieldsIn(step.content ?? '');
    const on = this.wordings.get(versionKey(ref, payload.on_v as number)) ?? move;
    const said = withText(`${textIn(notes)}\n\n${textIn(method)}`);
    const counts = official !== false && !this.survey.tables.withdrawals.has(payload.review as string);
    this.emit('review', move, { verdict: counts ? verdict : 'comment', on }, said);
  }

  private link(edge: EdgeRow): void {
    const { survey } = this;
    const lasting = !survey.tables.retractions.has(edge.id);
    for (const tie of tiesOf(survey, edge)) this.tie(tie, lasting, edge.why);
    if (edge.rel === 'derived_from') append(this.derivations, edge.dst, edge);
    const [task, move] = [survey.bodyOf(edge.src), this.moves.get(edge.dst)];
    if (edge.rel !== 'works_on' || !move || !textIn(task.assignee) || this.orders.has(edge.src)) return;
    const order = this.emit(
      'order',
      move,
      { for: textIn(task.assignee) },
      withText(textIn(task.objective) || titleOf(task)),
    );
    this.orders.set(edge.src, { order, move });
  }

  private unlink(edge: EdgeRow, why: string | undefined): void {
    this.retracted.add(edge.id);
    for (const tie of tiesOf(this.survey, edge)) this.untie(tie, why);
  }

  private ends([from, verb, to]: Tie) {
    const [ref, target] = [this.moves.get(from), this.moves.get(to)];
    return ref && target && ref !== target && verb !== 'trial' && verb !== 'source'
      ? { ref, target, key: `${ref} ${verb} ${target}` }
      : undefined;
  }

  private tie(tie: Tie, lasting = true, why?: unknown): void {
    const [from, verb, to] = tie;
    const ends = this.ends(tie);
    if (ends) {
      const backing = (this.backing.get(ends.key) ?? 0) + 1;
      this.backing.set(ends.key, backing);
      if (verb === 'under') this.emit('hang', ends.ref, { under: ends.target });
      else this.emit('says', ends.ref, { says: verb, to: ends.target }, withText(why));
    } else if (lasting && this.moves.has(from)) {
      const standing = verb === 'source' && this.survey.typeOf(to) === 'source' && this.survey.isActive(to);
      const id = standing ? this.survey.citationOf(to) : verb === 'trial' && this.trials.get(to);
      if (id) this.emit('cite', this.moves.get(from)!, { what: verb, id });
    }
  }

  private untie(tie: Tie, why: string | undefined): void {
    const ends = this.ends(tie);
    const backing = ends && this.backing.get(ends.key);
    if (!ends) return;
    this.backing.set(ends.key, (backing || 1) - 1);
    if ((backing ?? 1) === 1) this.emit('retract', ends.ref, { says: tie[1], to: ends.target }, withText(why));
  }
}
