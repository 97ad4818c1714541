import { list, moveArgument, required } from './support/fields.js';
import { say } from './support/saying.js';
import { defineWrite } from './support/verb.js';

export default defineWrite({
  summary: 'Say which attempts an attempt is made of',
  examples: ['combines wider-and-deeper wider deeper'],
  input: {
    from: required(moveArgument('the combination', { also: ['name'] })),
    to: required(list('its ingredients', { positional: true, value: 'MOVE' })),
  },
  plan(writing, input) {
    const { tree, draft } = writing;
    const from = writing.move(input.from);
    for (const to of writing.moves(input.to)) say(writing, from, 'combines', to);
    draft.subject = `combines ${tree.nameOf(from)}`;
    return () => ({ name: tree.nameOf(from), combines: tree.namesOf(tree.targetsOf(from, 'combines')) });
  },
  text: ({ name, combines }, paint) => `${paint.strong(name)} combines ${combines.join(', ')}`,
});
