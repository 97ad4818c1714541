import { moveArgument, moveList, required } from './support/fields.js';
import { defineWrite } from './support/verb.js';

export default defineWrite({
  summary: 'Hang a move under another, as well as where it hangs now',
  examples: ['hang wider-and-deeper --under more-capacity'],
  input: {
    child: required(moveArgument('the move to hang', { also: ['name'] })),
    under: required(moveList('its new parent')),
  },
  plan(writing, input) {
    const { tree, draft } = writing;
    const child = writing.move(input.child);
    for (const under of writing.ids(input.under)!)
      draft.add({ kind: 'hang', ref: tree.idOf(child), payload: { under } });
    draft.subject = `hang ${tree.nameOf(child)}`;
    return () => ({ name: tree.nameOf(child), under: tree.namesOf(tree.targetsOf(child, 'under')) });
  },
  text: ({ name, under }, paint) => `${paint.strong(name)} hangs under ${under.join(', ')}`,
});
