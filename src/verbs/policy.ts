import { isActor } from '../format/event.js';
import { firstLine } from '../format/text.js';
import { TREE_STATES } from '../format/vocabulary.js';
import { type Policy, POLICY_KEYS, policyOf } from '../reasoning/policy.js';
import { choice, flag, list, type Parsed, setting } from './support/fields.js';
import { badInput } from './support/input.js';
import { defineVerb } from './support/verb.js';
import { refuseCredential, type Writing } from './support/writing.js';

const CLEARABLE = ['reviewers', 'goal', 'constants'];

const input = {
  reviewer: list('add someone whose reviews count; with none named, anyone but the author', {
    value: 'WHO',
    also: ['reviewers'],
  }),
  goal: list('which way a value is better: NAME=min or NAME=max', { value: 'GOAL' }),
  constant: list('add a number that any finding may use', { value: 'N', also: ['constants'] }),
  clear: list(`empty one of these first: ${CLEARABLE.join(', ')}`, { value: 'SETTING' }),
  state: choice('an archived or published tree takes no writes', TREE_STATES, { value: 'STATE' }),
  strict: setting('refuse unchecked and unverified findings'),
  noStrict: flag('allow them again'),
};
type Input = Parsed<typeof input>;

const refusal = (typed: string, isNot: string, hint?: string) =>
  badInput('policy', `"${firstLine(typed)}" is not ${isNot}`, hint);

function reviewerFrom(typed: string): string {
  if (!isActor(typed.trim())) throw refusal(typed, 'a name or an email');
  return typed.trim().toWellFormed();
}

/** `recall=max`, `max:recall`, or `max` alone for a value that has no goal of its own. */
function goalFrom(typed: string): [string, 'min' | 'max'] {
  const { name = '*', way } =
    (
      /^(?:(?<name>.+)[=:])?(?<way>min|max)(?:imi[sz]e)?$/i.exec(typed) ??
      /^(?<way>min|max)(?:imi[sz]e)?[=: ](?<name>.+)$/i.exec(typed)
    )?.groups ?? {};
  if (!way) throw refusal(typed, 'a goal', 'Give NAME=min or NAME=max, such as: --goal recall=max');
  return [name.trim().toWellFormed(), way.toLowerCase() as 'min' | 'max'];
}

function constantFrom(typed: string): number {
  const digits = typed
    .trim()
    .replace(/%$/, '')
    .replace(/[,_](?=\d{3}(?!\d))/g, '');
  if (digits === '' || !Number.isFinite(Number(digits))) throw refusal(typed, 'a number');
  return Number(digits);
}

function changed(was: Policy, { reviewer, goal, constant, clear, state = was.state, strict, noStrict }: Input): Policy {
  if (strict && noStrict) throw badInput('policy', '--strict and --no-strict cannot both be given');
  for (const key of clear) if (!CLEARABLE.includes(key)) throw refusal(key, `one of: ${CLEARABLE.join(', ')}`);
  for (const text of [...reviewer, ...goal]) refuseCredential(text);
  const kept = <Key extends keyof Policy>(key: Key) => (clear.includes(key) ? undefined : was[key]);
  return {
    reviewers: [...new Set([...(kept('reviewers') ?? []), ...reviewer.map(reviewerFrom)])],
    goal: { ...kept('goal'), ...Object.fromEntries(goal.map(goalFrom)) },
    constants: [...new Set([...(kept('constants') ?? []), ...constant.map(constantFrom)])],
    state,
    strict: strict ?? (was.strict && !noStrict),
  };
}

// Only what changed is written, so that two clones can change different settings without a clash.
function plan({ tree, draft }: Writing, given: Input): () => Policy {
  const was = policyOf(tree);
  const policy = changed(was, given);
  const keys = POLICY_KEYS.filter((key) => JSON.stringify(policy[key]) !== JSON.stringify(was[key]));
  if (keys.length > 0)
    draft.add({ kind: 'policy', payload: Object.fromEntries(keys.map((key) => [key, policy[key]])) });
  draft.subject = `policy ${keys.join(' ')}`;
  return () => policy;
}

export default defineVerb({
  summary: "Show or set the tree's reviewers, goal, constants, state and strictness",
  details: 'The policy is in the journal, so it is shared and has a history. With no options it is printed.',
  examples: [
    'policy',
    'policy --reviewer b@example.org --goal recall=max',
    'policy --strict',
    'policy --state published',
  ],
  input,
  journalOnly: true,
  plan,
  async run(session, given) {
    const sets =
      given.strict === false || Object.values(given).some((value) => (Array.isArray(value) ? value.length > 0 : value));
    return sets
      ? session.writeReporting((writing) => plan(writing, given))
      : structuredClone(policyOf(await session.read()));
  },
  text({ reviewers, goal, constants, state, strict }, paint) {
    const goals = Object.entries(goal).map(([name, way]) => (name === '*' ? way : `${name}=${way}`));
    return [
      `state: ${state}`,
      `strict: ${strict ? 'yes' : 'no'}`,
      `reviewers: ${reviewers.join(', ') || paint.faint('anyone but the author')}`,
      `goal: ${goals.join(', ') || paint.faint('none')}`,
      `constants: ${constants.join(', ') || paint.faint('none')}`,
    ];
  },
});
