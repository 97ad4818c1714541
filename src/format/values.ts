/** `k` of `n` trials. */
export interface Count {
  k: number;
  n: number;
}

/** A number that was reported with more than its size. */
export interface Measured {
  value: number;
  lo?: number;
  hi?: number;
  p?: number;
  unit?: string;
}

/** JSON cannot hold these, so they are stored as words. */
export type NonFinite = 'NaN' | 'Infinity' | '-Infinity';

/** What a trial measured, by name. */
export type Value = number | Count | Measured | NonFinite;
export type Values = Record<string, Value>;
