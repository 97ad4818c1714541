import type { Family } from '../reasoning/shape.js';
import type { Move } from '../reasoning/tables.js';

export interface OutlineRow {
  move: Move;
  depth: number;
  /** `again`: met before, through another parent. `fold`: the count and reason under a pruned line's root. */
  role: 'move' | 'again' | 'fold';
}

export interface Walk {
  from?: Move;
  pruned: ArrayLike<number>;
  /** Whether the move is the root of a line that comes folded. */
  folded(move: Move): boolean;
  closed?(move: Move): boolean;
  /** Whether it is a decision that hangs nowhere, and is only placed beside what it is about. */
  beside(move: Move): boolean;
}

/** Depth first from where the investigation began, siblings in the order they were made. */
export function walk({ start, children, parentCount }: Family, { from, pruned, folded, closed, beside }: Walk) {
  const shown = new Uint8Array(parentCount.length);
  const searched = new Uint8Array(parentCount.length);
  const rows: OutlineRow[] = [];

  // Inside a fold the walk goes on without rows, to find the branches that were taken up again.
  // Three numbers a step (in a fold or not, depth, move), since an object for each would double the time.
  const pending: number[] = [];
  if (from !== undefined) pending.push(0, 0, from);
  else {
    for (let move = parentCount.length - 1; move >= 0; move--) {
      if (parentCount[move] === 0) pending.push(0, 0, move);
    }
  }
  while (pending.length > 0) {
    const move = pending.pop()!;
    let depth = pending.pop()!;
    let inFold = pending.pop() === 1;
    if (inFold && (searched[move] || (beside(move) && start[move] === start[move + 1]))) continue;
    if (inFold) searched[move] = 1;
    if (!inFold || !pruned[move]) {
      const again = shown[move] === 1;
      shown[move] = 1;
      rows.push({ move, depth: depth++, role: again ? 'again' : 'move' });
      if (again || closed?.(move)) continue;
      inFold = pruned[move] === 1 && folded(move);
      if (inFold) rows.push({ move, depth, role: 'fold' });
    }
    for (let at = start[move + 1]! - 1; at >= start[move]!; at--) pending.push(inFold ? 1 : 0, depth, children[at]!);
  }
  return rows;
}
