import { loadGroups, loadVerb } from '../verbs/registry.js';
import type { Field } from '../verbs/support/fields.js';
import type { Verb } from '../verbs/support/verb.js';
import { FACE_NAMES, FACES } from './faces.js';
import { COMMON, flagsOf } from './options.js';

/** A command's declaration. One that is not a verb may export its own as `declared`, and otherwise takes no input. */
export async function declarationOf(name: string): Promise<Verb | undefined> {
  if (!Object.hasOwn(FACES, name)) return loadVerb(name);
  const face = FACES[name]!;
  if (!face.summary) return undefined;
  const loaded = await face.load();
  const bare = { summary: face.summary, examples: [], input: {}, run: async () => {} };
  return 'declared' in loaded ? (loaded.declared as Verb) : bare;
}

/** Every command that a person would type, under its heading in the help. */
export async function everyCommand(): ReturnType<typeof loadGroups> {
  const others = await Promise.all(FACE_NAMES.map(async (name) => ({ name, verb: (await declarationOf(name))! })));
  return [...(await loadGroups()), { heading: 'Other', verbs: others }].filter(({ verbs }) => verbs.length > 0);
}

export const ownFlagsOf = (verb: Verb): [string, Field][] => flagsOf(verb).filter(([key]) => !(key in COMMON));
