import { readDigits, type Numeral } from './numerals.js';
import type { Prose } from './prose.js';
import { unitNamed, type Unit } from './units.js';

const PART = String.raw`(\d+(?:\.\d+)?) ?(h|hrs?|hours?|m|mins?|minutes?|s|secs?|seconds?)(?![a-z])`;
const DURATION = new RegExp(`${PART} ?${PART}(?: ?${PART})?(?!\\d)`, 'y');
const SECONDS: Record<string, number> = { h: 3600, m: 60, s: 1 };

/** `1h 23m`, `4m12s` or "2 min 5 s" as one number of its smallest unit, with the token after it. */
export function readDuration(
  { source, tokens }: Prose,
  at: number,
): (Numeral & { unit: Unit | undefined; to: number }) | undefined {
  DURATION.lastIndex = tokens[at]!.start;
  const found = DURATION.exec(source);
  if (!found) return undefined;
  let [seconds, smallest, step, to] = [0, Infinity, 1, at];
  for (let group = 1; found[group] !== undefined; group += 2) {
    const [digits, size] = [found[group]!, SECONDS[found[group + 1]![0]!]!];
    // "5 s 9 s" is two times.
    if (size >= smallest || (group > 1 && Number(digits) >= 60)) return undefined;
    seconds += Number(digits) * size;
    [smallest, step] = [size, readDigits(digits).step];
  }
  while ((tokens[to]?.start ?? Infinity) < DURATION.lastIndex) to++;
  return { value: seconds / smallest, step, unit: unitNamed(smallest === 1 ? 's' : 'min'), to };
}
