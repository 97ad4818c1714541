import type { Claim } from '../../../claims/claim.js';
import { Refusal } from '../../../format/refusal.js';
import type { Session } from '../session.js';

/** What was asked for and refused. */
export interface Asked {
  verb: string;
  given: unknown;
  /** It came after other writes in one `apply`, so the journal alone is not what it met. */
  midway?: boolean;
  /** All that the claim rules were given. */
  claim?: Claim;
  /** What they judged, which for a rewording need not be in the input. */
  statement?: string;
}

// Not on the error itself: callers print errors, and the input may hold the credential that it was refused for.
const traces = new WeakMap<Refusal, Partial<Asked>>();

/** Tells the log what only the thrower knows, and what was known of the refusal that this one wraps. */
export function traced(refusal: Refusal, trace: Partial<Asked>, wrapped = refusal): Refusal {
  traces.set(refusal, { ...traces.get(wrapped), ...trace });
  return refusal;
}

/** Does some of a verb's work, and logs the refusal if that is a write which the rules turn down. */
export async function loggingRefusal<T>(session: Session, asked: Asked, task: () => Promise<T>): Promise<T> {
  try {
    return await task();
  } catch (error) {
    // A log that cannot be written must not hide the refusal itself.
    if (error instanceof Refusal && session.repository) {
      const { logRefusal } = await import('./entry.js');
      await logRefusal(session, { ...asked, ...traces.get(error) }, error).catch(() => {});
    }
    throw error;
  }
}
