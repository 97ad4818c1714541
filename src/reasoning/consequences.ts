import { ascending } from '../format/lists.js';
import type { Course } from '../format/vocabulary.js';
import { prunedIn, pruningDecisions, rootsOf } from './courses.js';
import type { Investigation } from './investigation.js';
import { fallenIn, shakenBy } from './risk.js';
import { blankMarks } from './scratch.js';
import { descend } from './shape.js';
import { speakers, spokenOfBy, type Standing, standingsGiven } from './standing.js';
import { DECISION, type Move } from './tables.js';
import { replacements, withdrawals } from './withdrawal.js';

/** What a verdict, a withdrawal or a review changed beyond its own subject. */
export interface BlastRadius {
  withdrawn: string[];
  restored: string[];
  standings: { name: string; from: Standing; to: Standing }[];
  /** Moves other than decisions that are newly at risk. */
  at_risk: string[];
  /** Decisions that rested on what this write brought down. */
  decisions: { name: string; fell: string[] }[];
}

type Moves = Set<Move> | ReadonlyMap<Move, unknown>;

const beyond = (these: Moves, those: Moves): Move[] => ascending([...these.keys()].filter((move) => !those.has(move)));

/** Call before a write that adds no edge, and call what it returns afterwards. That calls `giveWay` before each stage. */
export function watchBlast(tree: Investigation, giveWay: () => Promise<unknown>): () => Promise<BlastRadius> {
  const look = () => ({
    withdrawn: withdrawals(tree),
    replaced: replacements(tree),
    counts: speakers(tree),
    fallen: fallenIn(tree),
  });
  const before = look();
  return async () => {
    await giveWay();
    const after = look();
    const [withdrawn, restored] = [
      beyond(after.withdrawn, before.withdrawn),
      beyond(before.withdrawn, after.withdrawn),
    ];
    const turned = [...withdrawn, ...restored, ...before.replaced.keys(), ...after.replaced.keys()].filter(
      (move) => before.counts(move) !== after.counts(move),
    );
    const spokenOf = ascending(spokenOfBy(tree, turned));
    await giveWay();
    const from = standingsGiven(tree, spokenOf, before.counts, after.counts);
    const to = from.splice(spokenOf.length);
    await giveWay();
    const { atRisk, decisions } = shakenBy(tree, new Set(beyond(after.fallen, before.fallen)));
    return {
      withdrawn: tree.namesOf(withdrawn),
      restored: tree.namesOf(restored),
      standings: [...spokenOf.keys()]
        .filter((index) => from[index] !== to[index])
        .map((index) => ({ name: tree.nameOf(spokenOf[index]!), from: from[index]!, to: to[index]! })),
      at_risk: tree.namesOf([...atRisk.keys()].filter((move) => tree.moves.kind.at(move) !== DECISION)),
      decisions: Array.from(decisions, ([move, fell]) => ({ name: tree.nameOf(move), fell })),
    };
  };
}

/** What a decision folded away and brought back. */
export interface Pruning {
  pruned: string[];
  revived: string[];
}

/** The roots and what is beneath them, up to `most` moves, with no index of the whole built first. */
function beneath(tree: Investigation, roots: Move[], most = Infinity): Move[] {
  const seen = blankMarks(tree.moves.length);
  const cover: Move[] = [];
  const enter = (move: Move) => {
    if (seen[move] || cover.length === most) return false;
    seen[move] = 1;
    cover.push(move);
    return true;
  };
  descend(tree, roots.filter(enter), enter);
  return cover;
}

const LONG_LINE = 2048;

/** Call before a write that makes or rewords a decision on these lines, and call what it returns afterwards. */
export function watchPruning(
  tree: Investigation,
  write: 'makes' | 'rewords',
  roots: Move[],
  course: Course | undefined,
): () => Pruning {
  let cover = beneath(tree, roots, course === 'pursue' ? LONG_LINE : Infinity);
  // Pursuing changes only what some decision prunes, which is usually far less than a long line.
  if (course === 'pursue' && cover.length === LONG_LINE)
    cover = beneath(
      tree,
      pruningDecisions(tree).flatMap((decision) => rootsOf(tree, decision)),
    );
  const prunedBefore = prunedIn(tree);
  // A new decision leaves the old ones as they were, so that work can wait until git is busy.
  const asked = write === 'rewords' ? cover.map(prunedBefore) : undefined;
  return () => {
    const before = asked ?? cover.map(prunedBefore);
    const pruned = prunedIn(tree);
    const changed = ascending(cover.filter((move, index) => pruned(move) !== before[index]));
    return {
      pruned: tree.namesOf(changed.filter(pruned)),
      revived: tree.namesOf(changed.filter((move) => !pruned(move))),
    };
  };
}
