import { foldRoots, prunedMoves } from '../reasoning/courses.js';
import type { Investigation } from '../reasoning/investigation.js';
import { placement } from '../reasoning/shape.js';
import type { Move } from '../reasoning/tables.js';
import { type OutlineRow, walk } from './walk.js';

export type { OutlineRow };

export interface OutlineOptions {
  /** Only this move and what is beneath it. */
  from?: Move;
  /** Whether a line that was abandoned comes folded. All do unless this says otherwise. */
  folds?: (root: Move) => boolean;
  /** Whether the reader has closed a move. That is no claim about the investigation, so it gets no row of its own. */
  closed?: (move: Move) => boolean;
}

/** Depth first from where the investigation began, siblings in the order they were made. */
export function outline(tree: Investigation, { from, folds, closed }: OutlineOptions = {}): OutlineRow[] {
  const roots = foldRoots(tree);
  return walk(placement(tree), {
    from,
    closed,
    pruned: prunedMoves(tree),
    folded: (move) => roots.has(move) && (folds?.(move) ?? true),
    beside: (move) => tree.courseOf(move) !== undefined && tree.targetsOf(move, 'beside').length > 0,
  });
}
