import { Refusal } from '../format/refusal.js';
import { linesToAdd } from '../sharing/hooks/install.js';
import { remoteNames, remotesSetUp } from '../sharing/remotes.js';
import { setUp } from '../sharing/setup.js';
import { receivedLines } from './support/exchange-lines.js';
import { knownRemote, mannerOf, remoteArgument } from './support/remotes.js';
import type { Session } from './support/session.js';
import { defineVerb } from './support/verb.js';

/** One that is set up already, the only one, or the one that a plain `git push` goes to. */
async function likelyRemote({ repo }: Session): Promise<string | undefined> {
  const { config } = repo;
  const names = remoteNames(config);
  const [earlier] = remotesSetUp(config);
  if (earlier || names.length <= 1) return earlier?.name ?? names[0];
  const branch = await repo.text(['branch', '--show-current']);
  const keys = [`branch.${branch}.pushremote`, 'remote.pushdefault', `branch.${branch}.remote`];
  const pushedTo = keys.map((key) => config.get(key)).find((name) => names.includes(name!));
  if (pushedTo) return pushedTo;
  throw new Refusal(
    'bad-input',
    `there are several remotes: ${names.join(', ')}`,
    'Name one: git somatize init REMOTE',
  );
}

export default defineVerb({
  summary: 'Make the reasoning travel with git push, pull and clone',
  details:
    "It installs the hooks, adds a fetch refspec, shows notes in git log and takes in the remote's journal. It sends nothing: the next git push does. Running it again mends what is missing.",
  examples: ['init', 'init upstream'],
  input: { remote: remoteArgument('the remote that may have the reasoning; where git push goes by default') },
  async run(session, { remote }) {
    const name = remote === undefined ? await likelyRemote(session) : knownRemote(session, remote);
    return setUp(session.site, name, mannerOf(session));
  },
  text: ({ remote, hooks, received }) => [
    remote === null
      ? 'The reasoning stays here, since there is no remote. Once there is, run this again.'
      : `The reasoning is shared with ${remote}${hooks.to_add.length > 0 ? '' : ': git push sends it, and git pull brings it'}.`,
    received?.trees.some(({ outcome }) => outcome !== 'current') && receivedLines(received),
    linesToAdd(hooks),
  ],
});
