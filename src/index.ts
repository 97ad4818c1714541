import { UNTIED } from './git/process.js';
import { type Tree, treeFor } from './verbs/library.js';
import { type OpenOptions, Session } from './verbs/support/session.js';

/** Opens a tree of the repository that holds `cwd`. Any number of processes may have it open at once. */
export async function open(options: OpenOptions = {}): Promise<Tree> {
  // A program that a hook started means the folder it names, not the hook's repository.
  const env = options.env ?? (options.cwd === undefined ? process.env : { ...process.env, ...UNTIED });
  return treeFor(await Session.open({ ...options, env }));
}

export { Refusal } from './format/refusal.js';
export type { Citation, Course, EdgeVerb, MoveKind, Verdict } from './format/vocabulary.js';
export type { EdgeRow, FoldRow, MoveRow, ReadBack } from './reasoning/rows.js';
export type { Standing } from './reasoning/standing.js';
export type { OpenOptions, Tree };
export * from './exports/claims.js';
export * from './exports/drawing.js';
export * from './exports/hypgraph.js';
export * from './exports/record.js';
export * from './exports/sharing.js';
