import type { Values } from '../format/values.js';

export const CLAIM_KINDS = ['finding', 'exclusion', 'inconclusive', 'lead', 'convention'] as const;
export type ClaimKind = (typeof CLAIM_KINDS)[number];

/** A value bound by hand. What it restates must agree with what was recorded. */
export interface Measurement {
  key: string;
  name?: string;
  value?: number | string;
  k?: number;
  n?: number;
  figure?: number;
}

/** The values of one attempt, a set for each of its trials. */
export interface Source {
  name: string;
  trials: Values[];
  /** Treat it as one that the statement names. */
  named?: boolean;
  /** The claim rests on it as much as on its own values. */
  behind?: boolean;
  /** How it was run. */
  invocation?: string;
}

export interface Claim {
  /** `finding` when absent. */
  kind?: ClaimKind;
  statement: string;
  /** Where it holds. Numbers written here may appear in the statement. */
  scope?: string;
  /** How it was run. It is part of the scope, but none of its numbers is the size of an effect. */
  invocation?: string;
  /** The name of the attempt that gave `values`. */
  attempt?: string;
  /** The values behind it, or one set for each seed. With none there is no evidence. */
  values?: Values | Values[];
  /**
   * What it rests on: `key`, `attempt:key`, `key=0.31` or `key=0/50`. When absent, the values that its words name are
   * bound. Its numbers bind themselves either way.
   */
  measure?: (string | Measurement)[];
  /** The values come from an experiment, not from looking on. */
  intervention?: boolean;
  /** The experiment was shown to be able to find an effect. */
  power?: boolean;
  /** How many uses it will be applied to. */
  exposure?: number;
  /** Numbers that any claim of the investigation may use. */
  constants?: number[];
  /** Other attempts, which it names or sits beside. */
  others?: Source[];
}

/** The test behind a claim of significance. Two counts also give their difference and its interval. */
export interface Test {
  p: number;
  /** What was tested: a key, or two counts. */
  of: string;
  difference?: number;
  lo?: number;
  hi?: number;
}

export interface Problem {
  /** Stable, for programs. */
  code: string;
  /** What is wrong, with the arithmetic. */
  message: string;
  /** What to do. It ends with a sentence, in double quotes, that would pass. */
  fix: string;
  /** The words that triggered it. */
  words: string[];
}

export const wholeScope = ({ scope = '', invocation = '' }: Claim): string => `${scope}\n${invocation}`;

/** A value's name as `--measure` takes it. */
export const labelOf = ({ key, attempt }: { key: string; attempt?: string }): string =>
  attempt === undefined ? key : `${attempt}:${key}`;
