import { UNTIED } from './git/process.js';
import { type Tree, treeFor } from './verbs/library.js';
import { type OpenOptions, Session } from './verbs/support/session.js';

/** Opens a tree of the repository that holds `cwd`. Any number of processes may have it open at once. */
export async function open(options: OpenOptions = {}): Promise<Tree> {
  // A program that a hook started means the folder it names, not the hook's repository.
  const env = options.env ?? (options.cwd === undefined ? process.env : { ...process.env, ...UNTIED });
  return treeFor(await Session.open({ ...options, env }));
}

export type { OpenOptions, Tree };
export { Refusal } from './format/refusal.js';
export type { Citation, Course, EdgeVerb, MoveKind, Verdict } from './format/vocabulary.js';
export type { Count, Measured, Value, Values } from './format/values.js';
export { type Bounds, cleanTrialsFor, compareCounts, type Comparison, countBounds } from './claims/arithmetic.js';
export { checkClaim } from './claims/check.js';
export type { Claim, ClaimKind, Measurement, Problem } from './claims/claim.js';
export type { EdgeRow, FoldRow, MoveRow, ReadBack } from './reasoning/rows.js';
export type { Standing } from './reasoning/standing.js';
export type { Fact } from './reasoning/facts/fact.js';
export type { Forward } from './reasoning/facts/forwards.js';
export type { Curve } from './reasoning/facts/reader.js';
export type { FleetRow, NodeRow } from './reasoning/facts/work.js';
export type { TrialRecord } from './reasoning/trial.js';
export { layout } from './drawing/dag/layout.js';
export type { Layout, LayoutCard, LayoutEdge, LayoutOptions, LayoutRows } from './drawing/dag/layout.js';
export { type BundleReport, type Trust, verifyBundle } from './hypgraph/verify/verify.js';
export {
  curve,
  curveCosts,
  facts,
  fleet,
  forwards,
  nodes,
  type Run,
  runs,
  watch,
} from './verbs/support/trials/readers.js';
export { Recorder, type RecorderOptions } from './verbs/support/trials/recorder.js';
export { openRemote, type RemoteOptions } from './verbs/open-remote.js';
