import { redactText } from '../../format/credentials.js';
import { Refusal } from '../../format/refusal.js';
import { firstLine, shellWord } from '../../format/text.js';
import type { Manner } from '../../git/transport.js';
import { didYouMean, nearMisses } from '../../reasoning/lookup.js';
import { type Remote, remoteNames, remotesSetUp } from '../../sharing/remotes.js';
import { within } from '../../sharing/site.js';
import { text } from './fields.js';
import type { Session } from './session.js';

// Which remotes a verb talks to, and how.

export const remoteArgument = (help: string) => text(help, { positional: true, value: 'REMOTE' });

const UNATTENDED_SECONDS = 600;

/** A person at a terminal may be asked for a password, and decides how long to wait. */
export function mannerOf({ repo, options }: Session): Manner {
  if (options.offline)
    throw new Refusal('offline', 'this session opens no connection', 'Run it from the command line.');
  const stdin = options.terminal?.streams.stdin;
  // A raw terminal belongs to the TUI.
  return stdin?.isTTY && !stdin.isRaw ? { asks: 'terminal' } : within(repo, UNATTENDED_SECONDS, 'askpass');
}

export function knownRemote({ repo }: Session, name: string): string {
  const names = remoteNames(repo.config);
  if (names.includes(name)) return name;
  throw new Refusal(
    'unknown-remote',
    `there is no remote named ${firstLine(redactText(name).text)}`,
    didYouMean(nearMisses(name, names)) ?? 'Add it with: git remote add NAME URL',
  );
}

/** The remote that is named, or all that were set up. */
export function setUpRemotes(session: Session, name: string | undefined): Remote[] {
  if (name !== undefined) knownRemote(session, name);
  const remotes = remotesSetUp(session.repo.config).filter((remote) => remote.name === (name ?? remote.name));
  if (remotes.length > 0) return remotes;
  throw new Refusal(
    'not-set-up',
    `${name === undefined ? 'no remote is' : `${name} is not`} set up to share the reasoning`,
    `Set it up with: git somatize init ${name === undefined ? 'REMOTE' : shellWord(name)}`,
  );
}
