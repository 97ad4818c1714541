import { basename } from 'node:path';
import type { View } from '../../drawing/account.js';
import { movesIn } from '../../drawing/overview.js';
import { DEFAULT_TREE } from '../../journal/refs.js';
import { commitsOf } from '../../reasoning/citing.js';
import type { Investigation } from '../../reasoning/investigation.js';
import type { Session } from './session.js';
import { staleAt } from './comparing/stale.js';

export interface Asked {
  /** Only this move and what is beneath it. */
  name?: string | undefined;
  allLines?: boolean;
  title?: string | undefined;
}

function titleOf({ repository, treeName }: Session): string {
  if (treeName !== DEFAULT_TREE) return treeName;
  return (repository?.workTree && basename(repository.workTree)) || 'Investigation';
}

/** What a figure or a report of the investigation needs to know beside it. */
export async function viewOf(session: Session, tree: Investigation, { name, allLines, title }: Asked): Promise<View> {
  const from = name === undefined ? undefined : session.move(tree, name);
  const commits = new Set(movesIn(tree, { from }).flatMap((move) => commitsOf(tree, move)));
  return {
    title: title ?? (from === undefined ? titleOf(session) : tree.nameOf(from)),
    now: session.now(),
    from,
    allLines,
    stale: await staleAt(session, [...commits]),
  };
}
