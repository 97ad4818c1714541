// The attempts around a finding, as the claim rules take them.
import type { Claim, Source } from '../../../claims/claim.js';
import { nameAt } from '../../../claims/evidence/binding.js';
import { Prose } from '../../../claims/reading/prose.js';
import type { Investigation } from '../../../reasoning/investigation.js';
import { policyOf } from '../../../reasoning/policy.js';
import { lineage } from '../../../reasoning/shape.js';
import { NONE } from '../../../reasoning/store/store.js';
import { ATTEMPT, HYPOTHESIS, type Move, QUESTION } from '../../../reasoning/tables.js';
import type { Proposed } from './declaring.js';
import { invocationsOf, type Measurement, measurementsIn, scopeOf, trialsBehind } from './trials.js';

/** Of many attempts side by side, the first few are the baselines and the last the rivals. */
const [FIRST_BESIDE, LAST_BESIDE] = [10, 40];

export interface Measured {
  attempt: Move;
  measurements: Measurement[];
  named: boolean;
  /** The finding hangs under it, or cites its trials. */
  behind?: boolean;
}

function measuredAmong(tree: Investigation, attempts: Iterable<Move>, named: boolean): Measured[] {
  return [...new Set(attempts)]
    .map((attempt) => ({ attempt, measurements: measurementsIn(tree, trialsBehind(tree, attempt)), named }))
    .filter(({ measurements }) => measurements.length > 0);
}

export function byAttempt(tree: Investigation, measurements: Measurement[]): Measured[] {
  const groups = new Map<Move, Measured>();
  for (const measurement of measurements) {
    const attempt = tree.trials.attempt.at(measurement.trial);
    if (!groups.has(attempt)) groups.set(attempt, { attempt, measurements: [], named: true, behind: true });
    groups.get(attempt)!.measurements.push(measurement);
  }
  return [...groups.values()];
}

export function attemptsNamedBy(tree: Investigation, { statement, declared: { measure = [] } }: Proposed): Measured[] {
  const text = new Prose(statement);
  const words = text.tokens.flatMap(({ kind }, at) => (kind === 'word' || kind === 'opaque' ? nameAt(text, at) : []));
  const names = new Set([...words, ...measure.flatMap((key) => (key.includes(':') ? key.split(':', 1) : []))]);
  const attempts = [...names].flatMap((name) => tree.named(name.split('@')[0]!, 2));
  return measuredAmong(tree, attempts, true);
}

/** The attempts that share a parent with this one, and those it follows from. Newest first. */
export function attemptsBeside(tree: Investigation, attempt: Move): Measured[] {
  const { moves, trials } = tree;
  const parents = tree.targetsOf(attempt, 'under');
  const loose = () =>
    [...new Set(trials.attempt.data.subarray(0, trials.length))].filter(
      (each) => tree.targetsOf(each, 'under').length === 0,
    );
  const near = parents.length > 0 ? parents.flatMap((parent) => [parent, ...tree.sourcesOf(parent, 'under')]) : loose();
  const run = near.filter(
    (each) =>
      moves.kind.at(each) === ATTEMPT && (moves.lastTrial.at(each) !== NONE || moves.lastCitation.at(each) !== NONE),
  );
  return measuredAmong(tree, [...run.slice(0, FIRST_BESIDE), ...run.slice(-LAST_BESIDE)].reverse(), false);
}

/** An attempt made to test a hypothesis varies something on purpose. A question in between starts afresh. */
function testsHypothesis(tree: Investigation, attempt: Move): boolean {
  const { kind } = tree.moves;
  const above = lineage(tree, [attempt], (move) => kind.at(move) === QUESTION || kind.at(move) === HYPOTHESIS);
  return [...above].some((move) => kind.at(move) === HYPOTHESIS);
}

export function claimFor(
  tree: Investigation,
  { statement, declared }: Proposed,
  own: Measured | undefined,
  others: Measured[],
): Claim {
  const { kind, holds = '', power, exposure, measure } = declared;
  const trialsIn = ({ measurements }: Measured) => measurements.map(({ values }) => values);
  const inScope = [...(own ? [own] : []), ...others.filter(({ named }) => named)];
  return {
    kind,
    statement,
    scope: [...inScope.map(({ attempt }) => scopeOf(tree, attempt)), holds].join('\n'),
    invocation: invocationsOf(inScope.flatMap(({ measurements }) => measurements)),
    attempt: own && tree.nameOf(own.attempt),
    values: own ? trialsIn(own) : [],
    measure,
    intervention: own && testsHypothesis(tree, own.attempt),
    power,
    exposure,
    constants: policyOf(tree).constants,
    others: others.map((each): Source => ({
      name: tree.nameOf(each.attempt),
      trials: trialsIn(each),
      named: each.named,
      behind: each.behind,
      invocation: invocationsOf(each.measurements),
    })),
  };
}
