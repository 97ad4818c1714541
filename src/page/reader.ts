import type { View } from '../drawing/account.js';
import type { Layout, LayoutCard } from '../drawing/dag/layout.js';
import { Scene } from '../drawing/dag/scene.js';
import { foldRoots } from '../reasoning/courses.js';
import type { Investigation } from '../reasoning/investigation.js';
import { allMoves } from '../reasoning/rows.js';
import { childrenIn, parentsOf, placement, rootsIn } from '../reasoning/shape.js';
import { NONE } from '../reasoning/store/store.js';
import type { Move } from '../reasoning/tables.js';
import { Timeline } from './timeline.js';

export type Direction = 'left' | 'right' | 'up' | 'down';

/** A larger investigation opens only so far at a time, or its first moves would lie many screens apart. */
const MOST_AT_ONCE = 200;
const OPENED_AT_A_TIME = 40;

const toggle = (set: Set<Move>, move: Move) => set.delete(move) || set.add(move);

/** Where a reader is in an investigation, and what they have folded. None of it is stored. */
export class Reader {
  readonly timeline: Timeline;
  readonly closed = new Set<Move>();
  scene: Scene;
  layout!: Layout;
  allLines: boolean;
  private readonly isLarge: boolean;
  private chosen: Move | undefined;
  private cards = new Map<Move, LayoutCard>();
  /** The abandoned lines that are the other way from what `allLines` says. */
  private readonly flipped = new Set<Move>();

  constructor(
    readonly tree: Investigation,
    private readonly view: View,
  ) {
    this.timeline = new Timeline(tree);
    this.allLines = view.allLines ?? false;
    this.scene = new Scene(tree, view);
    this.isLarge = tree.moves.length > MOST_AT_ONCE;
    if (this.isLarge) {
      for (const move of allMoves(tree))
        if (this.childrenOf(move).length > 0 && !foldRoots(tree).has(move)) this.closed.add(move);
      this.openFrom(rootsIn(placement(tree)));
    }
    this.layOut();
  }

  /** None while the history is at a time before the chosen move was made. */
  get selected(): Move | undefined {
    return this.chosen !== undefined && this.chosen < this.tree.moves.length ? this.chosen : undefined;
  }

  /** The move that the latest event made or was about. */
  get touched(): Move | undefined {
    const { tree, timeline } = this;
    if (timeline.event === undefined) return undefined;
    const made = tree.log.rowMadeBy(tree.moves, timeline.event);
    const move = made === NONE ? tree.moveWithId(tree.log.entry(timeline.event).ref) : made;
    return move === NONE ? undefined : move;
  }

  cardOf(move: Move | undefined): LayoutCard | undefined {
    return move === undefined ? undefined : this.cards.get(move);
  }

  childrenOf(move: Move): Move[] {
    return Array.from(childrenIn(placement(this.tree), move));
  }

  /** Whatever hides the move is opened. */
  select(move: Move | undefined): void {
    this.chosen = move;
    if (move === undefined || this.cards.has(move)) return;
    const above = new Set(parentsOf(this.tree, move));
    for (const each of above) {
      for (const parent of parentsOf(this.tree, each)) above.add(parent);
      this.closed.delete(each);
      if (foldRoots(this.tree).has(each) && this.folds(each)) toggle(this.flipped, each);
    }
    this.layOut();
  }

  toggleClosed(move: Move): void {
    if (this.isLarge && this.closed.has(move)) this.openFrom([move]);
    else if (this.childrenOf(move).length > 0) toggle(this.closed, move);
    this.layOut();
  }

  openAll(): void {
    this.closed.clear();
    this.layOut();
  }

  toggleLine(root: Move): void {
    if (foldRoots(this.tree).has(root)) toggle(this.flipped, root);
    this.layOut();
  }

  toggleAllLines(): void {
    this.allLines = !this.allLines;
    this.flipped.clear();
    this.layOut();
  }

  travel(position: number): void {
    const { tree, timeline, view } = this;
    timeline.goTo(position);
    const now = timeline.isPast ? tree.log.timeOf(timeline.event!) : view.now;
    this.scene = new Scene(tree, { ...view, now });
    this.layOut();
  }

  /** The next card that way from the selected one or, with none selected, the first. */
  neighbour(direction: Direction): Move | undefined {
    const from = this.cardOf(this.selected);
    if (!from) return this.layout.cards.find(({ column }) => column === 0)?.index;
    const near =
      direction === 'left' || direction === 'right'
        ? (direction === 'left' ? parentsOf(this.tree, from.index) : this.childrenOf(from.index)).flatMap(
            (move) => this.cardOf(move) ?? [],
          )
        : this.layout.cards.filter(
            ({ column, y }) => column === from.column && (direction === 'up' ? y < from.y : y > from.y),
          );
    const distance = ({ index, y }: LayoutCard) => (direction === 'right' ? index : Math.abs(y - from.y));
    return near.sort((a, b) => distance(a) - distance(b))[0]?.index ?? from.index;
  }

  /** Opens the first of the moves, and then whatever else there is room for, breadth first. */
  private openFrom(moves: Move[]): void {
    const shown = new Set(moves);
    for (const move of shown) {
      const children = this.childrenOf(move);
      if (move !== moves[0] && shown.size + children.length > OPENED_AT_A_TIME) continue;
      this.closed.delete(move);
      for (const child of children) shown.add(child);
    }
  }

  private folds(root: Move): boolean {
    return this.allLines === this.flipped.has(root);
  }

  private layOut(): void {
    const closed = this.tree.namesOf([...this.closed].filter((move) => move < this.tree.moves.length));
    this.layout = this.scene.layOut({ folds: (root) => this.folds(root), closed });
    this.cards = new Map(this.layout.cards.map((card) => [card.index, card]));
  }
}
