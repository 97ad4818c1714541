import type { Values } from '../../format/values.js';
import type { ClaimKind } from '../claim.js';

/** What the write-up rules need to know of a move. */
export interface Citable {
  name: string;
  kind: 'question' | 'hypothesis' | 'attempt' | 'finding' | 'decision';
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
  moves: Citable[];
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

/** Names are alike whatever their case or Unicode form. */
export const nameKey = (name: string): string => name.trim().normalize('NFC').toLowerCase();
