import * as v from 'valibot';
import { messageOf, Refusal } from '../../format/refusal.js';
import { parsePythonJson } from '../../reasoning/facts/fact.js';
import type { Graph, Parts, ProbedNode } from './graph.js';
import { entriesOf, leavesOf, settingsOf, spelled } from './settings.js';

const NODE = v.strictObject({
  node: v.pipe(v.string(), v.nonEmpty()),
  after: v.nullish(v.array(v.string()), []),
  class: v.nullish(v.string()),
  args: v.optional(v.unknown()),
  fingerprint: v.optional(v.unknown()),
  state: v.optional(v.unknown()),
  salt: v.optional(v.unknown()),
  cached: v.nullish(v.boolean(), true),
  mapped: v.nullish(v.boolean(), false),
});
const OUTPUT = v.object({ nodes: v.array(NODE), environment: v.optional(v.unknown()) });

const unusable = (why: string): Refusal =>
  new Refusal(
    'bad-probe',
    `the probe's output cannot be used: ${why}`,
    'It must print one JSON value, such as {"nodes":[{"node":"train","after":[],"args":{},"fingerprint":"…"}]}, and send its logs to standard error.',
  );

/** One digest, or several by name. */
const partsOf = (value: unknown, name: string): Parts =>
  Object.fromEntries(
    leavesOf(value ?? {}, value === undefined || value === null || entriesOf(value) ? '' : name).map(([path, leaf]) => [
      path,
      typeof leaf === 'string' ? leaf : spelled(leaf),
    ]),
  );

const given = (value: unknown): boolean => value !== undefined && value !== null;

function nodeOf({
  node,
  after,
  args,
  fingerprint,
  state,
  salt,
  cached,
  mapped,
  ...rest
}: v.InferOutput<typeof NODE>): ProbedNode {
  return {
    name: node,
    after,
    settings: { ...(given(rest.class) && { class: rest.class! }), ...(given(args) && settingsOf(args, 'args')) },
    code: given(fingerprint) ? partsOf(fingerprint, 'its code') : undefined,
    state: partsOf(state, 'its state'),
    salt: given(salt) ? spelled(salt) : undefined,
    cached,
    mapped,
  };
}

function parse(output: string): Graph {
  const value = parsePythonJson(output);
  const result = v.safeParse(OUTPUT, Array.isArray(value) ? { nodes: value } : value, { abortEarly: true });
  if (!result.success) {
    const [issue] = result.issues;
    const why =
      issue.expected === 'never'
        ? `is not one of ${Object.keys(NODE.entries).join(', ')}`
        : 'is missing or of the wrong type';
    throw unusable(`${v.getDotPath(issue) ?? 'the list of nodes'} ${why}`);
  }
  const nodes = result.output.nodes.map(nodeOf);
  const names = new Set<string>();
  for (const { name } of nodes) {
    if (names.size === names.add(name).size) throw unusable(`two nodes are named ${name}`);
  }
  for (const { name, after } of nodes) {
    const stray = after.find((other) => !names.has(other));
    if (stray !== undefined) throw unusable(`${name} comes after ${stray}, which is not a node`);
  }
  return { nodes, unreadable: {}, environment: partsOf(result.output.environment, 'environment') };
}

/** The graph that a probe command printed. */
export function parseProbeOutput(output: string): Graph {
  try {
    return parse(output);
  } catch (error) {
    if (error instanceof SyntaxError) throw unusable(`it is not JSON (${messageOf(error)})`);
    throw error instanceof RangeError ? unusable('it is nested too deeply') : error;
  }
}
