import { shellWord } from '../../../format/text.js';
import { entriesOf, leavesOf } from '../settings.js';
import { fieldOf, listOf, selected } from './documents.js';

const MOST_STAGES = 10_000;
const PLACEHOLDER = /(?<!\\)\$\{([^${}]*)\}/g;

/** The variables in reach, the innermost first. */
export type Variables = unknown[];

/** How a mapping is spread into flags: the `[parsing]` section of DVC's config. */
export interface FlagStyle {
  negated: boolean;
  repeated: boolean;
}

const isComposite = (value: unknown): boolean => Array.isArray(value) || entriesOf(value) !== undefined;

/** As Python prints it, since the lock file holds the command that resulted. */
function printed(value: unknown): string {
  if (typeof value !== 'number') return value === null ? 'None' : String(value);
  if (!Number.isFinite(value)) return String(value).toLowerCase().replace('inity', '');
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e16)) return value.toExponential().replace(/(?<=e[+-])\d$/, '0$&');
  return Number.isInteger(value) ? value.toFixed(1) : String(value);
}

function flagsOf(mapping: unknown, { negated, repeated }: FlagStyle): string {
  const word = (value: unknown) =>
    typeof value === 'string'
      ? shellWord(value).replaceAll(`'\\''`, `'"'"'`)
      : printed(value)
          .replace(/^true$/, 'True')
          .replace(/^false$/, 'False');
  const flags = leavesOf(mapping).flatMap(([name, value]) => {
    if (typeof value === 'boolean') return value ? `--${name}` : negated ? `--no-${name}` : [];
    const words = entriesOf(value) ? [] : (Array.isArray(value) ? value : [value]).map(word);
    return words.map((each, index) => (repeated || index === 0 ? `--${name} ${each}` : each));
  });
  return flags.join(' ');
}

function lookUp(expression: string, variables: Variables): unknown {
  const path = expression.replaceAll('[', '.').replaceAll(']', '').replaceAll(' ', '');
  const found = variables.map((scope) => selected(scope, path)).filter((value) => value !== undefined);
  if (found.length === 0) throw new Error(`\${${expression}} is not defined in any file that git holds`);
  // Several files may each give part of one mapping.
  return found.length > 1 && entriesOf(found[0])
    ? new Map(found.reverse().flatMap((each) => entriesOf(each) ?? []))
    : found[0];
}

/** A definition with every `${…}` filled in. A placeholder that stands alone keeps its value's type. */
export function resolved(template: unknown, variables: Variables, style: FlagStyle): unknown {
  const inner = (each: unknown) => resolved(each, variables, style);
  if (Array.isArray(template)) return template.map(inner);
  if (template instanceof Map) return new Map([...template].map(([key, each]) => [inner(key), inner(each)]));
  if (typeof template !== 'string' || !template.includes('${')) return template;
  const [first] = template.matchAll(PLACEHOLDER);
  if (first?.[0] === template) return lookUp(first[1]!, variables);
  const filled = template.replace(PLACEHOLDER, (_, expression: string) => {
    const value = lookUp(expression, variables);
    return entriesOf(value) ? flagsOf(value, style) : printed(value);
  });
  return filled.replaceAll('\\${', '${');
}

export interface Instance {
  name: string;
  definition: unknown;
  /** `item` and `key`. */
  own: Record<string, unknown>;
}

function keyedItems(items: unknown): [key: string, item: unknown][] {
  // DVC drops a key that is not text.
  if (items instanceof Map) return [...items].filter(([key]) => typeof key === 'string');
  if (!Array.isArray(items)) return entriesOf(items) ?? [];
  const numbered = items.some(isComposite);
  return items.map((item, index) => [numbered ? String(index) : printed(item), item]);
}

function combinations(name: string, matrix: unknown): [key: string, item: unknown][] {
  let rows: [keys: string[], item: [string, unknown][]][] = [[[], []]];
  for (const [axis, given] of entriesOf(matrix) ?? []) {
    const values = listOf(given);
    if (rows.length * values.length > MOST_STAGES) throw new Error(`${name} makes more than ${MOST_STAGES} stages`);
    rows = rows.flatMap(([keys, item]) =>
      values.map((value, index): (typeof rows)[number] => [
        [...keys, isComposite(value) ? axis + index : printed(value)],
        [...item, [axis, value]],
      ]),
    );
  }
  return rows.map(([keys, item]) => [keys.join('-'), new Map(item)]);
}

/** The stages that one definition stands for, under the names DVC gives them: one, or many by `foreach` or `matrix`. */
export function instancesOf(name: string, definition: unknown, variables: Variables, style: FlagStyle): Instance[] {
  const [each, matrix] = ['foreach', 'matrix'].map((key) => resolved(fieldOf(definition, key), variables, style));
  if (each === undefined && matrix === undefined) return [{ name, definition, own: {} }];
  return (matrix === undefined ? keyedItems(each) : combinations(name, matrix)).map(([key, item]) => ({
    name: `${name}@${key}`,
    definition: matrix === undefined ? fieldOf(definition, 'do') : definition,
    own: Array.isArray(each) ? { item } : { item, key },
  }));
}
