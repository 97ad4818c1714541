import type { Investigation } from './investigation.js';
import { NONE } from './store/store.js';
import type { Move } from './tables.js';

export interface Lease {
  who: string;
  until: string;
}

/** Who is working on the move at the time `now`. */
export function leaseOn({ moves, log }: Investigation, move: Move, now: number): Lease | undefined {
  const event = moves.lease.at(move);
  if (event === NONE) return undefined;
  const until = Date.parse(log.payloadOf<'take'>(event).until);
  return until > now ? { who: log.actorOf(event), until: new Date(until).toISOString() } : undefined;
}

export function leasesAt(tree: Investigation, now: number): (Lease & { move: Move })[] {
  return tree.log.subjectsOf('take').flatMap((move) => {
    const lease = leaseOn(tree, move, now);
    return lease ? [{ move, ...lease }] : [];
  });
}
