import type { Values } from '../../format/values.js';
import type { MoveKind } from '../../format/vocabulary.js';
import type { ClaimKind } from '../claim.js';

/** What the write-up rules need to know of a move. */
export interface Citable {
  name: string;
  kind: MoveKind;
  text: string;
  lifecycle: 'active' | 'withdrawn' | 'superseded';
  review: 'unchecked' | 'checked' | 'contested' | 'needs_revalidation';
  atRisk?: boolean;
  /** A hypothesis that the findings go against. */
  refuted?: boolean;
  claimKind?: ClaimKind;
  /** For an attempt, the values of each standing trial; for a finding, those it binds. */
  values?: Values[];
  /** A finding that was recorded without its checks. Its figures are no source for a paper's. */
  skippedChecks?: boolean;
  /** A finding that rests on a test. */
  tested?: boolean;
  /** Invocations, and where a finding is said to hold. */
  scope?: string;
  /** The names of the questions that a finding bears on. */
  questions?: string[];
}

export interface Investigation {
  /** Whatever the name's case or Unicode form. One move is always the same object. */
  named(name: string): Citable | undefined;
  /** In the order of making. */
  ofKind(...kinds: MoveKind[]): Citable[];
  constants?: number[];
}

export interface Remark {
  /** From 1. */
  line: number;
  level: 'error' | 'warning' | 'note';
  code: string;
  excerpt: string;
  message: string;
}
