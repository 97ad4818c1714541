export type { Count, Measured, Value, Values } from '../format/values.js';
export type { Fact } from '../reasoning/facts/fact.js';
export type { Forward } from '../reasoning/facts/forwards.js';
export type { Curve } from '../reasoning/facts/reader.js';
export type { FleetRow, NodeRow } from '../reasoning/facts/work.js';
export type { TrialRecord } from '../reasoning/trial.js';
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
} from '../verbs/support/trials/readers.js';
export { Recorder, type RecorderOptions } from '../verbs/support/trials/recorder.js';
