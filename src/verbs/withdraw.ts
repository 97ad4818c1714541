import { watchBlast } from '../reasoning/consequences.js';
import { message, moveArgument, required } from './support/fields.js';
import { defineWrite } from './support/verb.js';
import { withdrawable } from './support/withdrawing.js';
import { blastLines } from './support/wording.js';
import { proseFrom } from './support/writing.js';

export default defineWrite({
  summary: 'Withdraw one finding, attempt or trial, and see what that moves',
  details:
    'For noise or a wrong reading. Where the code itself was wrong, use verdict, which reaches all that cites it.',
  examples: ['withdraw short-lost -m "I read the wrong column."'],
  input: {
    name: required(moveArgument('a finding, an attempt, or the id of a trial', { also: ['move', 'trial'] })),
    message: message('why'),
  },
  plan(writing, input) {
    const { name, id } = withdrawable(writing, input.name, 'withdraw');
    const blast = writing.watch(watchBlast);
    writing.draft.add({ kind: 'withdraw', ref: id, body: { text: proseFrom(input.message) } });
    writing.draft.subject = `withdraw ${name}`;
    return async () => ({ name, id, blast_radius: await blast() });
  },
  text: ({ name, blast_radius }, paint) => [`${paint.strong(name)} is withdrawn`, blastLines(blast_radius, paint)],
});
