import { Refusal } from '../../format/refusal.js';
import { firstLine } from '../../format/text.js';
import type { EdgeVerb } from '../../format/vocabulary.js';
import type { EdgeRow, FoldRow, MoveRow } from '../../reasoning/rows.js';
import { childrenIn, type Family, parentsFirst } from '../../reasoning/shape.js';
import { NONE } from '../../reasoning/store/store.js';
import { walk } from '../walk.js';
import { centresOf } from './lanes.js';
import { type Box, CARD, GAP, type Point, router } from './routes.js';

/** As much of a read-back as a layout needs. `tree.moves()` gives one. */
export interface LayoutRows {
  /** In the order they were made. */
  moves: Pick<MoveRow, 'name' | 'under' | 'about' | 'pruned'>[];
  says?: Pick<EdgeRow, 'from' | 'says' | 'to' | 'partly' | 'withdrawn'>[];
  /** The lines that come folded. With none, all are open. */
  folded?: Pick<FoldRow, 'root'>[];
}

export interface LayoutOptions {
  /** Only this move and what is beneath it. */
  from?: string;
  /** The moves that the reader has closed. */
  closed?: Iterable<string>;
  /** The height of the card for `moves[index]`. All are alike by default. */
  heightOf?: (index: number, folded: boolean) => number;
}

export interface LayoutCard extends Box {
  name: string;
  /** Its position in `moves`. */
  index: number;
  /** Whether it is the root of a folded line. */
  folded: boolean;
}

export interface LayoutEdge {
  /** `under` leads from the parent that placed a move, and `again` from any other. */
  kind: 'under' | 'again' | EdgeVerb;
  from: string;
  to: string;
  partly: boolean;
  withdrawn: boolean;
  /** From one card's side to the other's. */
  route: Point[];
}

export interface Layout {
  /** In the order they were made. */
  cards: LayoutCard[];
  edges: LayoutEdge[];
  width: number;
  height: number;
}

/** A parent that is not among the rows is left out, so what hangs only from such is drawn as a root. */
function familyOf({ moves }: LayoutRows, indexOf: Map<string, number>): Family {
  const parents = moves.map(({ under, about }, move) =>
    [...under, ...about].map((name) => indexOf.get(name) ?? move).filter((parent) => parent !== move),
  );
  const start = new Int32Array(moves.length + 1);
  for (const each of parents) for (const parent of each) start[parent + 1]!++;
  for (let move = 0; move < moves.length; move++) start[move + 1]! += start[move]!;
  const children = new Int32Array(start[moves.length]!);
  const free = start.slice();
  parents.forEach((each, move) => each.forEach((parent) => (children[free[parent]!++] = move)));
  return { start, children, parentCount: Int32Array.from(parents, (each) => each.length) };
}

/** The longest path from a root. It counts folded moves too, so that folding moves no card sideways. */
function columnsOf(family: Family, from: number | undefined): Int32Array {
  const order = parentsFirst(family);
  if (order.indexOf(0) !== order.lastIndexOf(0)) {
    throw new Refusal('cycle', 'the rows hang under each other in a cycle', 'Lay out rows as they were read back.');
  }
  const column = new Int32Array(order.length).fill(from === undefined ? 0 : NONE);
  if (from !== undefined) column[from] = 0;
  for (const move of order) {
    if (column[move] === NONE) continue;
    for (const child of childrenIn(family, move)) column[child] = Math.max(column[child]!, column[move]! + 1);
  }
  return column;
}

/** Where each move and edge is drawn. Depth grows to the right, and siblings stack downward in the order of making. */
export function layout(rows: LayoutRows, options: LayoutOptions = {}): Layout {
  const { moves, says = [], folded = [] } = rows;
  const indexOf = new Map(moves.map(({ name }, index) => [name, index]));
  const from = options.from === undefined ? undefined : indexOf.get(options.from);
  if (options.from !== undefined && from === undefined) {
    throw new Refusal('unknown-move', `no row is named ${firstLine(options.from)}`, 'Give the name of a move.');
  }
  const family = familyOf(rows, indexOf);
  const column = columnsOf(family, from);
  const [roots, closed] = [new Set(folded.map(({ root }) => root)), new Set(options.closed)];
  const isFolded = (move: number) => roots.has(moves[move]!.name);
  const walked = walk(family, {
    from,
    pruned: moves.map(({ pruned }) => Number(pruned)),
    folded: isFolded,
    closed: (move) => closed.has(moves[move]!.name),
    beside: (move) => moves[move]!.about.length > 0,
  });

  const path: number[] = [];
  const hung = walked.slice().flatMap(({ move, depth, role }) => {
    if (role === 'move') path[depth] = move;
    return role === 'fold' ? [] : { move, parent: path[depth - 1] ?? NONE, first: role === 'move' };
  });
  const { heightOf = () => CARD.height } = options;
  const placed = hung
    .filter(({ first }) => first)
    .map(({ move, parent }) => ({ move, parent, height: heightOf(move, isFolded(move)) }));
  const centre = centresOf(placed, moves.length);
  const cardOf = new Array<LayoutCard | undefined>(moves.length);
  for (const { move, height } of placed) {
    cardOf[move] = {
      name: moves[move]!.name,
      index: move,
      folded: isFolded(move),
      column: column[move]!,
      x: column[move]! * (CARD.width + GAP.across),
      y: centre[move]! - height / 2,
      width: CARD.width,
      height,
    };
  }

  const route = router(placed.map(({ move }) => cardOf[move]!));
  const edge = (
    kind: LayoutEdge['kind'],
    source = NONE,
    target = NONE,
    { partly = false, withdrawn = false } = {},
  ): LayoutEdge[] => {
    const [from, to] = [cardOf[source], cardOf[target]];
    return from && to ? [{ kind, from: from.name, to: to.name, partly, withdrawn, route: route(kind, from, to) }] : [];
  };
  const cards = cardOf.filter((card) => card !== undefined);
  return {
    cards,
    edges: [
      ...hung.flatMap(({ move, parent, first }) => edge(first ? 'under' : 'again', parent, move)),
      ...says.flatMap((row) => edge(row.says, indexOf.get(row.from), indexOf.get(row.to), row)),
    ],
    width: cards.reduce((most, { x, width }) => Math.max(most, x + width), 0),
    height: cards.reduce((most, { y, height }) => Math.max(most, y + height), 0),
  };
}
