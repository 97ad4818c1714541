import { Refusal } from '../format/refusal.js';
import { leaseOn } from '../reasoning/leases.js';
import { samePerson } from '../reasoning/policy.js';
import { flag, message, moveArgument, required } from './support/fields.js';
import { defineWrite } from './support/verb.js';
import { optionalText } from './support/writing.js';

export default defineWrite({
  summary: 'Give up a move that you took',
  examples: ['release too-strict'],
  input: {
    name: required(moveArgument('the move', { also: ['move'] })),
    message: message('how far you got', () => false),
    force: flag("release someone else's lease"),
  },
  plan(writing, input) {
    const { tree, draft } = writing;
    const move = writing.move(input.name);
    const name = tree.nameOf(move);
    const held = leaseOn(tree, move, draft.now);
    if (held && !input.force && !samePerson(held.who, draft.actor)) {
      throw new Refusal('taken', `${name} is taken by ${held.who}, not by you`, 'If they have gone, use --force.');
    }
    const body = optionalText(input.message);
    if (held || body) draft.add({ kind: 'release', ref: tree.idOf(move), body });
    draft.subject = `release ${name}`;
    return () => ({ name, released: held !== undefined });
  },
  text: ({ name, released }, paint) => `${paint.strong(name)} ${released ? 'is free' : 'was not taken'}`,
});
