import type { Entry } from '../format/event.js';
import type { Pack } from '../git/pack.js';
import type { Investigation } from '../reasoning/investigation.js';

/** A write or a merge, ready to be made. */
export interface Change<T> {
  /** Called while git stores the objects, since it may take as long. */
  report(): T;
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
