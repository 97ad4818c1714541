import { derived, type Investigation } from './investigation.js';
import { reusable } from './scratch.js';
import { LINK, type Move } from './tables.js';

/** The children of move `m` are `children[start[m]]` up to `children[start[m + 1]]`, in the order of making. */
export interface Family {
  start: Int32Array;
  children: Int32Array;
  parentCount: Int32Array;
}

function familyBy({ moves, links }: Investigation, verb: number, otherVerb: number): Family {
  const count = moves.length;
  const [live, from, to, earlier] = [links.live.data, links.from.data, links.to.data, links.earlierFrom.data];
  const start = new Int32Array(count + 1);
  const parentCount = new Int32Array(count);
  for (let link = links.length - 1; link >= 0; link--) {
    if (live[link] !== verb && live[link] !== otherVerb) continue;
    start[to[link]!]!++;
    parentCount[from[link]!]!++;
  }
  for (let move = 0; move < count; move++) start[move + 1]! += start[move]!;
  // Filled from each range's end, by the newest child first, which leaves `start` at the range's beginning.
  const children = new Int32Array(start[count]!);
  const last = moves.lastLinkFrom.data;
  for (let move = count - 1; move >= 0; move--) {
    for (let link = last[move]!; link >= 0; link = earlier[link]!) {
      if (live[link] === verb || live[link] === otherVerb) children[--start[to[link]!]!] = move;
    }
  }
  return { start, children, parentCount };
}

export const RESHAPED_BY = ['move', 'hang', 'retract', 'reword'] as const;

/** What hangs under what. Scopes, decisions and withdrawal follow this alone. */
export const hanging = derived((tree) => familyBy(tree, LINK.under, LINK.under), RESHAPED_BY);

/** For use in the middle of an event, when a derivation could be out of date. */
export const placementNow = (tree: Investigation): Family => familyBy(tree, LINK.under, LINK.beside);

/** What is drawn beneath what: also a decision that hangs nowhere, beside what it is about. */
export const placement = derived(placementNow, RESHAPED_BY);

export const childrenIn = ({ start, children }: Family, move: Move): Int32Array =>
  children.subarray(start[move], start[move + 1]);

/** The children that `placement` gives one move, with no index of the whole built first. */
export const placedBeneath = (tree: Investigation, move: Move): Move[] =>
  [...tree.sourcesOf(move, 'under'), ...tree.sourcesOf(move, 'beside')].sort((a, b) => a - b);

/** The parents that `placement` gives one move. */
export const parentsOf = (tree: Investigation, move: Move): Move[] => [
  ...tree.targetsOf(move, 'under'),
  ...tree.targetsOf(move, 'beside'),
];

/** The moves with no parent. */
export function rootsIn({ parentCount }: Family): Move[] {
  const roots = [];
  for (let move = parentCount.indexOf(0); move >= 0; move = parentCount.indexOf(0, move + 1)) roots.push(move);
  return roots;
}

/** Every move, each after all its parents. */
export function parentsFirst({ start, children, parentCount }: Family): Int32Array {
  const waiting = parentCount.slice();
  const order = new Int32Array(waiting.length);
  let placed = 0;
  for (let move = 0; move < waiting.length; move++) if (waiting[move] === 0) order[placed++] = move;
  for (let index = 0; index < placed; index++) {
    const move = order[index]!;
    for (let at = start[move]!; at < start[move + 1]!; at++) {
      if (--waiting[children[at]!]! === 0) order[placed++] = children[at]!;
    }
  }
  return order;
}

export const hangingOrder = derived((tree) => parentsFirst(hanging(tree)), RESHAPED_BY);

/** Walks down from `pending`, which it empties, into each child that `enter` lets in. It needs no index built first. */
export function descend({ moves, links }: Investigation, pending: Move[], enter: (child: Move) => boolean): void {
  const last = moves.lastLinkTo.data;
  const earlier = links.earlierTo.data;
  const live = links.live.data;
  const from = links.from.data;
  while (pending.length > 0) {
    for (let link = last[pending.pop()!]!; link >= 0; link = earlier[link]!) {
      if (live[link] === LINK.under && enter(from[link]!)) pending.push(from[link]!);
    }
  }
}

const stack = reusable();

/**
 * Gives a function for the greatest mark on a move or on anything it hangs from, or none. It goes no higher than a move
 * that `isTop` accepts. Each move is worked out once, and only when it is needed: one move costs its lineage, and all of
 * them one pass. `known` starts as zeros. `markOf` and `isTop` must not ask another such function.
 */
export function greatestAbove(
  { moves, links }: Investigation,
  markOf: (move: Move) => number,
  isTop: (mark: number, move: Move) => boolean,
  // Held plus two, so that zero is unknown, and negated while what is above is still being worked out.
  known: Int32Array = new Int32Array(moves.length),
): (move: Move) => number {
  const [last, earlier, live, to] = [moves.lastLinkFrom.data, links.earlierFrom.data, links.live.data, links.to.data];
  const { under } = LINK;
  // No link is followed twice.
  const pending = stack(links.length + 1);
  return (asked) => {
    pending[0] = asked;
    for (let height = 1; height > 0;) {
      const move = pending[height - 1]!;
      const isNew = known[move] === 0;
      let greatest = isNew ? markOf(move) + 2 : Math.abs(known[move]!);
      const waiting = height;
      if (isNew ? !isTop(greatest - 2, move) : known[move]! < 0) {
        for (let link = last[move]!; link >= 0; link = earlier[link]!) {
          if (live[link] !== under) continue;
          const above = known[to[link]!]!;
          if (above === 0) pending[height++] = to[link]!;
          else if (above > greatest) greatest = above;
        }
      }
      known[move] = height > waiting ? -greatest : greatest;
      if (height === waiting) height--;
    }
    return known[asked]! - 2;
  };
}

/** The moves and all that they hang from, going no higher than a move that `isTop` accepts. */
export function lineage(tree: Investigation, moves: Move[], isTop?: (move: Move) => boolean): Set<Move> {
  const above = new Set(moves);
  for (const move of above) {
    if (!isTop?.(move)) for (const parent of tree.targetsOf(move, 'under')) above.add(parent);
  }
  return above;
}

export const findingsUnder = (tree: Investigation, move: Move): Move[] =>
  tree.sourcesOf(move, 'under').filter((child) => tree.kindOf(child) === 'finding');

/** Scratch space for walks: a move was reached by the current one if it bears that walk's number. */
const scratch = new WeakMap<Family, { walk: number; reachedIn: Int32Array; queue: Int32Array }>();

/** The roots and all their descendants, in no order. The next walk overwrites the result. */
export function reachedFrom(family: Family, roots: Move[]): Int32Array {
  const { start, children, parentCount } = family;
  const space = scratch.get(family) ?? {
    walk: 0,
    reachedIn: new Int32Array(parentCount.length),
    queue: new Int32Array(parentCount.length),
  };
  scratch.set(family, space);
  const { reachedIn, queue } = space;
  const walk = ++space.walk;
  let count = 0;
  for (const root of new Set(roots)) reachedIn[(queue[count++] = root)] = walk;
  for (let index = 0; index < count; index++) {
    for (let at = start[queue[index]!]!; at < start[queue[index]! + 1]!; at++) {
      if (reachedIn[children[at]!] !== walk) reachedIn[(queue[count++] = children[at]!)] = walk;
    }
  }
  return queue.subarray(0, count);
}

/** The roots and all their descendants, in the order of making. */
export const coverOf = (family: Family, roots: Move[]): Move[] => Array.from(reachedFrom(family, roots).sort());
