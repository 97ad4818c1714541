import { receivedLines, sentLines } from './support/exchange-lines.js';
import { pull, push } from './support/exchange.js';
import { remoteArgument } from './support/remotes.js';
import { defineVerb } from './support/verb.js';

export default defineVerb({
  summary: 'Pull the reasoning, then push it',
  examples: ['sync'],
  input: { remote: remoteArgument('a remote that was set up; all of them by default') },
  run: async (session, { remote }) => ({
    received: await pull(session, remote),
    sent: await push(session, remote, {}),
  }),
  text: ({ received, sent }, paint) => [received.map(receivedLines), sent.map((each) => sentLines(each, paint, false))],
});
