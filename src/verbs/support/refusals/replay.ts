import { examineClaim } from '../../../claims/check.js';
import type { Claim } from '../../../claims/claim.js';
import { ifPossible } from '../../../format/possible.js';
import { Refusal } from '../../../format/refusal.js';
import { Draft } from '../../../journal/draft.js';
import { Investigation } from '../../../reasoning/investigation.js';
import { applyEntry } from '../../../reasoning/replay.js';
import { NONE } from '../../../reasoning/store/store.js';
import { loadVerb } from '../../registry.js';
import { parseInput } from '../input.js';
import type { Session } from '../session.js';
import { Writing } from '../writing.js';
import { codesOf, problemsOf } from './entry.js';
import type { Logged } from './log.js';

export interface Replayed {
  outcome: 'same' | 'different' | 'accepted' | 'skipped';
  codes: string[];
}

/** Drafts the write again and takes it back. Gives the codes that it is refused with. */
async function drafted(session: Session, then: Investigation, { verb: name, author, at, detail }: Logged) {
  const verb = await loadVerb(name);
  if (!verb?.plan) return undefined;
  const { length } = then.log;
  const writing = new Writing(session, new Draft(then, author, Date.parse(at)));
  writing.bulk = true;
  writing.latest = detail.latest;
  try {
    await verb.plan(writing, parseInput(name, verb.input, detail.input));
    return [];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return codesOf(problemsOf(error));
  } finally {
    then.rewind(length);
  }
}

function compared(before: string[], codes: string[] | undefined): Replayed {
  if (!codes) return { outcome: 'skipped', codes: [] };
  return { outcome: codes.length === 0 ? 'accepted' : codes.join() === before.join() ? 'same' : 'different', codes };
}

/** Runs each refusal through today's rules, against the journal as it was, so that only a changed rule shows. */
export async function replay(
  session: Session,
  { log }: Investigation,
  logged: Logged[],
): Promise<Map<Logged, Replayed>> {
  const replayed = new Map<Logged, Replayed>();
  const lastOf = ({ detail: { head } }: Logged) => (head === undefined ? NONE : log.find(head));
  const then = new Investigation();
  for (const each of logged.toSorted((a, b) => lastOf(a) - lastOf(b))) {
    const { claim, input, head } = each.detail;
    let codes = claim ? ifPossible(() => codesOf(examineClaim(claim as Claim).problems)) : undefined;
    const last = lastOf(each);
    if (input !== undefined && (head === undefined || last !== NONE)) {
      while (then.log.length <= last) applyEntry(then, log.entry(then.log.length));
      codes = await drafted(session, then, each);
    }
    replayed.set(each, compared(each.codes, codes));
  }
  return replayed;
}
