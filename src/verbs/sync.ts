import { receivedLines, sentLines } from './support/exchange-lines.js';
import { sync } from './support/exchange.js';
import { remoteArgument } from './support/remotes.js';
import { defineVerb } from './support/verb.js';

export default defineVerb({
  summary: 'Pull the reasoning, then push it',
  examples: ['sync'],
  input: { remote: remoteArgument('a remote that was set up; all of them by default') },
  run: (session, { remote }) => sync(session, remote),
  text: ({ received, sent }, paint) => [received.map(receivedLines), sent.map((each) => sentLines(each, paint, false))],
});
