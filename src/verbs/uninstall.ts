import { remotesSetUp } from '../sharing/remotes.js';
import { undo } from '../sharing/setup.js';
import { remoteArgument, setUpRemotes } from './support/remotes.js';
import { defineVerb } from './support/verb.js';

export default defineVerb({
  summary: 'Undo init, and keep the journal',
  details: 'It removes the hooks, the refspec and the notes. The journal and its pins stay, here and on the remote.',
  examples: ['uninstall', 'uninstall upstream'],
  input: { remote: remoteArgument('stop sharing with this remote only') },
  run: async (session, { remote }) =>
    undo(session.site, remote === undefined ? remotesSetUp(session.repo.config) : setUpRemotes(session, remote)),
  text: ({ remotes, hooks, stranded }) => [
    remotes.length > 0 && `The reasoning is no longer shared with ${remotes.join(', ')}.`,
    hooks && 'The hooks and the notes are removed. The journal is kept.',
    stranded.map((path) => `Your earlier hook is at ${path}: another has taken its place.`),
  ],
});
