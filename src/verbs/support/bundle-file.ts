import * as v from 'valibot';
import { LIMITS } from '../../format/limits.js';
import { ifPossible } from '../../format/possible.js';
import { Refusal } from '../../format/refusal.js';
import { DEFAULT_POLICY } from '../../hypgraph/bundle.js';
import { text } from './fields.js';
import { readText } from './files.js';
import type { Session } from './session.js';

/** What a verifier takes from its caller and never from the bundle. */
export const trustOptions = {
  head: text('a published head at which the chain must end: 16 digits or more', { value: 'HEX' }),
  policy: text("the policy that a bundle's publisher gives, as JSON or a file of it", { value: 'FILE' }),
};

async function policyFrom(session: Session, given: string) {
  const json = given.trimStart().startsWith('{')
    ? given
    : await readText(session, { file: given, limit: LIMITS.line, hint: 'Give the policy alone.' });
  const [name, names] = [v.optional(v.string()), v.optional(v.array(v.string()))];
  const schema = v.strictObject({
    reviewers: names,
    instrument: name,
    operator: name,
    importer: name,
    system: name,
    max_creates_per_minute: v.optional(v.number()),
    extra_reserved: names,
  });
  const { success, output, issues } = v.safeParse(
    schema,
    ifPossible(() => JSON.parse(json) as unknown),
  );
  if (success) return output;
  const field = v.getDotPath(issues[0]);
  throw new Refusal(
    'bad-input',
    field ? `the policy's ${field} is unknown, or of the wrong type` : 'the policy is not a JSON object',
    `Give any of the fields of ${JSON.stringify(DEFAULT_POLICY)}`,
  );
}

/** Reads a HypGraph bundle from a file or standard input, and verifies it. */
export async function verifyFile(session: Session, file: string, { head, policy }: { head?: string; policy?: string }) {
  const trust = { head, policy: policy === undefined ? undefined : await policyFrom(session, policy) };
  const hint = 'Export one investigation at a time.';
  const bundle = await readText(session, { file, limit: LIMITS.input, hint });
  return (await import('../../hypgraph/verify/verify.js')).verifyBundle(bundle, trust);
}
