import { bisector } from 'd3-array';
import type { LayoutEdge } from './layout.js';

export const CARD = { width: 288, height: 88 };
export const GAP = { across: 64, down: 22 };

export type Point = [x: number, y: number];

export interface Box {
  /** The longest path from a root. */
  column: number;
  /** Its top left corner, with y growing downward. */
  x: number;
  y: number;
  width: number;
  height: number;
}

/** How far from a card an edge passes it. */
const CLEARANCE = 8;
/** An edge across more columns goes straight, behind the cards, or the routes of a deep chain would be quadratic. */
const MOST_CROSSED = 12;

const middleOf = ({ y, height }: Box) => y + height / 2;
const byFoot = bisector((box: Box) => box.y + box.height + CLEARANCE);

/** The height at which a line that is at `y` passes between a column's cards, on its way to `goal`. */
function passage(column: Box[], y: number, goal: number): number {
  const box = column[byFoot.right(column, y)];
  if (!box || y <= box.y - CLEARANCE) return y;
  const [above, below] = [box.y - CLEARANCE, box.y + box.height + CLEARANCE];
  const detour = (by: number) => Math.abs(by - y) + Math.abs(goal - by);
  return detour(above) < detour(below) ? above : below;
}

/** Hanging keeps the middle of a card's side. Other edges meet it nearer a corner, and opposite verbs meet it apart. */
function portsOf(kind: LayoutEdge['kind'], from: Box, to: Box): [number, number] {
  if (kind === 'under' || kind === 'again') return [middleOf(from), middleOf(to)];
  const port = (box: Box, other: Box, inset: number) =>
    middleOf(other) < box.y ? box.y + inset : box.y + box.height - inset;
  return [port(from, to, 15), port(to, from, kind === 'refutes' ? 22 : 10)];
}

/** Gives a function that finds an edge's way between the cards, which come from the top down within each column. */
export function router(boxes: Box[]): (kind: LayoutEdge['kind'], from: Box, to: Box) => Point[] {
  const columns: Box[][] = [];
  for (const box of boxes) (columns[box.column] ??= []).push(box);
  return (kind, from, to) => {
    const step = Math.sign(to.column - from.column);
    const [leaves, arrives] = portsOf(kind, from, to);
    const route: Point[] = [[step < 0 ? from.x : from.x + from.width, leaves]];
    // A placed move's own band is free all the way to its parent.
    const crossed = kind === 'under' ? 0 : Math.abs(to.column - from.column) - 1;
    // A second parent's edge turns at once, or it would seem to lead to the child that lies straight ahead.
    for (let count = 1, y = kind === 'again' ? arrives : leaves; count <= crossed && crossed <= MOST_CROSSED; count++) {
      const column = from.column + count * step;
      const left = column * (CARD.width + GAP.across);
      y = passage(columns[column] ?? [], y, arrives);
      route.push([step < 0 ? left + CARD.width : left, y], [step < 0 ? left : left + CARD.width, y]);
    }
    return [...route, [step > 0 ? to.x : to.x + to.width, arrives]];
  };
}
