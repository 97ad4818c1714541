import { outline, type OutlineOptions, type OutlineRow } from '../drawing/outline.js';
import type { Investigation } from '../reasoning/investigation.js';
import { placement } from '../reasoning/shape.js';
import type { Move } from '../reasoning/tables.js';

/** Whether the move has one parent at most, and all that is beneath it can be reached through it alone. */
function isApart(tree: Investigation, move: Move): boolean {
  const { start, children, parentCount } = placement(tree);
  const met = new Uint8Array(parentCount.length);
  let outside = 0;
  for (const pending = [move]; pending.length > 0;) {
    const parent = pending.pop()!;
    for (let at = start[parent]!; at < start[parent + 1]!; at++) {
      const child = children[at]!;
      outside += (met[child] ? 0 : parentCount[child]!) - 1;
      if (!met[child]) pending.push(child);
      met[child] = 1;
    }
  }
  return outside === 0 && parentCount[move]! <= 1;
}

/** The outline after one move was folded or opened, if that can change no row but those beneath it. */
export function refolded(tree: Investigation, rows: OutlineRow[], move: Move, options: OutlineOptions) {
  const first = rows.findIndex((row) => row.move === move && row.role === 'move');
  if (first < 0 || !isApart(tree, move)) return undefined;
  const { depth } = rows[first]!;
  let end = first + 1;
  while (end < rows.length && rows[end]!.depth > depth) end++;
  const line = outline(tree, { ...options, from: move });
  for (const row of line) row.depth += depth;
  return rows.slice(0, first).concat(line, rows.slice(end));
}
