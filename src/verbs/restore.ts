import { Refusal } from '../format/refusal.js';
import { isClashing } from '../reasoning/clashes.js';
import { watchBlast } from '../reasoning/consequences.js';
import { NONE } from '../reasoning/store/store.js';
import { whySilenced } from '../reasoning/withdrawal.js';
import { message, moveArgument, required } from './support/fields.js';
import { defineWrite } from './support/verb.js';
import { withdrawable } from './support/withdrawing.js';
import { blastLines, indented } from './support/wording.js';
import { optionalText } from './support/writing.js';

export default defineWrite({
  summary: 'Undo a withdrawal',
  examples: ['restore short-lost'],
  input: {
    name: required(moveArgument('what was withdrawn', { also: ['move', 'trial'] })),
    message: message('why', () => false),
  },
  plan(writing, input) {
    const { tree, draft } = writing;
    const { name, id, withdrawn } = withdrawable(writing, input.name, 'restore');
    if (!withdrawn && !isClashing(tree, 'withdrawal', name)) {
      const hint = 'If it fell with an invalid commit, use: git somatize verdict sound REV';
      throw new Refusal('not-withdrawn', `${name} is not withdrawn by hand`, hint);
    }
    const blast = writing.watch(watchBlast);
    draft.add({ kind: 'restore', ref: id, body: optionalText(input.message) });
    draft.subject = `restore ${name}`;
    const move = tree.moveWithId(id);
    return async () => ({
      name,
      id,
      still: (move !== NONE && whySilenced(tree, move)) || null,
      blast_radius: await blast(),
    });
  },
  text: ({ name, still, blast_radius }, paint) => [
    `${paint.strong(name)} is restored`,
    still && indented(paint.alarm(`it still does not count: ${still}`)),
    blastLines(blast_radius, paint),
  ],
});
