import { COURSES } from '../format/vocabulary.js';
import { derived, type Investigation } from './investigation.js';
import { coverOf, descend, hanging, reachedFrom } from './shape.js';
import { speakers } from './standing.js';
import { NONE } from './store/store.js';
import { DECISION, type Move } from './tables.js';

const PURSUE = COURSES.indexOf('pursue');

/** What a decision applies to: its scope or, with none, what it hangs under. */
export const rootsOf = (tree: Investigation, decision: Move): Move[] =>
  tree.moves.scope.at(decision) === NONE ? tree.targetsOf(decision, 'under') : tree.scopeOf(decision);

export const decisionsOf = ({ moves }: Investigation): Move[] => moves.where(moves.kind, DECISION);

/** For each move, the newest decision that covers it. */
export const rulings = derived((tree): Int32Array => {
  const ruling = new Int32Array(tree.moves.length).fill(NONE);
  // Newest first, so a move that is already ruled has everything beneath it ruled too, and each is visited once.
  for (const decision of decisionsOf(tree).filter(speakers(tree)).reverse()) {
    const rule = (move: Move) => {
      if (ruling[move] !== NONE) return false;
      ruling[move] = decision;
      return true;
    };
    descend(tree, rootsOf(tree, decision).filter(rule), rule);
  }
  return ruling;
});

/** 1 for each move whose newest decision abandons or supersedes it. */
export const prunedMoves = derived((tree): Uint8Array => {
  const ruling = rulings(tree);
  const course = tree.moves.course.data;
  const pruned = new Uint8Array(ruling.length);
  for (let move = 0; move < ruling.length; move++) {
    if (ruling[move] !== NONE && course[ruling[move]!] !== PURSUE) pruned[move] = 1;
  }
  return pruned;
});

export const isPruned = (tree: Investigation, move: Move): boolean => prunedMoves(tree)[move] === 1;

/** The root of each folded line, with the decision that folds it. */
export const foldRoots = derived((tree): Map<Move, Move> => {
  const ruling = rulings(tree);
  const folds = new Map<Move, Move>();
  for (const decision of decisionsOf(tree)) {
    if (tree.moves.course.at(decision) === PURSUE) continue;
    for (const root of rootsOf(tree, decision)) if (ruling[root] === decision) folds.set(root, decision);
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
