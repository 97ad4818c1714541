import { isFields } from '../format/event.js';
import { unitNamed } from './reading/units.js';

/** `KiB` is 2¹⁰ bytes, and `kB` a thousand. */
function scaleOf(word: string): { dimension: string; size: number } {
  const unit = unitNamed(word);
  return { dimension: unit?.dimension ?? word, size: unit?.sizes.at(/ib$/i.test(word) ? -1 : 0) ?? 1 };
}

function converted(name: string, value: Record<string, unknown>, from: string, to: string): [string, unknown] {
  const [has, wanted] = [scaleOf(from), scaleOf(to)];
  if (has.dimension !== wanted.dimension) return [`${name} (${from})`, value];
  const scaled = ['value', 'lo', 'hi'].flatMap((field) => {
    const number = value[field];
    // To 15 digits, or 1.02 s would be 1019.9999999999999 ms.
    return typeof number === 'number' ? [[field, Number(((number * has.size) / wanted.size).toPrecision(15))]] : [];
  });
  return [name, { ...value, ...Object.fromEntries(scaled), unit: to }];
}

/**
 * The values of several trials, each name in the unit that it first has, since a program may report 950 ms and then
 * 1.02 s. One that cannot be converted is set apart as `name (unit)`.
 */
export function inCommonUnits<Values extends Record<string, unknown>>(trials: Values[]): Values[] {
  const units = new Map<string, string>();
  return trials.map((values) => {
    const changes = new Map<string, [string, unknown]>();
    for (const name in values) {
      const value = values[name];
      if (!isFields(value) || typeof value.unit !== 'string') continue;
      const unit = units.get(name) ?? units.set(name, value.unit).get(name)!;
      if (unit !== value.unit) changes.set(name, converted(name, value, value.unit, unit));
    }
    if (changes.size === 0) return values;
    return Object.fromEntries(Object.entries(values).map((entry) => changes.get(entry[0]) ?? entry)) as Values;
  });
}
