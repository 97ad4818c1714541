import { agents } from './groups/agents.js';
import { compare } from './groups/compare.js';
import { chain, commits, correct, link, read, write } from './groups/core.js';
import { evidence } from './groups/evidence.js';
import { exchange } from './groups/exchange.js';
import { record } from './groups/record.js';
import { see } from './groups/see.js';
import { share } from './groups/share.js';
import type { Verb } from './support/verb.js';

/** Every verb by name, under its heading in the help. A command loads only its own. */
export const GROUPS = {
  'Write the reasoning': write,
  Link: link,
  Correct: correct,
  'Judge commits': commits,
  Read: read,
  'Run and compare': { ...record, ...compare },
  Share: share,
  Trust: { ...chain, ...evidence, ...exchange },
  See: see,
  'Work with agents': agents,
};

type Together<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

export type Loaders = Together<(typeof GROUPS)[keyof typeof GROUPS]>;

const LOADERS = new Map(
  Object.values(GROUPS).flatMap((group) => Object.entries(group)) as [string, () => Promise<unknown>][],
);

export const VERB_NAMES = [...LOADERS.keys()];

export const loadVerb = async (name: string): Promise<Verb | undefined> =>
  ((await LOADERS.get(name)?.()) as { default: Verb } | undefined)?.default;

export interface Group {
  heading: string;
  verbs: { name: string; verb: Verb }[];
}

/** For help, completion and the manual. */
export const loadGroups = (): Promise<Group[]> =>
  Promise.all(
    Object.entries(GROUPS).map(async ([heading, group]) => ({
      heading,
      verbs: await Promise.all(Object.keys(group).map(async (name) => ({ name, verb: (await loadVerb(name))! }))),
    })),
  );
