import { isFields } from '../../format/event.js';
import { type Fact, numberOf, STEP_FIELDS, stepOf, valueOf } from '../../reasoning/facts/fact.js';
import { gapIn, isMissing } from './cells.js';

const MEASUREMENT_FIELDS = new Set(['value', 'lo', 'hi', 'p', 'unit', 'k', 'n']);
const DEEPEST = 32;

interface Branch {
  name: string;
  node: unknown;
  step: number | undefined;
}

function* branchesOf({ name, node, step }: Branch): Generator<Branch> {
  if (Array.isArray(node)) {
    // A list of lists is a matrix, whose last cell measures nothing.
    for (const item of node) if (!Array.isArray(item)) yield { name, node: item, step };
    return;
  }
  const fields = node as Record<string, unknown>;
  for (const [key, field] of Object.entries(fields)) {
    if (!STEP_FIELDS.includes(key))
      yield { name: name ? `${name}.${key}` : key, node: field, step: stepOf(fields) ?? step };
  }
}

function measurementAt({ name, node }: Branch): Fact | undefined {
  if (!name || !isFields(node) || !Object.keys(node).every((key) => MEASUREMENT_FIELDS.has(key))) return undefined;
  const measurement = { ...node, fact: name };
  return valueOf(measurement) === undefined ? undefined : measurement;
}

const isBlank = (node: unknown): boolean =>
  node === null || (typeof node === 'string' ? isMissing(node.trim()) : Array.isArray(node) && node.length === 0);

function* factsAt(branch: Branch, depth: number): Generator<Fact> {
  // Bounds the recursion, and ends the walk of a YAML alias that refers to itself.
  if (depth > DEEPEST) throw new Error(`it is nested more than ${DEEPEST} deep`);
  const { name, node, step } = branch;
  const [value, measurement] = [numberOf(node), measurementAt(branch)];
  if (value !== undefined) yield { fact: name || 'value', value, step };
  else if (measurement) yield measurement;
  else if (isBlank(node)) yield* name ? [gapIn(name)] : [];
  else if (typeof node === 'object') for (const each of branchesOf(branch)) yield* factsAt(each, depth + 1);
}

/**
 * The numbers in parsed JSON or YAML as facts, made as they are asked for. Keys join with dots, a list is a series,
 * and `{k, n}` or `{value, lo, hi}` is one measurement.
 */
export const nestedFacts = (document: unknown): Iterable<Fact> => ({
  [Symbol.iterator]: () => factsAt({ name: '', node: document, step: undefined }, 1),
});
