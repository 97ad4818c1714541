import { shortId } from '../../format/text.js';
import { hangAlso, make } from '../../verbs/support/making.js';
import type { Session } from '../../verbs/support/session.js';

/** What a commit was for: an attempt that is there already, or a new one, perhaps under a new question. */
export type Purpose = { under: string[] } & (
  { cite: string } | { name: string | undefined; message: string; question?: string }
);

export async function recordAttempt(session: Session, commit: string, purpose: Purpose): Promise<void> {
  const said = await session.write(async (writing) => {
    const { tree, draft } = writing;
    const citation = { what: 'commit', id: await writing.citable(commit) } as const;
    if ('cite' in purpose) {
      const move = writing.move(purpose.cite);
      const ref = (writing.latest = tree.idOf(move));
      draft.add({ kind: 'cite', ref, payload: citation });
      hangAlso(writing, move, purpose.under);
      draft.subject = `cite ${tree.nameOf(move)}`;
      return `${tree.nameOf(move)} cites ${shortId(commit)}`;
    }
    const { name, message, question } = purpose;
    const asked = question
      ? [tree.idOf(make(writing, 'question', { name: undefined, message: question, under: [] }))]
      : [];
    const move = make(
      writing,
      'attempt',
      { name, message, under: [...purpose.under, ...asked] },
      { cites: [citation] },
    );
    const parents = tree.namesOf(tree.targetsOf(move, 'under')).join(', ');
    return `recorded ${tree.nameOf(move)}${parents && ` under ${parents}`}, citing ${shortId(commit)}`;
  });
  session.notice(`somatize: ${said}`);
}
