import { isObjectId } from '../format/kinds.js';
import type { Investigation } from '../reasoning/investigation.js';
import { NONE } from '../reasoning/store/store.js';

/**
 * The links to record, old commit and new, from post-rewrite's input. A step that a later one amended is passed over,
 * and so are commits that the journal does not mention, and links that it has.
 */
export function linksToRecord({ commits, rewrites }: Investigation, input: string): [string, string][] {
  const pairs = input.split('\n').map((line) => line.trim().split(' ', 2) as [string, string]);
  const next = new Map(pairs.filter(([old, made]) => isObjectId(old) && isObjectId(made ?? '') && old !== made));
  return [...next.keys()].flatMap((old): [string, string][] => {
    const from = commits.find(old);
    if (from === NONE) return [];
    const steps = new Set([old]);
    for (const step of steps) if (next.has(step)) steps.add(next.get(step)!);
    const made = [...steps].at(-1)!;
    const known = rewrites.from.rowsWith(from).some((row) => rewrites.to.at(row) === commits.find(made));
    return known ? [] : [[old, made]];
  });
}
