import { receivedLines } from './support/exchange-lines.js';
import { pull } from './support/exchange.js';
import { remoteArgument } from './support/remotes.js';
import { defineVerb } from './support/verb.js';

export default defineVerb({
  summary: "Fetch, verify and merge other people's reasoning, without the code",
  details: 'A journal whose chain is broken is refused, and nothing here changes.',
  examples: ['pull', 'pull upstream'],
  input: { remote: remoteArgument('a remote that was set up; all of them by default') },
  run: async (session, { remote }) => ({ received: await pull(session, remote) }),
  text: ({ received }) => received.map(receivedLines),
});
