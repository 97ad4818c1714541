import { reusable } from '../reasoning/scratch.js';
import { type Family, rootsIn } from '../reasoning/shape.js';
import type { Move } from '../reasoning/tables.js';
import { AGAIN, FIRST, FOLD, OutlineRows } from './outline-rows.js';

export interface Walk {
  from?: Move;
  pruned: ArrayLike<number>;
  /** Whether the move is the root of a line that comes folded. */
  folded(move: Move): boolean;
  closed?(move: Move): boolean;
  /** Whether it is a decision that hangs nowhere, and is only placed beside what it is about. */
  beside(move: Move): boolean;
}

const [SHOWN, SEARCHED] = [1, 2];

const stack = reusable();

/** Depth first from where the investigation began, siblings in the order they were made. */
export function walk(family: Family, { from, pruned, folded, closed, beside }: Walk) {
  const { start, children, parentCount } = family;
  const met = new Uint8Array(parentCount.length);
  const rows = new OutlineRows(parentCount.length + children.length);

  // Inside a fold the walk goes on without rows, to find the branches that were taken up again.
  // Two numbers a step (the move, then its depth and whether it is in a fold), since an object would double the time.
  // A move's children are stepped to at most twice: from its row, and within a fold.
  const pending = stack(2 * (parentCount.length + 2 * children.length));
  let top = 0;
  for (const root of from === undefined ? rootsIn(family).reverse() : [from]) {
    pending[top++] = root;
    pending[top++] = 0;
  }
  while (top > 0) {
    let depth = pending[--top]! >> 1;
    let inFold = pending[top]! & 1;
    const move = pending[--top]!;
    const first = start[move]!;
    const end = start[move + 1]!;
    if (inFold && (met[move]! & SEARCHED || (first === end && (pruned[move] || beside(move))))) continue;
    if (inFold) met[move]! |= SEARCHED;
    if (!inFold || !pruned[move]) {
      const again = met[move]! & SHOWN;
      met[move]! |= SHOWN;
      rows.add(move, depth++, again ? AGAIN : FIRST);
      if (again || closed?.(move)) continue;
      inFold = pruned[move] === 1 && folded(move) ? 1 : 0;
      if (inFold) rows.add(move, depth, FOLD);
    }
    for (let at = end - 1; at >= first; at--) {
      pending[top++] = children[at]!;
      pending[top++] = (depth << 1) | inFold;
    }
  }
  return rows;
}
