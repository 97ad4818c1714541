// Which refusals their authors went on to put right.
import { Statement } from '../../../claims/reading/statement.js';
import { append } from '../../../format/lists.js';
import { foldName } from '../../../format/names.js';
import type { Investigation } from '../../../reasoning/investigation.js';
import { nearMisses } from '../../../reasoning/lookup.js';
import { NONE } from '../../../reasoning/store/store.js';
import type { Move } from '../../../reasoning/tables.js';
import type { Logged } from './log.js';
import { WRITES } from './writes.js';

const DAY = 24 * 3_600_000;
const LEAST_OVERLAP = 0.3;

export interface Fix {
  /** `unchecked`: it was then recorded without its checks, which is no fix. */
  state: 'open' | 'fixed' | 'unchecked';
  /** The move that the accepted write made or was about, or else that write's event. */
  fixed_by: string | null;
}

interface Accepted {
  event: number;
  move: Move;
  check: unknown;
  words: Set<string>;
}

const wordsOf = (statement: string): Set<string> => new Statement(statement).stemsIn();

function overlap(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((word) => b.has(word)).length;
  return shared / (a.size + b.size - shared);
}

/** The events of each author, by what `WRITES` calls them. A rewording also counts as making that kind of move. */
function eventsOf(tree: Investigation, authors: Set<string>, since: number): Map<string, number[]> {
  const { log } = tree;
  const events = new Map<string, number[]>();
  for (let event = 0; event < log.length; event++) {
    const kind = log.kindOf(event);
    if (!kind || log.timeOf(event) < since || !authors.has(log.actorOf(event))) continue;
    const worded = kind === 'move' || kind === 'reword' ? [tree.kindOf(log.subject.at(event))] : [];
    for (const each of [kind === 'order-end' ? 'order' : kind, ...worded]) {
      append(events, `${each} ${log.actorOf(event)}`, event);
    }
  }
  return events;
}

function acceptedAt(tree: Investigation, event: number): Accepted {
  const { kind, hash, ref, payload } = tree.log.entry(event);
  const move = tree.moveWithId(kind === 'move' ? hash : ref);
  return { event, move, check: payload.check, words: wordsOf(tree.log.textOf(event)) };
}

/** Makes a test for whether a later write of the same sort does what the refused one meant to. */
function sameAs(tree: Investigation, { op, node, name, statement }: Logged): (later: Accepted) => boolean {
  const words = wordsOf(statement);
  return (later) => {
    if (node !== null) return later.move !== NONE && node === tree.idOf(later.move);
    if (statement !== '' && statement === tree.log.textOf(later.event)) return true;
    if (overlap(words, later.words) >= LEAST_OVERLAP) return true;
    // A policy or a verdict on a commit has neither a move nor, often, words to tell it by.
    if (later.move === NONE) return statement === '';
    const its = tree.bareNameOf(later.move);
    return op === 'create' ? foldName(name) === foldName(its) : name !== '' && nearMisses(name, [its]).length > 0;
  };
}

/** Makes a function that finds a refusal's fix: its author's next write within a day that says the same thing. */
export function fixesIn(tree: Investigation, logged: Logged[]): (refused: Logged) => Fix {
  const { log } = tree;
  const since = logged.reduce((least, { at }) => Math.min(least, Date.parse(at)), Infinity);
  const events = eventsOf(tree, new Set(logged.map(({ author }) => author)), since);
  const read: Accepted[] = [];
  return (refused) => {
    const { at, author, verb, type, detail } = refused;
    const [from, head, isSame] = [Date.parse(at), log.find(detail.head ?? ''), sameAs(tree, refused)];
    const fix = (state: Fix['state'], { move, event }: Accepted): Fix => ({
      state,
      fixed_by: move === NONE ? log.hashOf(event) : tree.nameOf(move),
    });
    let unchecked: Fix | undefined;
    for (const event of events.get(`${WRITES.get(verb)} ${author}`) ?? []) {
      if (event <= head || log.timeOf(event) < from || log.timeOf(event) > from + DAY) continue;
      const later = (read[event] ??= acceptedAt(tree, event));
      if (!isSame(later)) continue;
      if (type !== 'claim' || later.check === 'checked') return fix('fixed', later);
      if (later.check === 'unchecked') unchecked ??= fix('unchecked', later);
    }
    return unchecked ?? { state: 'open', fixed_by: null };
  };
}
