import type { EventKind, Payload } from '../format/kinds.js';
import { shortId } from '../format/text.js';
import { citationInWords } from '../format/vocabulary.js';
import type { Investigation } from './investigation.js';
import { NONE } from './store/store.js';

export interface HistoryRow {
  event: string;
  kind: EventKind;
  who: string;
  when: string;
  /** What the event did, in words. */
  did: string;
  /** The text that came with it. */
  text: string;
}

type Name = (id: string) => string;

const scoped = (scope: string[] | undefined, name: Name) =>
  scope ? ` about ${scope.map(name).join(', ') || 'everything'}` : '';

const WORDS: { [Kind in EventKind]?: (payload: Payload<Kind>, name: Name) => string } = {
  move: ({ name }) => `made ${name}`,
  reword: ({ scope, course }, name) => `reworded${course ? ` to ${course}` : ''}${scoped(scope, name)}`,
  rename: ({ name }) => `renamed to ${name}`,
  hang: ({ under }, name) => `hung under ${name(under)}`,
  says: ({ says, to, partly, scope }, name) => `${partly ? 'partly ' : ''}${says} ${name(to)}${scoped(scope, name)}`,
  retract: ({ says, to }, name) => `retracted: ${says} ${name(to)}`,
  cite: (citation) => `cited ${citationInWords(citation)}`,
  withdraw: () => 'withdrew',
  restore: () => 'restored',
  note: () => 'noted',
  verdict: ({ verdict }) => `judged ${verdict}`,
  rewrite: ({ to }) => `rewritten as ${shortId(to)}`,
  unpin: () => 'unpinned',
  trial: ({ commit }) => `ran a trial${commit ? ` at ${shortId(commit)}` : ''}`,
  outcome: ({ state }) => `ended: ${state}`,
  review: ({ verdict }) => `reviewed: ${verdict}`,
  take: ({ until }) => `took it until ${new Date(until).toISOString()}`,
  release: () => 'released it',
  order: (order) => `ordered ${order.blind ? 'blind ' : ''}work from ${order.for}`,
  'order-end': ({ order, how }) => `${how} order ${shortId(order)}`,
};

export function historyRow(tree: Investigation, event: number): HistoryRow {
  const { log } = tree;
  const kind = log.kindOf(event)!;
  const name: Name = (id) => (tree.moveWithId(id) === NONE ? shortId(id) : tree.nameOf(tree.moveWithId(id)));
  return {
    event: log.hashOf(event),
    kind,
    who: log.actorOf(event),
    when: log.whenOf(event),
    did: WORDS[kind]?.(log.payloadOf(event) as never, name) ?? kind,
    text: log.textOf(event),
  };
}
