import type { Paint } from '../../../drawing/paint.js';
import { shortId } from '../../../format/text.js';
import { presentCommits } from '../../../git/revisions.js';
import type { Investigation } from '../../../reasoning/investigation.js';
import { ATTEMPT, type Move } from '../../../reasoning/tables.js';
import { Prober } from '../../../record/probe/prober.js';
import { compareSides, type Comparison, filesBetween, type Side, sideOf } from './comparison.js';
import { briefLines } from './lines.js';
import type { Session } from '../session.js';
import type { Lines } from '../verb.js';
import { section } from '../wording.js';

export interface SinceBefore extends Comparison {
  /** The attempt that it is compared with. */
  attempt: string;
}

/** What it supersedes or hangs under; or else the last made beside it; or else the last made at all. */
function attemptBefore(tree: Investigation, attempt: Move): Move | undefined {
  const isAttempt = (move: Move) => tree.moves.kind.at(move) === ATTEMPT;
  const parents = tree.targetsOf(attempt, 'under');
  const named = [...tree.targetsOf(attempt, 'supersedes'), ...parents].find(isAttempt);
  const beside = () =>
    parents.flatMap(
      (parent) => tree.sourcesOf(parent, 'under').findLast((move) => move < attempt && isAttempt(move)) ?? [],
    )[0];
  const last = tree.moves.kind.data.subarray(0, attempt).lastIndexOf(ATTEMPT);
  return named ?? beside() ?? (last < 0 ? undefined : last);
}

/** How an attempt differs from the one before it. No pin is fetched, and no probe command is run. */
export async function sinceBefore(session: Session, tree: Investigation, attempt: Move): Promise<SinceBefore | null> {
  const earlier = attemptBefore(tree, attempt);
  if (earlier === undefined) return null;
  const { repository } = session;
  const sides: [Side, Side] = [sideOf(tree, { move: earlier }), sideOf(tree, { move: attempt })];
  const present = repository
    ? await presentCommits(
        repository,
        sides.flatMap(({ commit }) => commit ?? []),
      )
    : [];
  const isSame = sides[0].commit === sides[1].commit;
  for (const side of sides.filter(({ commit }) => commit && !present.includes(commit))) {
    if (!isSame) side.warnings.push(`no code was compared: ${shortId(side.commit!)} is not here`);
    side.commit = undefined;
  }
  const prober = repository && !isSame ? new Prober(repository, { runsCommand: false }) : undefined;
  const files = await filesBetween(session, sides, false);
  const compare = (using?: Prober) => compareSides(session, tree, sides, using, files);
  // A partial clone may lack what the probe reads, and the move must be shown all the same.
  return { attempt: tree.nameOf(earlier), ...(await compare(prober).catch(() => compare())) };
}

export const sinceBeforeLines = (since: SinceBefore, paint: Paint): Lines =>
  section(`Since ${since.attempt}`, briefLines(since, paint), paint);
