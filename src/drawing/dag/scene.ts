import { foldRoots, isPruned } from '../../reasoning/courses.js';
import type { Investigation } from '../../reasoning/investigation.js';
import { allMoves, edgeRow, edgesFrom } from '../../reasoning/rows.js';
import type { Move } from '../../reasoning/tables.js';
import { type Account, accountant, type View } from '../account.js';
import { foldInWords } from '../words.js';
import { type Card, cardOf } from './card.js';
import { type Layout, layout } from './layout.js';

/** How the figure is being read. None of it is stored. */
interface Reading {
  /** Whether a line that was abandoned is left folded. */
  folds?: (root: Move) => boolean;
  closed?: Iterable<string>;
  /** Only which cards and edges there are is wanted, so no text is set. */
  unmeasured?: boolean;
}

/** An investigation ready to be laid out, again and again, until it changes. */
export class Scene {
  readonly account: (move: Move) => Account;
  private readonly rows;
  private readonly heights = new Map<number, number>();

  constructor(
    readonly tree: Investigation,
    readonly view: View,
  ) {
    this.account = accountant(tree, view);
    const moves = allMoves(tree);
    this.rows = {
      moves: moves.map((move) => ({
        name: tree.nameOf(move),
        under: tree.namesOf(tree.targetsOf(move, 'under')),
        about: tree.namesOf(tree.targetsOf(move, 'beside')),
        pruned: isPruned(tree, move),
      })),
      says: moves.flatMap((move) => edgesFrom(tree, move).map((link) => edgeRow(tree, link))),
    };
  }

  card(move: Move, folded: boolean): Card {
    return cardOf(this.account(move), folded ? foldInWords(this.tree, move) : '');
  }

  private heightOf(move: Move, folded: boolean): number {
    const key = folded ? ~move : move;
    return this.heights.get(key) ?? this.heights.set(key, this.card(move, folded).height).get(key)!;
  }

  layOut({ folds = () => !this.view.allLines, closed, unmeasured }: Reading = {}): Layout {
    const { tree, view } = this;
    const folded = [...foldRoots(tree).keys()].filter(folds).map((root) => ({ root: tree.nameOf(root) }));
    return layout(
      { ...this.rows, folded },
      {
        from: view.from === undefined ? undefined : tree.nameOf(view.from),
        closed,
        heightOf: unmeasured ? undefined : (move, isFolded) => this.heightOf(move, isFolded),
      },
    );
  }
}
