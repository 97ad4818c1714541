import { type Fact, numberOf, STEP_FIELDS, stepOf, valueOf } from '../../reasoning/facts/fact.js';

const MEASUREMENT_FIELDS = new Set(['value', 'lo', 'hi', 'p', 'unit', 'k', 'n']);
const DEEPEST = 32;

/**
 * The numbers in parsed JSON or YAML as facts. Keys join with dots, a list is a series, and `{k, n}` or
 * `{value, lo, hi}` is one measurement.
 */
export function nestedFacts(document: unknown): Fact[] {
  const facts: Fact[] = [];
  const pending = [{ name: '', node: document, step: undefined as number | undefined, depth: 0 }];
  for (let next; (next = pending.pop());) {
    const { name, node, step } = next;
    const depth = next.depth + 1;
    // Also ends the walk of a YAML alias that refers to itself.
    if (depth > DEEPEST) throw new Error(`it is nested more than ${DEEPEST} deep`);
    if (typeof node !== 'object' || node === null) {
      const value = numberOf(node);
      if (value !== undefined) facts.push({ fact: name || 'value', value, step });
    } else if (Array.isArray(node)) {
      // A list of lists is a matrix, whose last cell measures nothing.
      for (const item of node.toReversed()) if (!Array.isArray(item)) pending.push({ name, node: item, step, depth });
    } else {
      const fields = node as Record<string, unknown>;
      const measurement = { ...fields, fact: name };
      if (
        name &&
        Object.keys(fields).every((key) => MEASUREMENT_FIELDS.has(key)) &&
        valueOf(measurement) !== undefined
      ) {
        facts.push(measurement);
        continue;
      }
      const inner = stepOf(fields) ?? step;
      for (const [key, field] of Object.entries(fields).reverse()) {
        if (!STEP_FIELDS.includes(key))
          pending.push({ name: name ? `${name}.${key}` : key, node: field, step: inner, depth });
      }
    }
  }
  return facts;
}
