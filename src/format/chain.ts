import { sha256 } from '#sha256';
import { EVENTS_FILE, type JournalCommit } from './commit.js';
import { BODY_START, type Entry, entryOf, type Fields, FORMAT_VERSION, isFields } from './event.js';
import { exceeds, LIMITS, sizeInWords } from './limits.js';
import { Refusal } from './refusal.js';
import { firstLine } from './text.js';

/** Where a chain stops holding. */
export interface Break {
  commit: string;
  /** The line of `events.jsonl`, from 1. */
  line?: number;
  /** The hash that the event is recorded to have. */
  event?: string;
}

export function brokenChain(where: Break, problem: string, subject?: string): Refusal {
  const commit = `commit ${where.commit}${subject ? ` (${firstLine(subject)})` : ''}`;
  return new Refusal(
    'broken-chain',
    `the journal is broken at ${commit}${where.line ? `, line ${where.line}` : ''}: ${problem}`,
    "Find the last good commit in the journal's reflog, or in another clone, and point the ref at it with git update-ref.",
    where,
  );
}

const strict = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Bytes that are not UTF-8 become text that no hash will match, so that their line fails in its turn and is named. */
function decoded(bytes: Uint8Array): string {
  try {
    return strict.decode(bytes);
  } catch {
    return new TextDecoder().decode(bytes).replaceAll('\ufffd', crypto.randomUUID().slice(0, 8));
  }
}

const MOST_NESTING = 1000;

function nestsTooDeep(value: unknown): boolean {
  let level = [value];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > MOST_NESTING) return true;
    level = level.flatMap((each) => (typeof each === 'object' && each !== null ? Object.values(each) : []));
  }
  return false;
}

function parsed(line: string): Fields | undefined {
  try {
    const value: unknown = JSON.parse(line);
    // Whatever serialises a value recurses, so depth is refused here, once. A short line cannot be deep.
    return isFields(value) && !(line.length > 2 * MOST_NESTING && nestsTooDeep(value)) ? value : undefined;
  } catch {
    return undefined;
  }
}

const isHashList = (value: unknown): value is string[] =>
  Array.isArray(value) && value.length <= 2 && value.every((hash) => typeof hash === 'string');

function linesOf({ id, subject, events }: JournalCommit): string[] {
  if (!events?.length) throw brokenChain({ commit: id }, `it has no ${EVENTS_FILE}`, subject);
  const lines = decoded(events).split('\n');
  if (lines.pop() !== '') throw brokenChain({ commit: id, line: lines.length + 1 }, 'the line has no end', subject);
  return lines;
}

/** Checks one commit from its trailer backwards, so the first line to fail is the one that was changed. */
function entriesOf(commit: JournalCommit): Entry[] {
  const { id, subject } = commit;
  let hash = commit.head;
  if (hash === undefined) throw brokenChain({ commit: id }, 'it has no Somatize-Head trailer', subject);
  const lines = linesOf(commit);
  const entries = [];
  const broken = (index: number, problem: string) =>
    brokenChain({ commit: id, line: index + 1, event: hash }, problem, subject);
  for (let index = lines.length - 1; index >= 0; index--) {
    const bodyLine = index > 0 && lines[index]!.startsWith(BODY_START) ? lines[index--] : undefined;
    const line = lines[index]!;
    if (exceeds(line, LIMITS.line) || exceeds(bodyLine ?? '', LIMITS.line)) {
      throw broken(index, `the line is longer than ${sizeInWords(LIMITS.line)}`);
    }
    if (sha256(line) !== hash) throw broken(index, `event ${hash} was changed`);
    const event = parsed(line);
    if (typeof event?.v === 'number' && event.v > FORMAT_VERSION) {
      throw new Refusal(
        'newer-format',
        `event ${hash} is in format ${event.v}, and this program reads format ${FORMAT_VERSION}`,
        'Upgrade git-somatize.',
      );
    }
    const prev = event?.prev;
    if (!event || !isHashList(prev) || (index > 0 && prev.length !== 1)) {
      throw broken(index, `event ${hash} does not say what it follows`);
    }
    if (bodyLine !== undefined && !(isFields(event.payload) && event.payload.body_sha === sha256(bodyLine))) {
      throw broken(index + 1, `the body of event ${hash} was changed`);
    }
    entries.push(entryOf(hash!, prev, event, bodyLine && parsed(bodyLine)?.body, id));
    hash = prev[0]!;
  }
  return entries.reverse();
}

/** Takes a journal's commits in any order, and gives up their events only if the whole chain holds. */
export class Chain {
  private entries: Entry[] = [];
  private readonly added: { id: string; head: string }[] = [];
  /** The heads of the commits added, by id. Only a fork or a merge needs them. */
  private readonly heads = new Map<string, string>();
  private indexed = 0;
  /** The commits that do not simply follow the one added before them. */
  private joints: { id: string; parents: string[]; prev: string[] }[] = [];

  add(commit: JournalCommit): void {
    const { id, parents, subject } = commit;
    if (parents.length > 2) throw brokenChain({ commit: id }, 'it has more than two parents', subject);
    const entries = entriesOf(commit);
    for (const entry of entries) this.entries.push(entry);
    const [last, { prev }] = [this.added.at(-1), entries[0]!];
    const followsLast = parents.length === 1 && prev.length === 1 && parents[0] === last?.id && prev[0] === last!.head;
    if (!followsLast) this.joints.push({ id, parents, prev });
    this.added.push({ id, head: entries.at(-1)!.hash });
  }

  get commits(): number {
    return this.added.length;
  }

  /** How many events are waiting to be given up. */
  get pending(): number {
    return this.entries.length;
  }

  /** The parents that were not added. */
  boundary(): string[] {
    const outside = new Set<string>();
    for (const { parents } of this.joints) for (const id of parents) if (!this.headOf(id)) outside.add(id);
    return [...outside];
  }

  /** The events added since the last call. `known` gives the head of each commit on the boundary. */
  finish(known: ReadonlyMap<string, string> = new Map()): Entry[] {
    for (const { id, parents, prev } of this.joints) {
      const heads = parents.map((parent) => this.headOf(parent) ?? known.get(parent));
      if (!heads.every((head) => prev.includes(head!)) || !prev.every((hash) => heads.includes(hash))) {
        const problem = `it follows ${prev.join(' and ') || 'nothing'}, which is not where its parents end`;
        throw brokenChain({ commit: id, line: 1 }, `${problem}: an earlier event was changed or removed`);
      }
    }
    const { entries } = this;
    [this.entries, this.joints] = [[], []];
    return entries;
  }

  private headOf(commit: string): string | undefined {
    for (const { id, head } of this.added.slice(this.indexed)) this.heads.set(id, head);
    this.indexed = this.added.length;
    return this.heads.get(commit);
  }
}

/** Whether the event names a body that is not there. */
export const lacksBody = ({ payload, body }: Entry): boolean => payload.body_sha !== undefined && body === undefined;
