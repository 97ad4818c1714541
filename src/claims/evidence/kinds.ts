import { stem, stemsOf } from '../reading/stems.js';
import type { Quantity } from './quantities.js';

export const isSuccess = stemsOf(`
  pass succeed success successful ok good correct valid work complete finish load converge recover match solve green`);

const isTrouble = stemsOf(`
  fail error crash timeout leak bug fault panic miss mismatch violation deadlock stall hang drop exception regression
  bad wrong invalid flaky slow lost corrupt broken retry`);

/** A word for how a trial ended, and not for what was tried. */
export const isOutcome = (root: string): boolean => isSuccess(root) || isTrouble(root);

/** The things that a count is of: `requests` in `write_requests_ok`, or in the population `request/write`. */
export function countedThing({
  parts,
  recorded: { population },
}: Quantity): { noun: string; kind?: string } | undefined {
  if (typeof population === 'string') {
    const [noun = '', kind] = population.toLowerCase().split('/').map(stem);
    return { noun, kind };
  }
  const at = parts.findIndex((part) => /^\D{3,}[^su]s$/.test(part) && !isOutcome(stem(part)));
  if (at < 0) return undefined;
  const before = parts[at - 1] ?? '';
  const isKind = /^\D{4,}$/.test(before) && !/(ed|ing|total|over|under|with)$/.test(before) && !isOutcome(stem(before));
  return { noun: stem(parts[at] ?? ''), kind: isKind ? stem(before) : undefined };
}

/** Whether words speak of the counted things, but not of the kind that was counted: "requests" for `write_requests`. */
export function isAnotherKind(quantity: Quantity, stems: Set<string>): boolean {
  const { noun = '', kind } = countedThing(quantity) ?? {};
  return kind !== undefined && stems.has(noun) && !stems.has(kind);
}
