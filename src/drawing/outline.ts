import { foldRoots, prunedMoves } from '../reasoning/courses.js';
import { derived, type Investigation } from '../reasoning/investigation.js';
import { placement } from '../reasoning/shape.js';
import { LINK, type Move } from '../reasoning/tables.js';
import type { OutlineRows } from './outline-rows.js';
import { walk } from './walk.js';

export interface OutlineOptions {
  /** Only this move and what is beneath it. */
  from?: Move;
  /** Whether a line that was abandoned comes folded. All do unless this says otherwise. */
  folds?: (root: Move) => boolean;
  /** Whether the reader has closed a move. That is no claim about the investigation, so it gets no row of its own. */
  closed?: (move: Move) => boolean;
}

const [FOLD_ROOT, BESIDE] = [1, 2];

/** The TUI walks the whole outline for one key, and cannot wait for these to be looked up. */
const marks = derived((tree) => {
  const { moves, links } = tree;
  const marked = new Uint8Array(moves.length);
  for (const root of foldRoots(tree).keys()) marked[root] = FOLD_ROOT;
  for (const link of links.live.rowsWith(LINK.beside)) marked[links.from.at(link)]! |= BESIDE;
  return marked;
});

/** Depth first from where the investigation began, siblings in the order they were made. */
export function outline(tree: Investigation, { from, folds, closed }: OutlineOptions = {}): OutlineRows {
  const marked = marks(tree);
  return walk(placement(tree), {
    from,
    closed,
    pruned: prunedMoves(tree),
    folded: (move) => (marked[move]! & FOLD_ROOT) > 0 && (folds?.(move) ?? true),
    beside: (move) => (marked[move]! & BESIDE) > 0,
  });
}
