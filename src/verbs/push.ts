import { sentLines } from './support/exchange-lines.js';
import { push } from './support/exchange.js';
import { flag } from './support/fields.js';
import { remoteArgument } from './support/remotes.js';
import { defineVerb } from './support/verb.js';

export default defineVerb({
  summary: 'Send the reasoning now, without the code',
  details:
    "It merges and tries again if someone was first, and never forces. A pin goes only once the remote's branches or tags contain its commit. With --tree NAME, that tree is sent from now on.",
  examples: ['push', 'push --pins --dry-run', 'push --tree side-study'],
  input: {
    remote: remoteArgument('a remote that was set up; all of them by default'),
    pins: flag('also send, and list, cited code that the remote lacks: it may hold secrets'),
    dryRun: flag('say what would be sent, and send nothing', { short: 'n' }),
  },
  run: async (session, { remote, pins, dryRun }) => ({
    dry_run: dryRun,
    sent: await push(session, remote, { pins, dryRun, publishing: true }),
  }),
  status: ({ sent }) => (sent.some(({ pins }) => pins.trouble !== null) ? 1 : 0),
  text: ({ sent, dry_run }, paint) => sent.map((each) => sentLines(each, paint, dry_run)),
});
