import { labelOf, type Measurement, type Problem } from '../claim.js';
import { readDigits, roundsTo } from '../reading/numerals.js';
import { contentStems, partsOf } from '../reading/stems.js';
import { distance, thresholdNamed } from '../reading/thresholds.js';
import { isAnotherKind } from './kinds.js';
import { quantityInWords, thresholdOf, type Quantity } from './quantities.js';

/** Reads `key`, `key=0.31` and `key=0/50`. */
function readMeasurement(text: string): Measurement {
  const at = text.lastIndexOf('=');
  if (at < 0) return { key: text };
  const [key, restated] = [text.slice(0, at), text.slice(at + 1).trim()];
  const [k, n] = restated.split('/');
  return n === undefined ? { key, value: restated } : { key, k: Number(k), n: Number(n) };
}

function restatesValue({ value, count }: Quantity, written: number | string): boolean {
  const printed = readDigits(String(written).replace(/^[-+]|%$/g, ''));
  if (String(written).startsWith('-') !== value < 0) return false;
  return [value, ...(Math.abs(value) <= 1 ? [value * 100] : []), ...(count ? [count.k] : [])].some((each) =>
    roundsTo(each, printed),
  );
}

function namesAnotherCount(quantity: Quantity, name: string): boolean {
  if (!quantity.count) return false;
  const [named, made] = [thresholdNamed(name), thresholdOf(quantity)];
  if (named && made) {
    const boundary = made.inclusive ?? thresholdNamed(quantity.key)?.inclusive;
    if (distance(named, made) !== 0 || named.above !== made.above || named.inclusive !== boundary) return true;
  }
  const stems = contentStems(partsOf(name));
  return stems.some((root) => !quantity.stems.includes(root)) && isAnotherKind(quantity, new Set(stems));
}

function agrees(quantity: Quantity, { name, value, k, n, figure }: Measurement): boolean {
  const counts = quantity.count ? [quantity.count, ...quantity.seedCounts] : [];
  if ((k ?? n) !== undefined && !counts.some((count) => count.k === (k ?? count.k) && count.n === (n ?? count.n)))
    return false;
  if (figure !== undefined && figure !== thresholdOf(quantity)?.figure) return false;
  return (value === undefined || restatesValue(quantity, value)) && !(name && namesAnotherCount(quantity, name));
}

/** The quantities bound by hand. A measurement with a problem binds nothing. */
export function bindByHand(
  measure: (string | Measurement)[],
  all: Quantity[],
): { bound: Quantity[]; problems: Problem[] } {
  if (!measure.length) return { bound: [], problems: [] };
  const byLabel = new Map(all.map((quantity) => [labelOf(quantity), quantity]));
  const bound = new Set<Quantity>();
  const problems: Problem[] = [];
  const known = [...byLabel.keys()].slice(0, 12).join(', ') || 'nothing';
  for (const entry of measure) {
    const measurement =
      typeof entry !== 'string' ? entry : byLabel.has(entry) ? { key: entry } : readMeasurement(entry);
    const key = measurement?.key;
    const quantity = byLabel.get(key);
    const words = [typeof entry === 'string' ? entry : JSON.stringify(entry)];
    const refuse = (code: string, message: string, fix: string) => problems.push({ code, message, fix, words });
    if (typeof key !== 'string' || !key.trim()) {
      refuse('MEASUREMENT_MALFORMED', 'A measurement names no key.', `Name one of: ${known}.`);
    } else if (!quantity) {
      refuse('MEASUREMENT_UNKNOWN_FIELD', `No number or count was recorded as ${key}.`, `Name one of: ${known}.`);
    } else if (!agrees(quantity, measurement)) {
      const message = `${words[0]} is not what was recorded: ${quantityInWords(quantity)}.`;
      refuse('MEASUREMENT_MISMATCH', message, `Bind ${key} by its key alone.`);
    } else bound.add(quantity);
  }
  return { bound: [...bound], problems };
}
