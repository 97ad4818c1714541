import type { Fields } from '../../format/event.js';
import type { MoveKind, TrialState } from '../../format/vocabulary.js';
import type { LinkVerb } from '../../reasoning/tables.js';
import { shortAuthor } from '../../reasoning/policy.js';
import { cut, DEFAULT_POLICY } from '../bundle.js';

// HypGraph's words and limits for ours.

export const TYPES: Record<MoveKind, string> = {
  question: 'question',
  hypothesis: 'hypothesis',
  attempt: 'experiment',
  finding: 'claim',
  decision: 'decision',
};

export const RUN_STATES: Record<TrialState, string> = {
  running: 'running',
  done: 'succeeded',
  failed: 'failed',
  pruned: 'cancelled',
  interrupted: 'interrupted',
};

export const REVIEWABLE = ['claim', 'result', 'run', 'experiment', 'hypothesis'];

/** For what HypGraph requires and a move does not have. */
export const NOT_RECORDED = 'None was recorded.';

/** Text cut to a field's limit, and long enough for a required one. */
export function fitted(text: string, limit: number): string {
  const whole = text.trim().toWellFormed();
  if (whole.length < 20 && [...whole].length < 10) return `${whole} (no more was said)`.trim();
  return cut(whole, limit) === whole ? whole : `${cut(whole, limit - 1)}…`;
}

const PROSE = new Map([
  ['question', 'text'],
  ['hypothesis', 'statement'],
  ['claim', 'statement'],
  ['experiment', 'aim'],
  ['result', 'summary'],
  ['decision', 'reasons'],
]);

/** A move's text in the field that a type keeps it in. */
export function proseFor(type: string, text: string): Fields {
  const field = PROSE.get(type);
  return field ? { [field]: fitted(text, type === 'decision' ? 3000 : 1500) } : {};
}

const { instrument, operator, importer, system } = DEFAULT_POLICY;

/** These names carry rights in HypGraph, so no person may have one. */
export function authorFor(actor: string): string {
  const name = cut(shortAuthor(actor).trim().toWellFormed(), 40).trim() || 'unknown';
  return [instrument, operator, importer, system].includes(name.toLowerCase()) ? `${name} (author)` : name;
}

export const timeFor = (at: number): string => `${new Date(at).toISOString().slice(0, 19)}+00:00`;

const EVIDENCE = 'claim result';
const REPLACEABLE = 'question hypothesis experiment claim result decision';

/** For each verb, the relations that may stand for it, each with the types at its ends. The first that fits is used. */
const RELATIONS: Partial<Record<LinkVerb, [rel: string, from: string, to: string][]>> = {
  under: [
    ['answers', 'hypothesis', 'question'],
    ['part_of', REPLACEABLE, 'question'],
    ['tests', 'experiment', 'hypothesis'],
    ['motivated_by', 'question hypothesis experiment', `${REPLACEABLE} run`],
  ],
  answers: [['answers', 'claim', 'question']],
  validates: [['supports', EVIDENCE, 'hypothesis']],
  refutes: [['challenges', EVIDENCE, 'hypothesis']],
  supports: [['supports', EVIDENCE, 'claim']],
  challenges: [['challenges', EVIDENCE, 'claim']],
  combines: [['motivated_by', 'experiment', 'experiment']],
  supersedes: REPLACEABLE.split(' ').map((type) => ['supersedes', type, type]),
  corrects: ['claim', 'result', 'decision'].map((type) => ['corrects', type, type]),
  requires: [['requires', 'claim hypothesis', 'claim']],
  'based-on': [['based_on', 'decision', `${EVIDENCE} hypothesis`]],
};

export const relationFor = (verb: LinkVerb, from = '', to = ''): string | undefined =>
  RELATIONS[verb]?.find(
    ([, sources, targets]) => sources.split(' ').includes(from) && targets.split(' ').includes(to),
  )?.[0];

export const dataFor = (rel: string): Fields => (rel === 'tests' ? { expected: NOT_RECORDED } : {});
