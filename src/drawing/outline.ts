import { foldRoots, prunedMoves } from '../reasoning/courses.js';
import type { Investigation } from '../reasoning/investigation.js';
import { placement } from '../reasoning/shape.js';
import type { Move } from '../reasoning/tables.js';

export interface OutlineRow {
  move: Move;
  depth: number;
  /** `again`: met before, through another parent. `fold`: the count and reason under a pruned line's root. */
  role: 'move' | 'again' | 'fold';
}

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
  const { start, children, parentCount } = placement(tree);
  const folded = foldRoots(tree);
  const pruned = prunedMoves(tree);
  const shown = new Uint8Array(tree.moves.length);
  const searched = new Uint8Array(tree.moves.length);
  const rows: OutlineRow[] = [];

  // Inside a fold the walk goes on without rows, to find the branches that were taken up again.
  const pending: { move: Move; depth: number; inFold: boolean }[] = [];
  if (from !== undefined) pending.push({ move: from, depth: 0, inFold: false });
  else {
    for (let move = parentCount.length - 1; move >= 0; move--) {
      if (parentCount[move] === 0) pending.push({ move, depth: 0, inFold: false });
    }
  }
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { move } = next;
    let { depth, inFold } = next;
    // The fold's own line speaks for a decision placed in it, unless more work hangs from that decision.
    if (inFold && (searched[move] || (isBeside(tree, move) && start[move] === start[move + 1]))) continue;
    if (inFold) searched[move] = 1;
    if (!inFold || !pruned[move]) {
      const again = shown[move] === 1;
      shown[move] = 1;
      rows.push({ move, depth: depth++, role: again ? 'again' : 'move' });
      if (again || closed?.(move)) continue;
      inFold = folded.has(move) && (folds?.(move) ?? true);
      if (inFold) rows.push({ move, depth, role: 'fold' });
    }
    for (let at = start[move + 1]! - 1; at >= start[move]!; at--) pending.push({ move: children[at]!, depth, inFold });
  }
  return rows;
}

const isBeside = (tree: Investigation, move: Move): boolean =>
  tree.courseOf(move) !== undefined && tree.targetsOf(move, 'beside').length > 0;
