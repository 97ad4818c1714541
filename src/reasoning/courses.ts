import { COURSES } from '../format/vocabulary.js';
import { derived, type Investigation } from './investigation.js';
import { coverOf, greatestAbove, hanging, reachedFrom } from './shape.js';
import { speakers } from './standing.js';
import { NONE } from './store/store.js';
import { DECISION, type Move } from './tables.js';

const PURSUE = COURSES.indexOf('pursue');
const FEW = 8;

/** What a decision applies to: its scope or, with none, what it hangs under. */
export const rootsOf = (tree: Investigation, decision: Move): Move[] =>
  tree.moves.scope.at(decision) === NONE ? tree.targetsOf(decision, 'under') : tree.scopeOf(decision);

export const decisionsOf = ({ moves }: Investigation): Move[] => moves.kind.rowsWith(DECISION);

export const pruningDecisions = (tree: Investigation): Move[] =>
  decisionsOf(tree).filter((decision) => tree.moves.course.at(decision) !== PURSUE);

/** The decisions that are or once were about one of the moves, or hung under it. */
export function decisionsNear({ moves, mentions }: Investigation, near: Move[]): Set<Move> {
  const decisions = new Set<Move>();
  for (const move of near) {
    for (let row = moves.lastMention.at(move); row !== NONE; row = mentions.earlier.at(row)) {
      decisions.add(mentions.decision.at(row));
    }
  }
  return decisions;
}

const rulings = derived((tree): ((move: Move) => Move) => {
  const { moves, mentions } = tree;
  if (mentions.length === 0) return () => NONE;
  const [counts, last] = [speakers(tree), moves.lastMention.data];
  const roots = new Map<Move, Set<Move>>();
  // Kept for a decision about many moves, or asking for each of them would be quadratic.
  const isRoot = (move: Move, decision: Move) => {
    const all = roots.get(decision) ?? rootsOf(tree, decision);
    if (!Array.isArray(all)) return all.has(move);
    if (all.length > FEW) roots.set(decision, new Set(all));
    return all.includes(move);
  };
  // Decisions made later are not seen, so the function can still be asked after one is written.
  const count = moves.length;
  const newestOn = (move: Move) => {
    let newest = NONE;
    for (let row = last[move]!; row !== NONE; row = mentions.earlier.at(row)) {
      const decision = mentions.decision.at(row);
      if (decision > newest && decision < count && counts(decision) && isRoot(move, decision)) newest = decision;
    }
    return newest;
  };
  const newest = moves.kind.data.lastIndexOf(DECISION, count - 1);
  return greatestAbove(tree, newestOn, (decision) => decision === newest);
});

/** The newest decision that covers the move, or none. */
export const rulingOn = (tree: Investigation, move: Move): Move => rulings(tree)(move);

/** Gives a function that tells whether a move's newest decision abandons or supersedes it. */
export const prunedIn = derived((tree) => {
  const [ruling, { course }] = [rulings(tree), tree.moves];
  return (move: Move): boolean => {
    const decision = ruling(move);
    return decision !== NONE && course.at(decision) !== PURSUE;
  };
});

export const isPruned = (tree: Investigation, move: Move): boolean => prunedIn(tree)(move);

/** 1 for each move that is pruned. */
export const prunedMoves = derived((tree): Uint8Array => {
  const [pruned, test] = [new Uint8Array(tree.moves.length), prunedIn(tree)];
  for (let move = 0; move < pruned.length; move++) if (test(move)) pruned[move] = 1;
  return pruned;
});

/** The root of each folded line, with the decision that folds it. */
export const foldRoots = derived((tree): Map<Move, Move> => {
  const ruling = rulings(tree);
  const folds = new Map<Move, Move>();
  for (const decision of pruningDecisions(tree)) {
    for (const root of rootsOf(tree, decision)) if (ruling(root) === decision) folds.set(root, decision);
  }
  return folds;
});

/** The pruned part of a fold's cover, its root included. */
export function hiddenBy(tree: Investigation, root: Move): Move[] {
  const pruned = prunedMoves(tree);
  return coverOf(hanging(tree), [root]).filter((move) => pruned[move]);
}

export function countHiddenBy(tree: Investigation, root: Move): number {
  const [pruned, cover] = [prunedMoves(tree), reachedFrom(hanging(tree), [root])];
  let count = 0;
  for (let index = 0; index < cover.length; index++) count += pruned[cover[index]!]!;
  return count;
}
