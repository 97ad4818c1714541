import * as v from 'valibot';
import { isFields } from '../../format/event.js';
import { Refusal } from '../../format/refusal.js';
import { firstLine } from '../../format/text.js';
import { didYouMean, nearMisses } from '../../reasoning/lookup.js';
import { type Field, type Fields, kebab, labelOf, type Parsed } from './fields.js';

const FORMS = {
  text: { schema: v.string(), is: 'text' },
  list: { schema: v.array(v.string()), is: 'a list of texts' },
  flag: { schema: v.boolean(), is: 'true or false' },
  number: { schema: v.pipe(v.number(), v.finite()), is: 'a number' },
  data: { schema: v.unknown(), is: 'anything' },
};

const spellings = new WeakMap<Fields, Map<string, string>>();

/** Each way that a key may be written: as declared, as its long flag, and by its other names. */
function keysOf(fields: Fields): Map<string, string> {
  let keys = spellings.get(fields);
  if (keys) return keys;
  keys = new Map();
  for (const [key, { also = [] }] of Object.entries(fields))
    for (const each of [kebab(key), key, ...also]) keys.set(each, key);
  spellings.set(fields, keys);
  return keys;
}

export const badInput = (verb: string, cause: string, hint?: string): Refusal =>
  new Refusal('bad-input', cause, hint ?? `See: git somatize ${verb} -h`);

function valueOf(verb: string, key: string, field: Field, given: unknown): unknown {
  const value = field.form === 'list' && typeof given === 'string' ? [given] : given;
  if (!v.is(FORMS[field.form].schema, value))
    throw badInput(verb, `${labelOf(key, field)} must be ${FORMS[field.form].is}`);
  if (field.choices && !field.choices.includes(value as string)) {
    const cause = `${JSON.stringify(firstLine(value as string))} is not one of: ${field.choices.join(', ')}`;
    throw badInput(verb, cause, didYouMean(nearMisses(value as string, field.choices)) ?? field.otherwise);
  }
  return value;
}

/** Checks a verb's input, whichever face it came through. */
export function parseInput<F extends Fields>(verb: string, fields: F, given: unknown = {}): Parsed<F> {
  if (!isFields(given)) throw badInput(verb, `${verb} takes an object of named inputs`);
  const keys = keysOf(fields);
  const input: Record<string, unknown> = {};
  for (const spelling in given) {
    const key = keys.get(spelling);
    if (given[spelling] === undefined || given[spelling] === null) continue;
    if (!key)
      throw badInput(verb, `${verb} takes no "${firstLine(spelling)}"`, didYouMean(nearMisses(spelling, keys.keys())));
    if (key in input) throw badInput(verb, `${labelOf(key, fields[key]!)} is given twice`);
    input[key] = valueOf(verb, key, fields[key]!, given[spelling]);
  }
  for (const key in fields) {
    const field = fields[key]!;
    if (field.form === 'list') input[key] ??= [];
    if (field.form === 'flag' && !field.threeWay) input[key] ??= false;
    const missing = field.form === 'list' ? (input[key] as string[]).length === 0 : input[key] === undefined;
    if (field.required && missing) throw badInput(verb, `${verb} needs ${labelOf(key, field)}: ${field.help}`);
  }
  return input as Parsed<F>;
}
