import { derived, type Investigation } from './investigation.js';
import { parentsFirst, parentsOf, placementNow } from './shape.js';
import { NONE } from './store/store.js';
import { LINK, type Move } from './tables.js';

/** One direction of a search: the moves reached so far, and the nearest rank that it stopped at. */
class Sweep {
  readonly reached: Set<Move>;
  private readonly pending: Move[];
  private link = NONE;
  edge: number;

  /** `sign` is 1 going down to children, and -1 going up to parents. */
  constructor(
    private readonly tree: Investigation,
    private readonly ranks: number[],
    readonly sign: 1 | -1,
    first: Move,
    readonly limit: number,
  ) {
    this.reached = new Set([first]);
    this.pending = [first];
    this.edge = limit + sign;
  }

  get finished(): boolean {
    return this.link === NONE && this.pending.length === 0;
  }

  /** Follows one link, and gives the move that it newly reached, if any. */
  step(): Move {
    const { moves, links } = this.tree;
    const down = this.sign === 1;
    const { link } = this;
    if (link === NONE) {
      this.link = (down ? moves.lastLinkTo : moves.lastLinkFrom).at(this.pending.pop()!);
      return NONE;
    }
    this.link = (down ? links.earlierTo : links.earlierFrom).at(link);
    const move = (down ? links.from : links.to).at(link);
    if (!places(links.live.at(link)) || this.reached.has(move)) return NONE;
    const rank = this.ranks[move]!;
    if ((rank - this.limit) * this.sign > 0) {
      if ((rank - this.edge) * this.sign < 0) this.edge = rank;
      return NONE;
    }
    this.reached.add(move);
    this.pending.push(move);
    return move;
  }

  /** Moves everything reached to just past the limit, keeping its order. False when the numbers between run out. */
  makeRoom(): boolean {
    const { ranks, sign, limit, edge } = this;
    const moved = [...this.reached].sort((a, b) => (ranks[a]! - ranks[b]!) * sign);
    const gap = (edge - limit) / (moved.length + 1);
    moved.forEach((move, index) => (ranks[move] = limit + gap * (index + 1)));
    return Math.abs(gap) > 1e-7;
  }
}

const places = (verb: number): boolean => verb === LINK.under || verb === LINK.beside;

// Any numbers in which a parent is below its children. They are mended as links come, not derived again.
const ranking = derived((): number[] => [], []);

function ranksOf(tree: Investigation): number[] {
  const ranks = ranking(tree);
  if (ranks.length === 0) {
    ranks.length = tree.moves.length;
    parentsFirst(placementNow(tree)).forEach((move, rank) => (ranks[move] = rank));
  }
  for (let move = ranks.length; move < tree.moves.length; move++) {
    ranks.push(parentsOf(tree, move).reduce((rank, parent) => Math.max(rank, ranks[parent]! + 1), move));
  }
  return ranks;
}

/**
 * Whether placing `child` beneath `parent` would close a cycle. Most links agree with the ranks and cost nothing. The
 * rest search from both ends at once, between the two ranks only, so the cost is that of the smaller side.
 */
export function closesCycle(tree: Investigation, child: Move, parent: Move): boolean {
  if (child === parent) return true;
  const ranks = ranksOf(tree);
  if (ranks[parent]! < ranks[child]!) return false;
  const down = new Sweep(tree, ranks, 1, child, ranks[parent]!);
  const up = new Sweep(tree, ranks, -1, parent, ranks[child]!);
  while (!down.finished && !up.finished) {
    if (up.reached.has(down.step()) || down.reached.has(up.step())) return true;
  }
  if (!(down.finished ? down : up).makeRoom()) ranks.length = 0;
  return false;
}
