import { Refusal } from '../format/refusal.js';
import { defineVerb } from './support/verb.js';

export default defineVerb({
  summary: "Print the hash of the journal's last event",
  details: 'It vouches for everything before it. Publish it, and verify --head shows later that nothing was rewritten.',
  examples: ['head'],
  input: {},
  journalOnly: true,
  async run(session) {
    const { head } = await session.read();
    if (!head)
      throw new Refusal('empty-journal', 'the journal is empty, so it has no head', 'Start with: git somatize ask');
    return { head };
  },
  text: ({ head }) => head,
});
