import type { Entry } from '../format/event.js';
import type { Pack } from '../git/pack.js';
import type { Investigation } from '../reasoning/investigation.js';

/** Works out a write's result while git makes the write. A long one should give way now and then, so that git can go on. */
export type Report<T> = () => T | Promise<T>;

/** A write or a merge, ready to be made. */
export interface Change<T> {
  report: Report<T>;
  pack?: Pack;
  /** The commits to pin first. */
  pins?: string[];
  /** The new tip. */
  to?: string;
  /** Events to take in once the ref has moved. A write's own are in the investigation already. */
  entries?: Entry[];
  /** The whole investigation at the new tip, where there was none before. */
  replayed?: Investigation;
}
