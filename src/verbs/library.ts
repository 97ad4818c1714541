import { Queue } from '../journal/queue.js';
import { type Loaders, loadVerb, VERB_NAMES } from './registry.js';
import type { Given } from './support/fields.js';
import type { Session } from './support/session.js';
import { call, type Verb } from './support/verb.js';

type Method<Declared> =
  Declared extends Verb<infer F, infer Result>
    ? object extends Given<F>
      ? (input?: Given<F>) => Promise<Result>
      : (input: Given<F>) => Promise<Result>
    : never;

/** A tree with a method for each verb. Each takes the verb's flags and arguments by name, and gives what `--json` prints. */
export type Tree = { [Name in keyof Loaders]: Method<Awaited<ReturnType<Loaders[Name]>>['default']> } & {
  /** Saves the cache, and lets go of the git processes. */
  close(): Promise<void>;
};

const sessions = new WeakMap<object, Session>();

/** For the parts of the library that are not verbs. */
export const sessionOf = (tree: Tree): Session => sessions.get(tree)!;

export function treeFor(session: Session): Tree {
  // Verbs load at their own pace, and calls must keep their order.
  const loading = new Queue();
  const methods = VERB_NAMES.map((name) => [
    name,
    (input: unknown) => loading.run(() => loadVerb(name)).then((verb) => call(session, name, verb!, input)),
  ]);
  const tree = {
    ...Object.fromEntries(methods),
    close: () => loading.run(() => {}).then(() => session.close()),
  } as Tree;
  sessions.set(tree, session);
  return tree;
}
