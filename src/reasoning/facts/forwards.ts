import { type Fact, finiteOf, isOfEngine } from './fact.js';

/** One pass of an engine through its graph, with `<kind>.<field>` of the last fact of each summarised kind. */
export interface Forward {
  forward: number;
  /** `open` when the program ended before the pass did. */
  state: 'ok' | 'broke' | 'open';
  nodes: number;
  took_us?: number;
  [summarised: string]: unknown;
}

/** How far a stream of facts has come: enough to go on numbering from the middle of it. */
export interface Position {
  closed: number;
  open: boolean;
}

const closes = (fact: Fact): boolean => (fact.fact === 'finished' || fact.fact === 'broke') && fact.host === undefined;

/** A loss is computed after the pass that made it, so between passes a fact belongs to the one that closed last. */
export const forwardAt = ({ closed, open }: Position): number => (open ? closed : Math.max(0, closed - 1));

/** Moves the position past the fact, and gives the number of the forward that the fact belongs to. */
export function advance(position: Position, fact: Fact): number {
  if (isOfEngine(fact)) {
    position.open = !closes(fact);
    if (!position.open) position.closed++;
  }
  return forwardAt(position);
}

/** Sums up each forward as its facts go by. A program that reports no engine facts has no forwards. */
export class ForwardSummaries {
  readonly position: Position = { closed: 0, open: false };
  readonly totals = { forwards: 0, broke: 0, took_us: 0 };
  private current: Forward = { forward: 0, state: 'open', nodes: 0 };
  /** The last fact of each summarised kind in the current forward. */
  private readonly lifted = new Map<string, Fact>();
  /** For each summarised kind so far, whether no forward had two of it. */
  private readonly isWhole = new Map<string, boolean>();

  constructor(
    private readonly summarising: readonly string[],
    private readonly emit: (forward: Forward) => void,
  ) {}

  add(fact: Fact): void {
    const forward = advance(this.position, fact);
    if (forward !== this.current.forward) {
      this.finish();
      this.current = { forward, state: 'open', nodes: 0 };
    }
    if (isOfEngine(fact)) this.count(fact);
    else if (this.summarising.includes(fact.fact)) this.lift(fact);
  }

  /** Emits the last forward, and gives the kinds whose every fact is in the summaries. */
  end(): string[] {
    if (this.position.closed === 0 && !this.position.open) return [];
    this.finish();
    return [...this.isWhole].flatMap(([kind, whole]) => (whole ? kind : []));
  }

  private count(fact: Fact): void {
    if (fact.fact === 'ran') this.current.nodes++;
    if (!closes(fact)) return;
    this.current.state = fact.fact === 'broke' ? 'broke' : 'ok';
    if (fact.fact === 'finished') this.current.took_us = finiteOf(fact.took_us);
  }

  private lift(fact: Fact): void {
    const kind = fact.fact;
    if (this.isWhole.get(kind) !== false) this.isWhole.set(kind, !this.lifted.has(kind));
    this.lifted.set(kind, fact);
  }

  private finish(): void {
    for (const [kind, fact] of this.lifted) {
      for (const field in fact) {
        if (field !== 'fact' && typeof fact[field] !== 'object') this.current[`${kind}.${field}`] = fact[field];
      }
    }
    this.lifted.clear();
    this.totals.forwards++;
    this.totals.broke += Number(this.current.state === 'broke');
    // JSON has no infinity, and one absurd time must not make the trial unrecordable.
    this.totals.took_us = Math.min(Number.MAX_VALUE, this.totals.took_us + Math.max(0, this.current.took_us ?? 0));
    this.emit(this.current);
  }
}
