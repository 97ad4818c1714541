import type { Payload } from '../format/kinds.js';
import { derived } from './investigation.js';

export type Policy = Required<Payload<'policy'>>;

const DEFAULTS: Policy = { reviewers: [], goal: {}, constants: [], state: 'active', strict: false };

export const POLICY_KEYS = Object.keys(DEFAULTS) as (keyof Policy)[];

/** The last word on each setting. */
export const policyOf = derived(
  ({ log }): Policy => {
    const policy = { ...DEFAULTS };
    for (const event of log.ofKind('policy')) {
      const payload = log.payloadOf<'policy'>(event);
      for (const key of POLICY_KEYS) Object.assign(policy, { [key]: payload[key] ?? policy[key] });
    }
    return policy;
  },
  ['policy'],
);

function partsOf(person: string): { name: string; email: string | undefined } {
  const opening = person.lastIndexOf('<');
  const folded = person.toLowerCase();
  return opening < 0 || !person.endsWith('>')
    ? { name: folded.trim(), email: undefined }
    : { name: folded.slice(0, opening).trim(), email: folded.slice(opening + 1, -1) };
}

/** Whether two ways of naming someone (`Name <email>`, a name or an email) mean the same person. */
export function samePerson(one: string, other: string): boolean {
  const [a, b] = [partsOf(one), partsOf(other)];
  if (a.email && b.email) return a.email === b.email && a.name === b.name;
  return a.name === b.name || a.name === b.email || a.email === b.name;
}

/** The same test, for asking of every event's author. */
export function isPerson(person: string): (actor: string) => boolean {
  const known = new Map<string, boolean>();
  return (actor) => known.get(actor) ?? known.set(actor, samePerson(person, actor)).get(actor)!;
}

/** An author without their email, for where room is short. */
export const shortAuthor = (actor: string): string => actor.replace(/ <[^<]*>$/, '');
