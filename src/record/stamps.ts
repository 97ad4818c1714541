import { sha256 } from '#sha256';
import { isSecretSetting, REDACTED, redactText } from '../format/credentials.js';
import { Refusal } from '../format/refusal.js';
import { firstLine } from '../format/text.js';
import type { TrialRecord } from '../reasoning/trial.js';

/** Where a value came from. */
export type Stamps = Record<string, string>;

export const RESERVED = ['node', 'fingerprint', 'input', 'env', 'run'];
/** What a stamp says when there was no such thing. */
export const NOTHING = 'none';

/** The caller's `KEY=VALUE` pairs. */
export function parseStamps(pairs: string[], notice: (text: string) => void): Stamps {
  const entries = pairs.map((pair): [string, string] => {
    const [, key, value] = /^([\w.-]{1,80})=(.{0,1000})$/su.exec(pair.toWellFormed()) ?? [];
    if (key === undefined || value === undefined) {
      const hint =
        'Write KEY=VALUE, with a key of letters, digits, ".", "_" and "-", and at most 1000 characters of value.';
      throw new Refusal('bad-input', `${JSON.stringify(firstLine(redactText(pair).text))} is not a stamp`, hint);
    }
    if (RESERVED.includes(key.toLowerCase())) {
      throw new Refusal(
        'reserved-stamp',
        `the stamp ${key} is reserved`,
        `${RESERVED.join(', ')} are always recorded. Choose another key.`,
      );
    }
    const clean = isSecretSetting(key, value) ? REDACTED : redactText(value).text;
    if (clean !== value) notice(`redacted a credential in the stamp ${key}`);
    return [key, clean];
  });
  return Object.fromEntries(entries);
}

/** The recorded stamps, then those of the callers that do not pose as one of them. */
export function stamped(
  origin: { node: string; fingerprint: string | null; input: string[]; env: string | null; run: string },
  ...callers: Stamps[]
): Stamps {
  const { node, fingerprint, input, env, run } = origin;
  const own = callers.flatMap(Object.entries).filter(([key]) => !RESERVED.includes(key.toLowerCase()));
  return {
    node,
    fingerprint: fingerprint ?? NOTHING,
    input: input.length === 0 ? NOTHING : `sha256:${input.length === 1 ? input[0] : sha256(input.toSorted().join(''))}`,
    env: env?.slice(0, 12) ?? NOTHING,
    run,
    ...Object.fromEntries(own),
  };
}

/** The stamps of whatever a trial made. */
export const stampsOf = ({ attempt, content, inputs, env, id, stamps }: TrialRecord, more: Stamps = {}): Stamps =>
  stamped(
    { node: attempt, fingerprint: content, input: inputs.map(({ digest }) => digest), env, run: id },
    stamps,
    more,
  );
