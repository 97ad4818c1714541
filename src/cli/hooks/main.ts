import { messageOf, Refusal } from '../../format/refusal.js';
import { Session } from '../../verbs/support/session.js';
import { sessionOptions } from '../command.js';
import { notice, print } from '../output.js';

type Handler = (session: Session, words: string[]) => Promise<void>;

/** One with no `failure` to warn of fails the git command instead. */
const HANDLERS: Record<string, { load(): Promise<Handler>; failure?: string; offline?: boolean }> = {
  'push-guard': { load: async () => (await import('./guard.js')).guard },
  'pre-push': { load: async () => (await import('./remote.js')).prePush, failure: 'the reasoning was not sent' },
  'post-merge': { load: async () => (await import('./remote.js')).postMerge, failure: 'the reasoning was not fetched' },
  'post-commit': {
    load: async () => (await import('./post-commit.js')).postCommit,
    failure: 'the attempt was not recorded',
    offline: true,
  },
  'post-rewrite': {
    load: async () => (await import('./post-rewrite.js')).postRewrite,
    failure: 'the rewrite was not recorded',
    offline: true,
  },
};

/** What the hooks' scripts call. Trouble costs one line. */
export async function main([name = '', ...words]: string[]): Promise<number> {
  if (name === 'probe') {
    print((await import('../../sharing/hooks/health.js')).ALIVE);
    return 0;
  }
  if (!Object.hasOwn(HANDLERS, name)) {
    throw new Refusal('bad-input', "this command is for git's hooks", 'Install them with: git somatize init');
  }
  const { load, failure, offline } = HANDLERS[name]!;
  // Exiting stops a git that is talking to a remote, which a signal to our process group does not reach.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));
  let session;
  try {
    const [opened, handle] = await Promise.all([Session.open({ ...sessionOptions({}), offline }), load()]);
    await handle((session = opened), words);
  } catch (error) {
    if (!failure) throw error;
    notice(`warning: ${failure}: ${messageOf(error).replace(/\s*\n\s*/g, ' ')}`);
  } finally {
    await session?.close();
  }
  return 0;
}
