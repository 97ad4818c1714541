import type { View } from '../drawing/account.js';
import type { Layout, LayoutCard } from '../drawing/dag/layout.js';
import { Scene } from '../drawing/dag/scene.js';
import { foldRoots } from '../reasoning/courses.js';
import type { Investigation } from '../reasoning/investigation.js';
import { childrenIn, placement } from '../reasoning/shape.js';
import { NONE } from '../reasoning/store/store.js';
import type { Move } from '../reasoning/tables.js';
import { Timeline } from './timeline.js';

export type Direction = 'left' | 'right' | 'up' | 'down';

const toggle = (set: Set<Move>, move: Move) => set.delete(move) || set.add(move);

/** Where a reader is in an investigation, and what they have folded. None of it is stored. */
export class Reader {
  readonly timeline: Timeline;
  readonly closed = new Set<Move>();
  scene: Scene;
  layout!: Layout;
  allLines: boolean;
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
    this.layOut();
  }

  /** None while the history is at a time before the chosen move was made. */
  get selected(): Move | undefined {
    return this.chosen !== undefined && this.chosen < this.tree.moves.length ? this.chosen : undefined;
  }

  /** In the past, the move that the latest event made or was about. */
  get touched(): Move | undefined {
    const { tree, timeline } = this;
    if (timeline.position === timeline.last) return undefined;
    const made = tree.moves.addedBy(timeline.event!);
    const move = made === NONE ? tree.moveWithId(tree.log.entry(timeline.event!).ref) : made;
    return move === NONE ? undefined : move;
  }

  cardOf(move: Move | undefined): LayoutCard | undefined {
    return move === undefined ? undefined : this.cards.get(move);
  }

  childrenOf(move: Move): Move[] {
    return Array.from(childrenIn(placement(this.tree), move));
  }

  parentsOf(move: Move): Move[] {
    return [...this.tree.targetsOf(move, 'under'), ...this.tree.targetsOf(move, 'beside')];
  }

  /** Whatever hides the move is opened. */
  select(move: Move | undefined): void {
    this.chosen = move;
    if (move === undefined || this.cards.has(move)) return;
    const above = new Set(this.parentsOf(move));
    for (const each of above) {
      for (const parent of this.parentsOf(each)) above.add(parent);
      this.closed.delete(each);
      if (foldRoots(this.tree).has(each) && this.folds(each)) toggle(this.flipped, each);
    }
    this.layOut();
  }

  toggleClosed(move: Move): void {
    if (this.childrenOf(move).length > 0) toggle(this.closed, move);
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
    const now = timeline.position === timeline.last ? view.now : tree.log.timeOf(timeline.event!);
    this.scene = new Scene(tree, { ...view, now });
    this.layOut();
  }

  /** The next card that way from the selected one or, with none selected, the first. */
  neighbour(direction: Direction): Move | undefined {
    const from = this.cardOf(this.selected);
    if (!from) return this.layout.cards.find(({ column }) => column === 0)?.index;
    const near =
      direction === 'left' || direction === 'right'
        ? this[direction === 'left' ? 'parentsOf' : 'childrenOf'](from.index).flatMap((move) => this.cardOf(move) ?? [])
        : this.layout.cards.filter(
            ({ column, y }) => column === from.column && (direction === 'up' ? y < from.y : y > from.y),
          );
    const distance = ({ index, y }: LayoutCard) => (direction === 'right' ? index : Math.abs(y - from.y));
    return near.sort((a, b) => distance(a) - distance(b))[0]?.index ?? from.index;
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
