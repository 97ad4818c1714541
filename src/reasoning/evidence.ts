import { append } from '../format/lists.js';
import { DIFFERENCES } from '../format/vocabulary.js';
import { citedBy, commitsOf, SOURCE, trialsOf } from './citing.js';
import { derived, type Investigation } from './investigation.js';
import { writtenBlind } from './orders.js';
import { isFallen, trialBroke } from './risk.js';
import { speakers } from './standing.js';
import { NONE } from './store/store.js';
import { ATTEMPT, FINDING, type Move, type Trial } from './tables.js';
import { trialStands } from './withdrawal.js';

/** From the weakest to the strongest. */
const PROFILES = [
  'unverified',
  'agent_reported',
  'lab_recorded',
  'project_rerun',
  'separate_implementation',
  'new_data',
  'external',
] as const;
export type Profile = (typeof PROFILES)[number];

const RAISED_TO: Record<(typeof DIFFERENCES)[number], Profile> = {
  same_code: 'project_rerun',
  new_seed: 'project_rerun',
  new_env: 'project_rerun',
  new_impl: 'separate_implementation',
  new_data: 'new_data',
};

const stronger = (a: Profile, b: Profile): Profile => (PROFILES.indexOf(a) < PROFILES.indexOf(b) ? b : a);

const ranThrough = (tree: Investigation, trial: Trial) => trialStands(tree, trial) && !trialBroke(tree, trial);

/** A repeat that agrees raises both itself and the trial it repeats. */
const repeated = derived((tree) => {
  const { trials } = tree;
  const raised = new Map<Trial, Profile>();
  for (const repeat of trials.agrees.rowsWith(1)) {
    const original = trials.repeats.at(repeat);
    if (original === NONE || !ranThrough(tree, repeat) || !ranThrough(tree, original)) continue;
    const profile = RAISED_TO[DIFFERENCES[trials.differs.at(repeat)]!];
    for (const trial of [original, repeat]) raised.set(trial, stronger(raised.get(trial) ?? profile, profile));
  }
  return raised;
});

interface Supporter {
  profile: Profile;
  /** Where it came from. Supporters that share a root are one line of evidence. */
  roots: string[];
  /** The events that made it and its trials. */
  made: number[];
}

function trialSupporter(tree: Investigation, trial: Trial): Supporter {
  const { trials, lists } = tree;
  const profile = repeated(tree).get(trial) ?? (trials.reported.at(trial) === 1 ? 'agent_reported' : 'lab_recorded');
  const data = lists.items(trials.uses.at(trial)).map((label) => `label ${label}`);
  return { profile, roots: [`trial ${trial}`, ...data], made: [trials.event.at(trial)] };
}

/** The sources that a move cites and, for a finding, its trials that stand. One that broke was still seen, and is a risk. */
function ownSupporters(tree: Investigation, move: Move): Supporter[] {
  const trials = trialsOf(tree, move).filter((trial) => trialStands(tree, trial));
  return [
    ...citedBy(tree, move, SOURCE).map((label): Supporter => ({
      profile: 'external',
      roots: [`label ${label}`],
      made: [],
    })),
    ...trials.map((trial) => trialSupporter(tree, trial)),
  ];
}

/** A finding as one supporter, given what stands behind it in turn. */
function findingSupporter(tree: Investigation, finding: Move, behind: Supporter[]): Supporter {
  const measured = (move: Move) => tree.moves.kind.at(move) === ATTEMPT && commitsOf(tree, move).length > 0;
  const attempts = () => tree.targetsOf(finding, 'under').filter(measured);
  const roots = behind.length > 0 ? behind.flatMap((each) => each.roots) : attempts().map((move) => `attempt ${move}`);
  return {
    profile: behind.map((each) => each.profile).reduce(stronger, 'unverified'),
    roots: roots.length > 0 ? roots : ['no provenance'],
    made: [tree.moves.event.at(finding), ...behind.flatMap((each) => each.made)],
  };
}

/** Its own, and the findings that validate or support it. Support goes one step: it is not passed along a chain. */
function supportersOf(tree: Investigation, move: Move): Supporter[] {
  const [verb, behind] =
    tree.moves.kind.at(move) === FINDING
      ? (['supports', ownSupporters] as const)
      : (['validates', supportersOf] as const);
  const findings = tree.sourcesOf(move, verb).filter((finding) => speakers(tree)(finding) && !isFallen(tree, finding));
  return [
    ...ownSupporters(tree, move),
    ...findings.map((finding) => findingSupporter(tree, finding, behind(tree, finding))),
  ];
}

function groupedByRoots(supporters: Supporter[]): Supporter[][] {
  const sharing = new Map<string, Supporter[]>();
  for (const supporter of supporters) {
    for (const root of supporter.roots) append(sharing, root, supporter);
  }
  const ungrouped = new Set(supporters);
  const lines = [];
  for (const first of ungrouped) {
    const line = new Set([first]);
    for (const supporter of line) {
      ungrouped.delete(supporter);
      for (const root of supporter.roots) for (const other of sharing.get(root)!.splice(0)) line.add(other);
    }
    lines.push([...line]);
  }
  return lines;
}

export interface Evidence {
  evidence: Profile;
  independent_lines: number;
  /** The lines that hold something written blind, under an order that has ended. */
  blind_lines: number;
}

/** What stands behind a finding or a hypothesis. */
export function evidenceFor(tree: Investigation, move: Move): Evidence {
  const supporters = supportersOf(tree, move);
  const lines = supporters.length === 0 ? [] : groupedByRoots(supporters);
  const isBlind = ({ made }: Supporter) => made.some((event) => writtenBlind(tree).get(event)?.end);
  return {
    evidence: supporters.map((each) => each.profile).reduce(stronger, 'unverified'),
    independent_lines: lines.length,
    blind_lines: lines.filter((line) => line.some(isBlind)).length,
  };
}
