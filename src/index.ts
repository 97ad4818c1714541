import { type Tree, treeFor } from './verbs/library.js';
import { type OpenOptions, Session } from './verbs/support/session.js';

/** Opens a tree of the repository that holds `cwd`. Any number of processes may have it open at once. */
export const open = async (options: OpenOptions = {}): Promise<Tree> => treeFor(await Session.open(options));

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
