import { LIMITS, sizeInWords } from '../../format/limits.js';
import { Refusal } from '../../format/refusal.js';
import { type Fact, numberOf, parseFacts, stepOf } from './fact.js';
import { advance, type Forward, forwardAt, type Position } from './forwards.js';
import { fleetOf, type FleetRow, type NodeRow, nodesOf } from './work.js';

/** What the journal says about a trial's facts. The facts themselves are in kept values, named here by digest. */
export interface Series {
  facts: number;
  forwards: number;
  broke: number;
  took_us: number;
  /** JSON lines, each chunk with the position before its first fact. */
  chunks: (Position & { digest: string })[];
  /** JSON lines, one for each forward. */
  summaries: string[];
  /** The kinds whose curves can be read from the summaries alone. */
  summarised: string[];
  /** The first few names that were reported more than once. */
  curves: string[];
}

/** A measurement over a trial. `x` never falls; a `y` that is not finite is a gap. */
export interface Curve {
  x: number[];
  y: number[];
  along: 'step' | 'forward' | 'report';
}

/** Gives the bytes of kept values, in the order asked. */
export type Fetch = (digests: string[]) => Promise<Uint8Array[]>;

const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/** `loss` and `loss.value` are one curve; `eval.f1` is the kind of that name, or else the field `f1` of `eval`. */
function measurement(name: string): (fact: Fact) => number | undefined {
  const dot = name.lastIndexOf('.');
  const [kind, field] = [name.slice(0, Math.max(0, dot)), name.slice(dot + 1)];
  return (fact) => {
    if (fact.fact !== name) return fact.fact === kind ? numberOf(fact[field]) : undefined;
    const [k, n] = [numberOf(fact.k), numberOf(fact.n)];
    return numberOf(fact.value) ?? (k !== undefined && n !== undefined ? k / n : undefined);
  };
}

/** Gathers one curve from facts as they go by. */
class CurveBuilder {
  private readonly read: (fact: Fact) => number | undefined;
  private readonly y: number[] = [];
  private steps: number[] | undefined = [];
  private forwards: number[] | undefined = [];

  constructor(name: string) {
    this.read = measurement(name);
  }

  add(fact: Fact, forward: number): void {
    const value = this.read(fact);
    if (value === undefined) return;
    this.y.push(value);
    const step = this.steps && stepOf(fact);
    if (step === undefined || step <= (this.steps?.at(-1) ?? -Infinity)) this.steps = undefined;
    else this.steps?.push(step);
    if (this.forwards?.at(-1) === forward) this.forwards = undefined;
    else this.forwards?.push(forward);
  }

  /** Along the program's own steps if they rise, else along forwards if it has one point in each, else in order. */
  curve(hasForwards: boolean): Curve {
    const { y, steps, forwards } = this;
    if (steps?.length) return { x: steps, y, along: 'step' };
    return hasForwards && forwards ? { x: forwards, y, along: 'forward' } : { x: [...y.keys()], y, along: 'report' };
  }
}

/** A few lines of a stranger's could name one chunk ten thousand times. */
const MOST_REPEATED = 4 * LIMITS.kept;

function summariesIn(bytes: Uint8Array): Forward[] {
  const forwards = JSON.parse(`[${decode(bytes).trim().replaceAll('\n', ',')}]`) as Forward[];
  if (!forwards.every(({ forward }) => typeof forward === 'number')) throw new TypeError('not a forward');
  return forwards;
}

/** Reads one trial's series, fetching only the kept values that the question needs. */
export class SeriesReader {
  constructor(
    readonly series: Series | undefined,
    private readonly fetch: Fetch,
  ) {}

  async forwards(): Promise<Forward[]> {
    const chunks = await this.bytesOf(this.series?.summaries ?? []);
    try {
      return chunks.flatMap(summariesIn);
    } catch {
      throw new Refusal(
        'bad-series',
        "this trial's summaries are not JSON lines of forwards",
        'Its facts can still be read.',
      );
    }
  }

  /** `scanned` reads the small summaries; `fetched` reads every fact. */
  curveCosts(name: string): 'scanned' | 'fetched' {
    return this.summarisedKind(name) === undefined ? 'fetched' : 'scanned';
  }

  async curve(name: string): Promise<Curve> {
    const builder = new CurveBuilder(name);
    const kind = this.summarisedKind(name);
    if (kind === undefined) for (const [fact, forward] of await this.numbered()) builder.add(fact, forward);
    else {
      for (const summary of await this.forwards()) {
        const fact: Fact = { fact: kind };
        for (const key in summary) if (key.startsWith(`${kind}.`)) fact[key.slice(kind.length + 1)] = summary[key];
        builder.add(fact, summary.forward);
      }
    }
    return builder.curve(Boolean(this.series?.forwards));
  }

  /** One forward's facts as they arrived, or null if there is no such forward. Without a number, all of them. */
  async facts(forward?: number): Promise<Fact[] | null> {
    const facts = [...(await this.between(forward, forward))];
    return forward !== undefined && facts.length === 0 ? null : facts;
  }

  async nodes(last?: number): Promise<NodeRow[]> {
    return nodesOf(await this.ofLast(last));
  }

  async fleet(last?: number): Promise<FleetRow[]> {
    return fleetOf(await this.ofLast(last));
  }

  /** Each fact of the forwards `from` to `to`, with the number of its forward. Parsed a chunk at a time. */
  async numbered(from = 0, to = Infinity): Promise<Iterable<[Fact, number]>> {
    const chunks = (this.series?.chunks ?? []).filter((chunk, index, all) => {
      const next = all[index + 1];
      return forwardAt(chunk) <= to && (!next || forwardAt(next) >= from);
    });
    const fetched = await this.bytesOf(chunks.map(({ digest }) => digest));
    return (function* () {
      const position = { closed: chunks[0]?.closed ?? 0, open: chunks[0]?.open ?? false };
      for (const bytes of fetched) {
        for (const fact of parseFacts(decode(bytes))) {
          const forward = advance(position, fact);
          if (forward >= from && forward <= to) yield [fact, forward];
        }
      }
    })();
  }

  private async bytesOf(digests: string[]): Promise<Uint8Array[]> {
    const distinct = [...new Set(digests)];
    const fetched = await this.fetch(distinct);
    const byDigest = new Map(distinct.map((digest, index) => [digest, fetched[index]!]));
    const chunks = digests.map((digest) => byDigest.get(digest)!);
    const sizeOf = (some: Uint8Array[]) => some.reduce((sum, { length }) => sum + length, 0);
    if (sizeOf(chunks) - sizeOf(fetched) <= MOST_REPEATED) return chunks;
    throw new Refusal(
      'bad-series',
      `this trial's series repeats the same facts for more than ${sizeInWords(MOST_REPEATED)}`,
      'Its values can still be read: git somatize trials',
    );
  }

  private async between(from?: number, to?: number): Promise<Iterable<Fact>> {
    const numbered = await this.numbered(from, to);
    return (function* () {
      for (const [fact] of numbered) yield fact;
    })();
  }

  private ofLast(last = Infinity): Promise<Iterable<Fact>> {
    return this.between(Math.max(0, (this.series?.forwards ?? 0) - last));
  }

  private summarisedKind(name: string): string | undefined {
    return this.series?.summarised.find(
      (kind) => name === kind || name.slice(0, name.lastIndexOf('.') + 1) === `${kind}.`,
    );
  }
}
