import { labelOf } from '../../../claims/claim.js';
import type { Citable, Investigation as Citables } from '../../../claims/writeup/record.js';
import { ifPossible } from '../../../format/possible.js';
import { MOVE_KINDS } from '../../../format/vocabulary.js';
import { checkOf, storedClaimOf } from '../../../reasoning/claim.js';
import { derived, type Investigation } from '../../../reasoning/investigation.js';
import { findMove } from '../../../reasoning/lookup.js';
import { policyOf } from '../../../reasoning/policy.js';
import { reviewStateOf } from '../../../reasoning/reviews.js';
import { risks, shakenDecisions } from '../../../reasoning/risk.js';
import { hangingOrder } from '../../../reasoning/shape.js';
import { standingOf } from '../../../reasoning/standing.js';
import { NONE } from '../../../reasoning/store/store.js';
import { type Move, QUESTION } from '../../../reasoning/tables.js';
import { lifecycleOf } from '../../../reasoning/withdrawal.js';
import { invocationsOf, measurementsIn, scopeOf, trialsBehind } from './trials.js';

const MOST_QUESTIONS = 32;

/** For each move, the nearest questions above it. */
const questionsAbove = derived((tree): Move[][] => {
  const above: Move[][] = [];
  for (const move of hangingOrder(tree)) {
    const inherited = tree
      .targetsOf(move, 'under')
      .flatMap((parent) => (tree.moves.kind.at(parent) === QUESTION ? parent : above[parent]!));
    above[move] = [...new Set(inherited)].slice(0, MOST_QUESTIONS);
  }
  return above;
});

type Facts = Pick<Citable, 'claimKind' | 'scope' | 'values' | 'tested'>;

function findingFacts(tree: Investigation, finding: Move): Facts {
  const { kind, holds, values = [], test } = storedClaimOf(tree, finding);
  const bound = values.length > 0 ? [Object.fromEntries(values.map((each) => [labelOf(each), each.value]))] : [];
  return { claimKind: kind, scope: holds, values: bound, tested: test !== undefined };
}

function attemptFacts(tree: Investigation, attempt: Move): Facts {
  const measurements = measurementsIn(tree, trialsBehind(tree, attempt));
  return {
    values: measurements.map(({ values }) => values),
    scope: `${scopeOf(tree, attempt)}\n${invocationsOf(measurements)}`,
  };
}

/** A paper cites few of the moves, so nothing is worked out until a rule asks. */
class LazyCitable implements Citable {
  private known: Facts | undefined;

  constructor(
    private readonly tree: Investigation,
    private readonly move: Move,
  ) {}

  get name() {
    return this.tree.nameOf(this.move);
  }
  get kind() {
    return this.tree.kindOf(this.move);
  }
  get text() {
    return this.tree.proseOf(this.move);
  }
  get lifecycle() {
    return lifecycleOf(this.tree, this.move);
  }
  get review() {
    return reviewStateOf(this.tree, this.move);
  }
  get atRisk() {
    return risks(this.tree).has(this.move) || shakenDecisions(this.tree).has(this.move);
  }
  get refuted() {
    return standingOf(this.tree, this.move) === 'refuted';
  }
  get skippedChecks() {
    return checkOf(this.tree, this.move) === 'unchecked';
  }
  get claimKind() {
    return this.facts.claimKind;
  }
  get scope() {
    return this.facts.scope;
  }
  get values() {
    return this.facts.values;
  }
  get tested() {
    return this.facts.tested;
  }

  get questions() {
    const { tree, move } = this;
    return tree.namesOf([...tree.targetsOf(move, 'answers'), ...questionsAbove(tree)[move]!]);
  }

  private get facts(): Facts {
    const { tree, move, kind } = this;
    return (this.known ??=
      kind === 'finding' ? findingFacts(tree, move) : kind === 'attempt' ? attemptFacts(tree, move) : {});
  }
}

/** The investigation as the write-up rules take it, until it next changes. */
export function citablesIn(tree: Investigation): Citables {
  const made = new Array<Citable>(tree.moves.length);
  const citable = (move: Move) => (made[move] ??= new LazyCitable(tree, move));
  return {
    constants: policyOf(tree).constants,
    named(name) {
      // A name that a merge gave to two moves cites neither.
      const move = ifPossible(() => findMove(tree, name)) ?? NONE;
      return move === NONE ? undefined : citable(move);
    },
    ofKind: (...kinds) =>
      kinds
        .flatMap((kind) => tree.moves.kind.rowsWith(MOVE_KINDS.indexOf(kind)))
        .sort((a, b) => a - b)
        .map(citable),
  };
}
