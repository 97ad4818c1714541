import { foldRoots, isPruned } from '../../reasoning/courses.js';
import type { Investigation } from '../../reasoning/investigation.js';
import { allMoves, edgeRow, edgesFrom } from '../../reasoning/rows.js';
import type { Move } from '../../reasoning/tables.js';
import { type Account, accountant, type View } from '../account.js';
import { foldInWords } from '../words.js';
import { type Card, cardOf } from './card.js';
import { type Layout, layout } from './layout.js';

/** What the reader has done to the figure. None of it is stored. */
export interface Reading {
  /** Whether a line that was abandoned is left folded. */
  folds?: (root: Move) => boolean;
  closed?: Iterable<string>;
}

/** An investigation ready to be laid out, again and again, until it changes. */
export class Scene {
  readonly account: (move: Move) => Account;
  private readonly rows;
  private readonly cards = new Map<number, Card>();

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
    const key = folded ? ~move : move;
    const card = this.cards.get(key) ?? cardOf(this.account(move), folded ? foldInWords(this.tree, move) : '');
    this.cards.set(key, card);
    return card;
  }

  layOut({ folds = () => !this.view.allLines, closed }: Reading = {}): Layout {
    const { tree, view } = this;
    const folded = [...foldRoots(tree).keys()].filter(folds).map((root) => ({ root: tree.nameOf(root) }));
    return layout(
      { ...this.rows, folded },
      {
        from: view.from === undefined ? undefined : tree.nameOf(view.from),
        closed,
        heightOf: (move, isFolded) => this.card(move, isFolded).height,
      },
    );
  }
}
