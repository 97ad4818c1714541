import * as v from 'valibot';
import { isStoredName } from './names.js';
import {
  CHECKS,
  CITABLE,
  COURSES,
  DIFFERENCES,
  EDGE_VERBS,
  GOALS,
  MOVE_KINDS,
  REVIEW_VERDICTS,
  TREE_STATES,
  TRIAL_STATES,
  VERDICTS,
} from './vocabulary.js';

export const isDigest = (text: string): boolean => /^[0-9a-f]{64}$/.test(text);
export const isObjectId = (text: string): boolean => /^[0-9a-f]{40}(?:[0-9a-f]{24})?$/.test(text);

const matching = (test: (text: string) => boolean) => v.custom<string>((is) => typeof is === 'string' && test(is));

const id = v.string();
const ids = v.optional(v.array(id));
const name = matching(isStoredName);
const digest = matching(isDigest);
const objectId = matching(isObjectId);
const flag = v.optional(v.boolean());
const course = v.optional(v.picklist(COURSES));
const check = v.optional(v.picklist(CHECKS));
/** An imported result that could not be had. It has fallen, until it is worded afresh. */
const failed = v.optional(v.boolean());
const citation = v.object({ what: v.picklist(CITABLE), id });
const nothing = v.object({});

/** The payload of each kind of event; docs/format.md gives their meaning. Further keys are kept and ignored. */
export const PAYLOADS = {
  move: v.object({
    kind: v.picklist(MOVE_KINDS),
    name,
    under: ids,
    scope: ids,
    course,
    based_on: ids,
    cites: v.optional(v.array(citation)),
    check,
    compares: ids,
    failed,
  }),
  reword: v.object({ scope: ids, course, check, compares: ids, failed }),
  rename: v.object({ name }),
  hang: v.object({ under: id }),
  says: v.object({ says: v.picklist(EDGE_VERBS), to: id, partly: flag, scope: ids }),
  retract: v.object({ says: v.picklist([...EDGE_VERBS, 'under']), to: id }),
  cite: citation,
  withdraw: nothing,
  restore: nothing,
  note: nothing,
  verdict: v.object({ verdict: v.picklist(VERDICTS) }),
  rewrite: v.object({ to: objectId, tree: v.optional(objectId) }),
  unpin: nothing,
  keep: v.object({ size: v.number() }),
  trial: v.object({
    commit: v.optional(objectId),
    base: v.optional(objectId),
    tree: v.optional(objectId),
    env: v.optional(digest),
    uses: v.optional(v.array(v.string())),
    repeats: v.optional(id),
    differs: v.optional(v.picklist(DIFFERENCES)),
    reported: flag,
  }),
  outcome: v.object({ state: v.picklist(TRIAL_STATES), agrees: flag }),
  review: v.object({ verdict: v.picklist(REVIEW_VERDICTS), on: id }),
  policy: v.object({
    reviewers: v.optional(v.array(v.string())),
    goal: v.optional(v.record(v.string(), v.picklist(GOALS))),
    constants: v.optional(v.array(v.number())),
    state: v.optional(v.picklist(TREE_STATES)),
    strict: flag,
  }),
  take: v.object({ until: matching((time) => !Number.isNaN(Date.parse(time))) }),
  release: nothing,
  order: v.object({ for: v.string(), blind: flag }),
  'order-end': v.object({ order: id, how: v.picklist(['returned', 'cancelled']) }),
  foreign: nothing,
  merge: nothing,
};

export type EventKind = keyof typeof PAYLOADS;
export type Payload<Kind extends EventKind> = v.InferInput<(typeof PAYLOADS)[Kind]>;

export const EVENT_KINDS = Object.keys(PAYLOADS) as EventKind[];

/** Reserved for removing a secret. A program that meets one and cannot apply it neither merges nor pushes. */
export const ERASE = 'erase';

export const isEventKind = (kind: string): kind is EventKind => Object.hasOwn(PAYLOADS, kind);

/** The key of the payload that its kind does not allow, if there is one. */
export function faultyKey(kind: EventKind, payload: unknown): string | undefined {
  const { issues } = v.safeParse(PAYLOADS[kind], payload, { abortEarly: true });
  return issues && (v.getDotPath(issues[0]) ?? 'payload');
}
