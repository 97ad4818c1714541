import { messageOf, Refusal } from '../../format/refusal.js';
import { shortId } from '../../format/text.js';
import { type LastCommit, lastCommit } from '../../git/last-commit.js';
import { commitsOf, movesCiting } from '../../reasoning/citing.js';
import { predecessorsOf } from '../../reasoning/commits.js';
import { NONE } from '../../reasoning/store/store.js';
import { ATTEMPT } from '../../reasoning/tables.js';
import type { Session } from '../../verbs/support/session.js';
import { recordAttempt } from './attempt.js';

const [TRIED, UNDER] = ['Somatize-Tried', 'Somatize-Under'];

async function fromTrailers(session: Session, last: LastCommit, name: string | undefined, under: string[]) {
  const tree = await session.read();
  const named = name === undefined ? NONE : session.findMove(tree, name);
  const isAttempt = named !== NONE && tree.moves.kind.at(named) === ATTEMPT;
  const cited = isAttempt ? commitsOf(tree, named) : [];
  const { commit, amended, message } = last;
  // An amended message keeps its trailers, and the citation stays on what was first recorded.
  const earlier = amended ? [amended, ...predecessorsOf(tree, amended)] : [];
  const wasRecorded = (each: string) =>
    name === undefined ? movesCiting(tree, each).length > 0 : cited.includes(each);
  if ([commit, ...earlier].some(wasRecorded)) return;
  if (cited.length > 0) throw new Error(`${name} already cites ${shortId(cited[0]!)}`);
  await recordAttempt(session, commit, isAttempt ? { cite: name!, under } : { name, message, under });
}

/** `ask` is given by the script when a person may be at the terminal. */
export async function postCommit(session: Session, [mode]: string[]): Promise<void> {
  const last = await lastCommit(session.repo, [TRIED, UNDER]);
  if (last.replayed) return;
  const [names = [], under = []] = last.trailers;
  if (names.length + under.length === 0) {
    if (mode === 'ask') await (await import('./prompt.js')).askAbout(session, last);
    return;
  }
  try {
    for (const name of names.length > 0 ? names : [undefined]) await fromTrailers(session, last, name, under);
  } catch (error) {
    const near = error instanceof Refusal && error.hint.startsWith('Did you') ? ` ${error.hint}` : '';
    throw new Error(`${messageOf(error)}.${near} Use: git somatize tried NAME --cites ${shortId(last.commit)}`);
  }
}
