import type { Citable } from '../../../claims/writeup/record.js';
import { boundKey, checkOf, storedClaimOf } from '../../../reasoning/claim.js';
import type { Investigation } from '../../../reasoning/investigation.js';
import { reviewStateOf } from '../../../reasoning/reviews.js';
import { risks, shakenDecisions } from '../../../reasoning/risk.js';
import { allMoves } from '../../../reasoning/rows.js';
import { hangingOrder } from '../../../reasoning/shape.js';
import { standingOf } from '../../../reasoning/standing.js';
import { type Move, QUESTION } from '../../../reasoning/tables.js';
import { lifecycleOf } from '../../../reasoning/withdrawal.js';
import { invocationsOf, measurementsIn, scopeOf, trialsBehind } from './trials.js';

const MOST_QUESTIONS = 32;

/** For each move, the nearest questions above it. */
function questionsAbove(tree: Investigation): Move[][] {
  const above: Move[][] = [];
  for (const move of hangingOrder(tree)) {
    const inherited = tree
      .targetsOf(move, 'under')
      .flatMap((parent) => (tree.moves.kind.at(parent) === QUESTION ? parent : above[parent]!));
    above[move] = [...new Set(inherited)].slice(0, MOST_QUESTIONS);
  }
  return above;
}

function findingFacts(tree: Investigation, finding: Move, above: Move[]): Partial<Citable> {
  const { kind, holds, values = [], test } = storedClaimOf(tree, finding);
  return {
    claimKind: kind,
    scope: holds,
    values: [Object.fromEntries(values.map((each) => [boundKey(each), each.value]))],
    tested: test !== undefined,
    skippedChecks: checkOf(tree, finding) === 'unchecked',
    questions: tree.namesOf([...tree.targetsOf(finding, 'answers'), ...above]),
  };
}

function attemptFacts(tree: Investigation, attempt: Move): Partial<Citable> {
  const measurements = measurementsIn(tree, trialsBehind(tree, attempt));
  return {
    values: measurements.map(({ values }) => values),
    scope: `${scopeOf(tree, attempt)}\n${invocationsOf(measurements)}`,
  };
}

/** Every move, as the write-up rules take it. */
export function citablesIn(tree: Investigation): Citable[] {
  const above = questionsAbove(tree);
  return allMoves(tree).map((move) => {
    const kind = tree.kindOf(move);
    return {
      name: tree.nameOf(move),
      kind,
      text: tree.proseOf(move),
      lifecycle: lifecycleOf(tree, move),
      review: reviewStateOf(tree, move),
      atRisk: risks(tree).has(move) || shakenDecisions(tree).has(move),
      refuted: standingOf(tree, move) === 'refuted',
      ...(kind === 'finding' && findingFacts(tree, move, above[move]!)),
      ...(kind === 'attempt' && attemptFacts(tree, move)),
    };
  });
}
