import { derived, type Investigation } from './investigation.js';
import { NONE } from './store/store.js';

/**
 * Splits the log into chains, about one for each clone that wrote at the same time, and gives each event the last event
 * it follows in every other chain. Events along a chain share that table until a merge changes it.
 */
const vectorClocks = derived(({ log }) => {
  const chain = new Int32Array(log.length);
  const seen: number[][] = [];
  const ends: number[] = [];
  for (let event = 0; event < log.length; event++) {
    const [prev, other] = [log.prev.at(event), log.otherPrev.at(event)];
    let clock = seen[prev] ?? [];
    let own = chain[prev] ?? NONE;
    if (other !== NONE || ends[own] !== prev) {
      const followed = [prev, other].filter((each) => each !== NONE);
      const last = (each: number, id: number) => (chain[each] === id ? each : (seen[each]![id] ?? NONE));
      clock = ends.map((_, id) => Math.max(NONE, ...followed.map((each) => last(each, id))));
      own = clock.findIndex((reached, id) => reached === ends[id]);
      if (own === NONE) own = ends.length;
    }
    chain[event] = own;
    ends[own] = event;
    seen.push(clock);
  }
  return { chain, seen };
});

export const hasMerges = derived(({ log }) => log.ofKind('merge').length > 0, ['merge']);

/** Whether the writer of `event` had seen `earlier`. Coming later in the order does not show that. */
export function follows(tree: Investigation, event: number, earlier: number): boolean {
  if (earlier >= event) return false;
  if (!hasMerges(tree)) return true;
  const { chain, seen } = vectorClocks(tree);
  return chain[event] === chain[earlier] || (seen[event]![chain[earlier]!] ?? NONE) >= earlier;
}
