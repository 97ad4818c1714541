import { sha256 } from '#sha256';
import { redactText } from '../format/credentials.js';
import { LIMITS } from '../format/limits.js';
import { shortId } from '../format/text.js';
import { findCommit, readCommit } from '../git/revisions.js';
import { trialWithId } from '../reasoning/citing.js';
import { keptBy } from '../reasoning/lookup.js';
import { NONE } from '../reasoning/store/store.js';
import { readTrial } from '../reasoning/trial.js';
import { describeEnvironment } from '../record/environment.js';
import { NOTHING, parseStamps, stamped, type Stamps, stampsOf } from '../record/stamps.js';
import type { KeptBody } from '../record/values.js';
import { data, list, text } from './support/fields.js';
import { decoded, readBytes } from './support/files.js';
import { badInput } from './support/input.js';
import type { Session } from './support/session.js';
import { keepEnvironment, recordedPath } from './support/trials/code.js';
import { defineVerb } from './support/verb.js';
import type { Writing } from './support/writing.js';

function withoutCredentials(session: Session, bytes: Uint8Array): Uint8Array {
  const { text, redacted } = redactText(decoded(bytes) ?? '');
  if (redacted.length === 0) return bytes;
  session.notice(`redacted before keeping: ${redacted.join(', ')}`);
  return Buffer.from(text);
}

/** From inside a run, a value is that trial's. Otherwise all that is known is where it was kept. */
async function originOf({ session, tree, draft }: Writing, digest: string, own: Stamps): Promise<KeptBody> {
  const { repo, cwd, env } = session;
  const running = trialWithId(tree, env.SOMATIZE_TRIAL ?? '');
  if (running !== NONE) {
    const trial = readTrial(tree, running);
    return { stamps: stampsOf(trial, own), trial: trial.id, commit: trial.commit ?? undefined };
  }
  const commit = await findCommit(repo, 'HEAD');
  const fingerprint = (commit && (await readCommit(repo, commit))?.content) ?? null;
  const environment = await describeEnvironment(
    undefined,
    { root: repo.workTree ?? cwd, cwd, env },
    repo.config.all('somatize.env'),
  );
  const origin = { node: 'keep', fingerprint, input: [digest], env: keepEnvironment(draft, environment), run: NOTHING };
  return { stamps: stamped(origin, own), commit };
}

export default defineVerb({
  summary: 'Store an invocation or a small file in the journal, and print its digest',
  details:
    "A commit is only half of what ran. Keep the other half, and cite it with tried --ran. Credentials in text are redacted. Called by a program under run, it stamps the value as that trial's.",
  examples: ['keep config.yaml'],
  input: {
    file: text('the file; standard input by default', { positional: true, value: 'FILE' }),
    stamp: list('something to say of the value', { value: 'KEY=VALUE' }),
    content: data<string | Uint8Array>('what to keep, instead of a file'),
  },
  async run(session, { file, stamp, content }) {
    if (content !== undefined && typeof content !== 'string' && !(content instanceof Uint8Array)) {
      throw badInput('keep', 'content must be text or bytes');
    }
    const own = parseStamps(stamp, session.notice);
    const hint = 'Keep a summary of it, or record it by hash with run --output.';
    const given =
      content === undefined ? await readBytes(session, { file, limit: LIMITS.kept, hint }) : Buffer.from(content);
    const bytes = given.length > LIMITS.kept ? given : withoutCredentials(session, given);
    const digest = sha256(bytes);
    const { cwd, env, repo } = session;
    const path = file && file !== '-' ? recordedPath({ root: repo.workTree ?? cwd, cwd, env }, file) : undefined;
    return session.write(async (writing) => {
      const { draft, tree } = writing;
      const saysMore = keptBy(tree, digest) === NONE || stamp.length > 0 || env.SOMATIZE_TRIAL;
      // Outside the project, only a file's name is anybody else's business.
      if (saysMore)
        draft.keep(bytes, { ...(await originOf(writing, digest, own)), path: path?.replace(/^\/.*\//, '') });
      draft.subject = `keep ${shortId(digest)}`;
      return { digest, size: bytes.length };
    });
  },
  text: ({ digest }) => digest,
});
