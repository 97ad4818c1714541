import { Refusal } from '../format/refusal.js';
import { type EdgeVerb, type MoveKind, withArticle } from '../format/vocabulary.js';
import { closesCycle } from './cycles.js';
import type { Investigation } from './investigation.js';
import { enlist, NONE } from './store/store.js';
import { DECISION, LINK, type LinkVerb, type Move } from './tables.js';

type Pairing = [from: MoveKind, to: MoveKind];

const alike = (...kinds: MoveKind[]): Pairing[] => kinds.map((kind) => [kind, kind]);

export const PAIRINGS: Record<EdgeVerb, Pairing[]> = {
  answers: [['finding', 'question']],
  validates: [['finding', 'hypothesis']],
  refutes: [['finding', 'hypothesis']],
  combines: alike('attempt'),
  supersedes: alike('question', 'hypothesis', 'attempt', 'finding', 'decision'),
  corrects: alike('finding', 'decision'),
  requires: [
    ['finding', 'finding'],
    ['hypothesis', 'finding'],
  ],
  supports: alike('finding'),
  challenges: alike('finding'),
  'based-on': (['finding', 'hypothesis', 'attempt', 'question'] as const).map((kind) => ['decision', kind]),
};

/** Refuses an edge that the two kinds cannot have. */
export function checkPairing(tree: Investigation, speaker: string, kind: MoveKind, verb: EdgeVerb, to: Move): void {
  const target = tree.kindOf(to);
  if (PAIRINGS[verb].some((pairing) => pairing[0] === kind && pairing[1] === target)) return;
  const allowed = PAIRINGS[verb].map(([a, b]) => `${withArticle(a)} to ${withArticle(b)}`);
  throw new Refusal(
    'wrong-pairing',
    `${speaker} is ${withArticle(kind)} and ${tree.nameOf(to)} is ${withArticle(target)}, so "${verb}" cannot join them`,
    `"${verb}" goes from ${allowed.join(', or from ')}.`,
  );
}

/** Adds a link that is known to be new. */
export function addLink({ links, moves, store }: Investigation, from: Move, verb: LinkVerb, to: Move): number {
  const link = links.add();
  links.key.put(link, links.keyOfNumbers(from, LINK[verb], to));
  links.from.put(link, from);
  links.to.put(link, to);
  links.verb.put(link, LINK[verb]);
  links.live.put(link, LINK[verb]);
  links.said.put(link, store.event);
  enlist(link, links.earlierFrom, moves.lastLinkFrom, from);
  enlist(link, links.earlierTo, moves.lastLinkTo, to);
  return link;
}

/** Writes a link, again if need be, as holding, as retracted or as set aside. */
export function writeLink(
  tree: Investigation,
  [from, verb, to]: [Move, LinkVerb, Move],
  state: 'holds' | 'retracted' | 'aside',
): number {
  const { links } = tree;
  const known = links.find(from, LINK[verb], to);
  const link = known === NONE ? addLink(tree, from, verb, to) : known;
  links.live.set(link, state === 'holds' ? LINK[verb] : NONE);
  links.aside.set(link, state === 'aside' ? 1 : NONE);
  links.said.set(link, tree.store.event);
  return link;
}

export interface Placed {
  link: number;
  /** Why it was set aside. */
  clash?: Refusal;
}

export function place(tree: Investigation, child: Move, verb: 'under' | 'beside', parent: Move): Placed {
  if (!closesCycle(tree, child, parent)) return { link: writeLink(tree, [child, verb, parent], 'holds') };
  const [lower, upper] = tree.namesOf([child, parent]);
  const clash = new Refusal(
    'cycle',
    child === parent
      ? `${lower} cannot go ${verb} itself: that is a cycle`
      : `${lower} cannot go ${verb} ${upper}, which is already beneath it: that is a cycle`,
    'Choose another parent, or first take a hang back with: git somatize retract CHILD under PARENT',
  );
  return { link: writeLink(tree, [child, verb, parent], 'aside'), clash };
}

/** Lets a decision be found from these moves. */
export function mention({ mentions, moves }: Investigation, decision: Move, near: Move[]): void {
  if (moves.kind.at(decision) !== DECISION) return;
  for (const move of near) {
    const row = mentions.add();
    mentions.decision.put(row, decision);
    enlist(row, mentions.earlier, moves.lastMention, move);
  }
}

/** Puts a decision beside what it is about if it hangs under nothing, and takes it from there otherwise. */
export function placeDecision(tree: Investigation, move: Move): Refusal | undefined {
  if (tree.moves.kind.at(move) !== DECISION) return undefined;
  for (const root of tree.targetsOf(move, 'beside')) writeLink(tree, [move, 'beside', root], 'retracted');
  if (tree.targetsOf(move, 'under').length > 0) return undefined;
  return tree
    .scopeOf(move)
    .map((root) => place(tree, move, 'beside', root).clash)
    .find(Boolean);
}
