// What the log keeps of a refused write.
import type { Problem } from '../../../claims/claim.js';
import { findCredential } from '../../../format/credentials.js';
import { isActor, isFields } from '../../../format/event.js';
import { exceeds, LIMITS } from '../../../format/limits.js';
import { ifPossible } from '../../../format/possible.js';
import type { Refusal } from '../../../format/refusal.js';
import { MOVE_KINDS } from '../../../format/vocabulary.js';
import { NONE } from '../../../reasoning/store/store.js';
import { loadVerb } from '../../registry.js';
import type { Fields } from '../fields.js';
import { isSentence } from '../making.js';
import type { Session } from '../session.js';
import type { Asked } from './hook.js';
import { append, type Entry, refusalLogOf } from './log.js';
import { typeOf, WRITES } from './writes.js';

const LONGEST_TEXT = 1500;
const LARGEST_INPUT = 16 * 1024;
const WITHHELD = 'what was given holds what looks like a credential, and is not kept';

const cut = (text: unknown): string => (typeof text === 'string' ? text.slice(0, LONGEST_TEXT).toWellFormed() : '');

/** Whether a credential starts in any of the text that could be kept. It may end beyond the cut. */
function holdsCredential(given: unknown): boolean {
  const isSecret = (text: unknown) => typeof text === 'string' && findCredential(text.slice(0, 2 * LARGEST_INPUT));
  const values = new Set([given]);
  for (const value of values) {
    if (isSecret(value)) return true;
    if (typeof value === 'object' && value) for (const each of Object.entries(value).flat()) values.add(each);
  }
  return false;
}

function within<T>(limit: number, value: T): T | undefined {
  const json = ifPossible(() => JSON.stringify(value));
  return json === undefined || exceeds(json, limit) ? undefined : value;
}

/** The name and the text that were typed. The input may be anything, since its shape may be what was refused. */
function typedIn(fields: Fields, given: unknown): { name: string; statement: string } {
  const input = isFields(given) ? given : {};
  const key = ['name', 'child', 'from', 'rev'].find((each) => each in fields);
  const name = key && [key, ...(fields[key]!.also ?? [])].map((each) => input[each]).find(Boolean);
  const lone = input.message === undefined && isSentence(name);
  return { name: lone ? '' : cut(name), statement: cut(lone ? name : input.message).trim() };
}

export const problemsOf = ({ code, message, hint, details }: Refusal): Entry['detail']['problems'] =>
  code === 'claim-refused'
    ? (details as { problems: Problem[] }).problems
    : [{ code, message: cut(message), fix: cut(hint) }];

export const codesOf = (problems: { code: string }[]): string[] => problems.map(({ code }) => code).sort();

/** Logs a refusal, if it is of a write and by a rule. */
export async function logRefusal(session: Session, asked: Asked, refusal: Refusal): Promise<void> {
  const { code } = refusal;
  const type = typeOf(code);
  if (!type || !WRITES.has(asked.verb)) return;
  const [verb, author, tree] = await Promise.all([loadVerb(asked.verb), session.author(), session.journal.read()]);
  if (!isActor(author)) return;
  const idOf = (name: string) => {
    const move = ifPossible(() => session.findMove(tree, name)) ?? NONE;
    return move === NONE ? undefined : tree.idOf(move);
  };
  const { given } = asked;
  const secret = code === 'credential' || holdsCredential([given, refusal.message]);
  const typed = typedIn(verb!.input, given);
  const makes = (MOVE_KINDS as readonly unknown[]).includes(WRITES.get(asked.verb));
  // These two turn on who asks and through what, which a replay cannot set up again.
  const bySeat = code === 'sealed' || (code === 'must-be-checked' && session.options.alwaysChecked);
  const replayable = !secret && verb!.plan && !asked.midway && !bySeat && !asked.claim;
  append(refusalLogOf(session), {
    at: new Date(session.now()).toISOString(),
    author,
    verb: asked.verb,
    type,
    op: makes ? 'create' : 'revise',
    node: (!makes && idOf(typed.name)) || null,
    name: holdsCredential(typed.name) ? '' : typed.name,
    statement: secret ? '' : cut(asked.statement ?? typed.statement),
    codes: codesOf(problemsOf(refusal)),
    detail: {
      problems: secret ? [{ code, message: WITHHELD, fix: '' }] : problemsOf(refusal),
      head: tree.head,
      latest: idOf('@'),
      claim: secret ? undefined : within(LIMITS.line, asked.claim),
      input: replayable ? within(LARGEST_INPUT, given ?? {}) : undefined,
    },
  });
}
