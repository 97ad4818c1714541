import { prunedMoves } from './courses.js';
import type { Investigation } from './investigation.js';
import { reviewStates } from './reviews.js';
import { fallenIn, risks, shakenDecisions } from './risk.js';
import { isEdge } from './rows.js';
import { hasStanding, speakers, type Standing, standingsGiven } from './standing.js';
import { NONE } from './store/store.js';
import { DECISION, type Move } from './tables.js';
import { replacements, withdrawals } from './withdrawal.js';

/** What a verdict, a withdrawal or a review changed beyond its own subject. */
export interface BlastRadius {
  withdrawn: string[];
  restored: string[];
  standings: { name: string; from: Standing; to: Standing }[];
  /** Moves other than decisions that are newly at risk. */
  at_risk: string[];
  /** Decisions that rested on what fell. */
  decisions: { name: string; fell: string[] }[];
}

function movesWhere(count: number, test: (move: Move) => boolean): Move[] {
  const moves = [];
  for (let move = 0; move < count; move++) if (test(move)) moves.push(move);
  return moves;
}

/** Call before a write that adds no edge, and call what it returns afterwards. */
export function watchBlast(tree: Investigation): () => BlastRadius {
  const look = () => ({
    cause: withdrawals(tree).cause,
    replaced: replacements(tree),
    counts: speakers(tree),
    fallen: fallenIn(tree),
  });
  const before = look();
  return () => {
    const after = look();
    const touched = movesWhere(
      before.cause.length,
      (move) => before.cause[move] !== after.cause[move] || before.replaced[move] !== after.replaced[move],
    );
    const turned = touched.filter((move) => (before.cause[move] === NONE) !== (after.cause[move] === NONE));
    const targets = touched.flatMap((move) => tree.linksFrom(move).filter((link) => isEdge(tree, link)));
    const spokenOf = [...new Set(targets.map((link) => tree.links.to.at(link)))]
      .filter((move) => hasStanding(tree, move))
      .sort((a, b) => a - b);
    const [from, to] = [before, after].map(({ counts }) => standingsGiven(tree, spokenOf, counts));
    const fell = [...turned, ...reviewStates(tree).keys()].filter((move) => after.fallen(move) && !before.fallen(move));
    const names = new Set(tree.namesOf(fell));
    const reached = (resting: (tree: Investigation) => Map<Move, string[]>) =>
      names.size === 0 ? [] : [...resting(tree)].filter(([, causes]) => causes.some((cause) => names.has(cause)));
    return {
      withdrawn: tree.namesOf(turned.filter((move) => after.cause[move] !== NONE)),
      restored: tree.namesOf(turned.filter((move) => after.cause[move] === NONE)),
      standings: spokenOf
        .map((move, index) => ({ name: tree.nameOf(move), from: from![index]!, to: to![index]! }))
        .filter((standing) => standing.from !== standing.to),
      at_risk: reached(risks)
        .filter(([move]) => tree.moves.kind.at(move) !== DECISION)
        .map(([move]) => tree.nameOf(move)),
      decisions: reached(shakenDecisions).map(([move, causes]) => ({ name: tree.nameOf(move), fell: causes })),
    };
  };
}

/** What a decision folded away and brought back. */
export interface Pruning {
  pruned: string[];
  revived: string[];
}

/** Call before a write, and call what it returns afterwards. */
export function watchPruning(tree: Investigation): () => Pruning {
  const before = prunedMoves(tree);
  return () => {
    const after = prunedMoves(tree);
    const changed = movesWhere(before.length, (move) => before[move] !== after[move]);
    return {
      pruned: tree.namesOf(changed.filter((move) => after[move])),
      revived: tree.namesOf(changed.filter((move) => before[move])),
    };
  };
}
