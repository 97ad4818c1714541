import { prunedMoves } from './courses.js';
import type { Investigation } from './investigation.js';
import { risks, shakenDecisions } from './risk.js';
import { type Standing, STANDINGS, standings } from './standing.js';
import { NONE } from './store/store.js';
import { DECISION, type Move } from './tables.js';
import { withdrawals } from './withdrawal.js';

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

/** Call before a write, and call what it returns afterwards. */
export function watchBlast(tree: Investigation): () => BlastRadius {
  const look = () => ({
    cause: withdrawals(tree).cause,
    standing: standings(tree),
    atRisk: risks(tree),
    shaken: shakenDecisions(tree),
  });
  const before = look();
  return () => {
    const after = look();
    const count = before.cause.length;
    const fell = movesWhere(count, (move) => (before.cause[move] === NONE) !== (after.cause[move] === NONE));
    const grew = (was: Map<Move, string[]>, is: Map<Move, string[]>) =>
      [...is].filter(([move, causes]) => causes.some((cause) => !was.get(move)?.includes(cause)));
    return {
      withdrawn: tree.namesOf(fell.filter((move) => after.cause[move] !== NONE)),
      restored: tree.namesOf(fell.filter((move) => after.cause[move] === NONE)),
      standings: movesWhere(count, (move) => before.standing[move] !== after.standing[move]).map((move) => ({
        name: tree.nameOf(move),
        from: STANDINGS[before.standing[move]!]!,
        to: STANDINGS[after.standing[move]!]!,
      })),
      at_risk: grew(before.atRisk, after.atRisk)
        .filter(([move]) => tree.moves.kind.at(move) !== DECISION)
        .map(([move]) => tree.nameOf(move)),
      decisions: grew(before.shaken, after.shaken).map(([move, causes]) => ({ name: tree.nameOf(move), fell: causes })),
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
