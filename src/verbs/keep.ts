import { redactText } from '../format/credentials.js';
import { LIMITS } from '../format/limits.js';
import { shortId } from '../format/text.js';
import { data, text } from './support/fields.js';
import { decoded, readBytes } from './support/files.js';
import { badInput } from './support/input.js';
import type { Session } from './support/session.js';
import { defineVerb } from './support/verb.js';

function withoutCredentials(session: Session, bytes: Uint8Array): Uint8Array {
  const { text, redacted } = redactText(decoded(bytes) ?? '');
  if (redacted.length === 0) return bytes;
  session.notice(`redacted before keeping: ${redacted.join(', ')}`);
  return Buffer.from(text);
}

export default defineVerb({
  summary: 'Store an invocation or a small file in the journal, and print its digest',
  details:
    'A commit is only half of what ran. Keep the other half, and cite it with tried --ran. Credentials in text are redacted.',
  examples: ['keep config.yaml'],
  input: {
    file: text('the file; standard input by default', { positional: true, value: 'FILE' }),
    content: data<string | Uint8Array>('what to keep, instead of a file'),
  },
  async run(session, { file, content }) {
    if (content !== undefined && typeof content !== 'string' && !(content instanceof Uint8Array)) {
      throw badInput('keep', 'content must be text or bytes');
    }
    const hint = 'Keep a summary of it, or record it by hash with run --output.';
    const given =
      content === undefined ? await readBytes(session, { file, limit: LIMITS.kept, hint }) : Buffer.from(content);
    const bytes = given.length > LIMITS.kept ? given : withoutCredentials(session, given);
    return session.write(({ draft }) => {
      const digest = draft.keep(bytes);
      draft.subject = `keep ${shortId(digest)}`;
      return { digest, size: bytes.length };
    });
  },
  text: ({ digest }) => digest,
});
