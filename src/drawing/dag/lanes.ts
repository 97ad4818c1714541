import { NONE } from '../../reasoning/store/store.js';
import { GAP } from './routes.js';

export interface Placed {
  move: number;
  /** The parent that placed it, or none. */
  parent: number;
  height: number;
}

/**
 * The middle of each card, for moves in depth-first order. A move and all that it placed share a band that nothing else
 * enters. Its children's bands are stacked, and it sits midway between the first child and the last.
 */
export function centresOf(placed: Placed[], count: number): Float64Array {
  const floats = () => new Float64Array(count + 1);
  // The roots are stacked as the children of one more move, which has no card.
  const slotOf = (parent: number) => (parent === NONE ? count : parent);
  // Children are stacked from the last one up, so these are heights above the foot of the last one's band.
  const [stack, firstChild, lastChild, inParent] = [floats(), floats(), floats(), floats()];
  const between = (move: number) => (firstChild[move]! + lastChild[move]!) / 2;
  for (const { move, parent, height } of placed.toReversed()) {
    const below = Math.max(height / 2, between(move));
    const above = Math.max(height / 2, stack[move]! - between(move));
    const slot = slotOf(parent);
    const isLast = stack[slot] === 0;
    inParent[move] = firstChild[slot] = (isLast ? 0 : stack[slot]! + GAP.down) + below;
    if (isLast) lastChild[slot] = below;
    stack[slot] = inParent[move] + above;
  }

  const centre = floats();
  centre[count] = stack[count]! - between(count);
  for (const { move, parent } of placed) {
    centre[move] = centre[slotOf(parent)]! + between(slotOf(parent)) - inParent[move]!;
  }
  return centre;
}
