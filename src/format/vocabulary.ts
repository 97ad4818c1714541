import { shortId } from './text.js';

// The words of the stored format. The cache holds their positions in these lists.

export const MOVE_KINDS = ['question', 'hypothesis', 'attempt', 'finding', 'decision'] as const;
export type MoveKind = (typeof MOVE_KINDS)[number];

export const COURSES = ['pursue', 'abandon', 'superseded'] as const;
export type Course = (typeof COURSES)[number];

/** What one move can say of another. */
export const EDGE_VERBS = [
  'answers',
  'validates',
  'refutes',
  'combines',
  'supersedes',
  'corrects',
  'requires',
  'supports',
  'challenges',
  'based-on',
] as const;
export type EdgeVerb = (typeof EDGE_VERBS)[number];

export const CITABLE = ['commit', 'artifact', 'trial', 'source'] as const;
export type Citable = (typeof CITABLE)[number];

export interface Citation {
  what: Citable;
  id: string;
}

export const citationInWords = ({ what, id }: Citation): string => `${what} ${what === 'source' ? id : shortId(id)}`;

export const VERDICTS = ['invalid', 'sound'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const TRIAL_STATES = ['running', 'done', 'failed', 'pruned', 'interrupted'] as const;
export type TrialState = (typeof TRIAL_STATES)[number];

/** How a repeated trial differs from the one it repeats. */
export const DIFFERENCES = ['same_code', 'new_seed', 'new_env', 'new_impl', 'new_data'] as const;

/** Whether a finding's words were held against its trials. */
export const CHECKS = ['unverified', 'checked', 'unchecked'] as const;
export type Check = (typeof CHECKS)[number];

export const POSITIVE_REVIEWS = [
  'checked',
  'pass',
  'reproduced',
  'replicated',
  'separate_implementation',
  'generalizes',
] as const;
export const NEGATIVE_REVIEWS = ['fail', 'not_reproduced', 'not_replicated', 'does_not_generalize'] as const;
export const REVIEW_VERDICTS = [
  ...POSITIVE_REVIEWS,
  ...NEGATIVE_REVIEWS,
  'objection',
  'resolved',
  'inconclusive',
  'comment',
] as const;
export type ReviewVerdict = (typeof REVIEW_VERDICTS)[number];

export const TREE_STATES = ['active', 'archived', 'published'] as const;
export const GOALS = ['min', 'max'] as const;

export const withArticle = (kind: string): string => `${kind === 'attempt' ? 'an' : 'a'} ${kind}`;
