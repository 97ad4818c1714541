import type { Entry, Fields } from '../format/event.js';
import { EVENT_KINDS, type EventKind, type Payload } from '../format/kinds.js';
import { upTo } from '../format/lists.js';
import { type Clock, type Moment, raise } from '../format/order.js';
import { Dictionary } from './store/keyed.js';
import { NONE, type Rows, type Store } from './store/store.js';

/** A time does not fit one column. */
const TIME_SPLIT = 2 ** 30;

type Detail = [kind: string, ref: string, payload: Fields, body: Fields | null, hasText: boolean];

/** Every event, in order. An event is known by its position, which changes when a merge brings earlier ones. */
export class Log extends Dictionary {
  /** The position in `EVENT_KINDS`; none for an event that was ignored. */
  readonly kind = this.column();
  readonly prev = this.column();
  readonly otherPrev = this.column();
  /** The row it wrote to, in the table that its kind is about. */
  readonly subject = this.column();
  /** The event before it about the same move, trial or commit. */
  readonly earlier = this.column();
  /** The journal commit, for the events that bring kept bytes with them. */
  readonly carrier = this.text();
  private readonly actor = this.column();
  private readonly atHigh = this.column();
  private readonly atLow = this.column();
  /** The event whose time is this one's place in the order. */
  private readonly timedBy = this.column();
  private readonly counter = this.column();
  private readonly prose = this.text();
  private readonly detail = this.text();
  private readonly actors: Dictionary;
  // Nobody can choose how a hash starts.
  protected override readonly keyLength = 16;

  constructor(store: Store) {
    super(store);
    this.actors = new Dictionary(store);
  }

  append({ hash, actor, at, kind, ref, payload, prev, body, commit }: Entry): number {
    const event = (this.store.event = this.length);
    this.insert(hash);
    const high = Math.floor(at / TIME_SPLIT);
    this.atHigh.put(event, high);
    this.atLow.put(event, (at - high * TIME_SPLIT) | 0);
    this.follow(event, at, prev);
    const isSameActor = event > 0 && this.actorOf(event - 1) === actor;
    this.actor.put(event, isSameActor ? this.actor.at(event - 1) : this.actors.intern(actor));
    const text = body?.text;
    const hasText = typeof text === 'string';
    const isTextAlone = hasText && Object.keys(body!).length === 1;
    const rest = isTextAlone ? null : hasText ? { ...body, text: undefined } : (body ?? null);
    const detail: Detail = [kind, ref, payload, rest, hasText];
    this.prose.set(event, hasText ? text : '');
    this.detail.set(event, JSON.stringify(detail));
    this.carrier.set(event, kind === 'keep' ? (commit ?? '') : '');
    return event;
  }

  /** The move or the trial that the event made, or none. */
  rowMadeBy(table: Rows, event: number): number {
    const row = event === NONE ? NONE : this.subject.at(event);
    return row !== NONE && row < table.length && table.event.at(row) === event ? row : NONE;
  }

  hashOf(event: number): string {
    return this.word.at(event);
  }

  kindOf(event: number): EventKind | undefined {
    return EVENT_KINDS[this.kind.at(event)];
  }

  actorOf(event: number): string {
    return this.actors.word.at(this.actor.at(event));
  }

  /** When its writer says it happened, in milliseconds. */
  timeOf(event: number): number {
    return this.atHigh.at(event) * TIME_SPLIT + this.atLow.at(event);
  }

  whenOf(event: number): string {
    return new Date(this.timeOf(event)).toISOString();
  }

  clockOf(event: number): Clock {
    return { ...this.momentOf(event), hash: this.hashOf(event) };
  }

  /** The `text` of its body, or nothing. */
  textOf(event: number): string {
    return this.prose.at(event);
  }

  /** The events of a kind that were not ignored, in order. */
  ofKind(kind: EventKind): number[] {
    return this.kind.rowsWith(EVENT_KINDS.indexOf(kind));
  }

  /** The rows that the events of a kind wrote to, each once. */
  subjectsOf(kind: EventKind): number[] {
    return [...new Set(this.ofKind(kind).map((event) => this.subject.at(event)))];
  }

  /** The events of the authors that `isWanted` accepts, in order. */
  by(isWanted: (actor: string) => boolean): number[] {
    const { actors } = this;
    const wanted = upTo(actors.length).filter((actor) => isWanted(actors.word.at(actor)));
    return wanted.flatMap((actor) => this.actor.rowsWith(actor)).sort((a, b) => a - b);
  }

  /** The payload of an event known to be of that kind. It is parsed on each call. */
  payloadOf<Kind extends EventKind>(event: number): Payload<Kind> {
    return this.detailOf(event)[2] as Payload<Kind>;
  }

  /** Its body, as a stranger may have written it. It is parsed on each call. */
  bodyOf(event: number, [, , , rest, hasText] = this.detailOf(event)): Fields | undefined {
    return hasText ? { ...rest, text: this.textOf(event) } : (rest ?? undefined);
  }

  entry(event: number): Entry {
    const detail = this.detailOf(event);
    const [kind, ref, payload] = detail;
    const prev = [this.prev.at(event), this.otherPrev.at(event)].filter((each) => each !== NONE);
    return {
      hash: this.hashOf(event),
      actor: this.actorOf(event),
      at: this.timeOf(event),
      kind,
      ref,
      payload,
      prev: prev.map((each) => this.hashOf(each)),
      body: this.bodyOf(event, detail),
      commit: this.carrier.at(event),
    };
  }

  entriesFrom(first: number): Entry[] {
    return upTo(this.length, first).map((event) => this.entry(event));
  }

  private detailOf(event: number): Detail {
    return JSON.parse(this.detail.at(event)) as Detail;
  }

  private follow(event: number, at: number, prev: string[]): void {
    const moment = { time: at, counter: 0 };
    let timedBy = event;
    for (let index = 0; index < prev.length; index++) {
      const followed = this.hashOf(event - 1) === prev[index] ? event - 1 : this.find(prev[index]!);
      (index === 0 ? this.prev : this.otherPrev).put(event, followed);
      if (raise(moment, this.momentOf(followed))) timedBy = this.timedBy.at(followed);
    }
    this.timedBy.put(event, timedBy);
    this.counter.put(event, moment.counter);
  }

  private momentOf(event: number): Moment {
    return { time: this.timeOf(this.timedBy.at(event)), counter: this.counter.at(event) };
  }
}
