import { outline } from '../drawing/outline.js';
import { type OutlineRow, OutlineRows } from '../drawing/outline-rows.js';
import { foldRoots } from '../reasoning/courses.js';
import { Investigation } from '../reasoning/investigation.js';
import { parentsOf } from '../reasoning/shape.js';
import { NONE } from '../reasoning/store/store.js';
import type { Move } from '../reasoning/tables.js';
import { type Filter, movesBy, needingAttention } from './filters.js';

/** A switch for every move. It holds ids, since a merge can renumber the moves. */
interface Switches {
  all: boolean;
  except: ReadonlySet<string>;
}

/** What the reader chose to see. None of it is stored. */
export interface View {
  closed: Switches;
  /** The pruned lines that the reader looks inside. */
  unfolded: Switches;
  filter: Filter;
  /** The id of the only move shown, with what is beneath it. */
  zoom?: string;
}

export const every = (all: boolean): Switches => ({ all, except: new Set() });

/** The move, its first parent, and so on up. */
export function lineOf(tree: Investigation, move: Move, most = Infinity): Move[] {
  const line = [];
  for (let at: Move | undefined = move; at !== undefined && line.length < most; at = parentsOf(tree, at)[0])
    line.push(at);
  return line;
}

/** The rows of the outline as the reader has folded and filtered it, and which of them is selected. */
export class Listing {
  tree = new Investigation();
  view: View = { closed: every(false), unfolded: every(false), filter: 'All' };
  rows = new OutlineRows();
  index = 0;
  /** The first row on the screen. */
  top = 0;
  isClosed: (move: Move) => boolean = () => false;
  isUnfolded: (move: Move) => boolean = () => false;
  /** The id of the selected row's move. */
  anchor: string | undefined;
  private role: OutlineRow['role'] = 'move';
  private readonly listed = new Map<Filter, OutlineRows>();

  constructor(
    private readonly author: string | undefined,
    private readonly now: () => number,
  ) {}

  get row(): OutlineRow | undefined {
    return this.index < this.rows.length ? this.rows.at(this.index) : undefined;
  }

  /** The move that the selected row speaks of: for a fold, the decision that made it. */
  get move(): Move | undefined {
    const { row } = this;
    return row?.role === 'fold' ? foldRoots(this.tree).get(row.move) : row?.move;
  }

  load(tree: Investigation): void {
    this.tree = tree;
    this.listed.clear();
    this.change({});
  }

  /** Lists the rows again. The selection stays on its move, or else goes to what hides it, at the same height. */
  change(view: Partial<View>): void {
    const { tree, listed } = this;
    const { closed, unfolded, filter, zoom } = (this.view = { ...this.view, ...view });
    [this.isClosed, this.isUnfolded] = [this.reading(closed), this.reading(unfolded)];
    if (Object.keys(view).some((part) => part !== 'filter')) listed.delete('All');
    const options = { from: this.find(zoom), closed: this.isClosed, folds: (root: Move) => !this.isUnfolded(root) };
    const list = () =>
      filter === 'All'
        ? outline(tree, options)
        : OutlineRows.flat(needingAttention(tree)[filter] ?? movesBy(tree, this.author, this.now()));
    listed.set(filter, (this.rows = listed.get(filter) ?? list()));
    const [anchor, height] = [this.find(this.anchor), this.index - this.top];
    const kept = anchor === undefined ? -1 : this.nearestRow(anchor, this.role);
    this.select(kept >= 0 ? kept : anchor !== undefined && filter === 'All' ? this.rowAbove(anchor) : 0);
    this.top = Math.max(0, this.index - height);
  }

  select(index: number): void {
    this.index = index;
    if (this.row) [this.anchor, this.role] = [this.tree.idOf(this.row.move), this.row.role];
  }

  /** Selects a move, opening whatever hides it. */
  reveal(move: Move): void {
    const shown = this.nearestRow(move, 'move');
    if (shown < 0) {
      const above = lineOf(this.tree, move).slice(1);
      const roots = foldRoots(this.tree);
      const folded = above.filter((each) => roots.has(each) && !this.isUnfolded(each));
      const zoom = above.includes(this.find(this.view.zoom) ?? NONE) ? this.view.zoom : undefined;
      const closed = this.flipped('closed', above.filter(this.isClosed));
      this.change({ filter: 'All', zoom, closed, unfolded: this.flipped('unfolded', folded) });
    }
    this.select(shown >= 0 ? shown : Math.max(0, this.nearestRow(move, 'move')));
  }

  toggle(switches: 'closed' | 'unfolded', move: Move): void {
    this.change({ [switches]: this.flipped(switches, [move]) });
  }

  /** Scrolls just enough to keep the selection, and a little around it, among `height` rows. */
  scrollInto(height: number): void {
    const { index, top } = this;
    const margin = Math.min(2, (height - 1) >> 1);
    const isFar = index < top - height || index > top + 2 * height;
    const wanted = isFar ? index - (height >> 1) : Math.min(index - margin, Math.max(top, index + margin - height + 1));
    this.top = Math.max(0, Math.min(wanted, this.rows.length - height));
  }

  find(id: string | undefined): Move | undefined {
    const move = id === undefined ? NONE : this.tree.moveWithId(id);
    return move === NONE ? undefined : move;
  }

  private nearestRow(move: Move, role: OutlineRow['role']): number {
    const { rows } = this;
    const from = Math.min(this.index, rows.length);
    const isAt = (at: number) => at >= 0 && at < rows.length && rows.moveAt(at) === move && rows.roleAt(at) === role;
    for (let reach = 0; reach <= Math.max(from, rows.length - from); reach++) {
      if (isAt(from + reach)) return from + reach;
      if (isAt(from - reach)) return from - reach;
    }
    return -1;
  }

  /** The row of the move, or of the nearest move above it that has one. */
  private rowAbove(move: Move): number {
    const rowOf = new Int32Array(this.tree.moves.length).fill(NONE);
    const { rows } = this;
    for (let at = 0; at < rows.length; at++) if (rows.roleAt(at) === 'move') rowOf[rows.moveAt(at)] = at;
    let at: Move | undefined = move;
    while (at !== undefined && rowOf[at] === NONE) at = parentsOf(this.tree, at)[0];
    return at === undefined ? 0 : rowOf[at]!;
  }

  private reading({ all, except }: Switches): (move: Move) => boolean {
    if (except.size === 0) return () => all;
    const flipped = new Uint8Array(this.tree.moves.length);
    for (const id of except) flipped[this.tree.moveWithId(id)] = 1;
    return (move) => all !== (flipped[move] === 1);
  }

  private flipped(switches: 'closed' | 'unfolded', moves: Move[]): Switches {
    const except = new Set(this.view[switches].except);
    for (const id of moves.map((move) => this.tree.idOf(move))) if (!except.delete(id)) except.add(id);
    return { all: this.view[switches].all, except };
  }
}
