import { Refusal } from '../format/refusal.js';
import { EDGE_VERBS } from '../format/vocabulary.js';
import { isClashing } from '../reasoning/clashes.js';
import { standingOf } from '../reasoning/standing.js';
import { NONE } from '../reasoning/store/store.js';
import { LINK } from '../reasoning/tables.js';
import { choice, moveArgument, required } from './support/fields.js';
import { defineWrite } from './support/verb.js';

export default defineWrite({
  summary: 'Take back an edge or a hang',
  details: 'It stops counting and stays in the history. Nothing is erased.',
  examples: ['retract short-lost validates too-strict', 'retract at-2.0 under why-recall'],
  input: {
    from: required(moveArgument('the move that spoke, or the child')),
    says: required(choice('what it said', [...EDGE_VERBS, 'under'], { positional: true, value: 'VERB' })),
    to: required(moveArgument('the move spoken of, or the parent')),
  },
  plan(writing, { says, ...names }) {
    const { tree, draft } = writing;
    const { links } = tree;
    const [from, to] = [writing.move(names.from), writing.move(names.to)];
    const edge = { from: tree.nameOf(from), says, to: tree.nameOf(to) };
    const link = links.find(from, LINK[says], to);
    const words = `${edge.from} ${says} ${edge.to}`;
    // One that does not hold may still be retracted to settle a clash over it.
    if (
      link === NONE ||
      (links.live.at(link) === NONE && links.aside.at(link) === NONE && !isClashing(tree, 'edge', words))
    ) {
      const cause = `there is no edge "${words}"`;
      throw new Refusal('unknown-edge', cause, `See what there is with: git somatize show ${edge.from}`);
    }
    draft.add({ kind: 'retract', ref: tree.idOf(from), payload: { says, to: tree.idOf(to) } });
    draft.subject = `retract ${words}`;
    return () => ({ ...edge, standing: (says !== 'under' && standingOf(tree, to)) || null });
  },
  text: ({ from, says, to, standing }, paint) =>
    `retracted: ${from} ${says} ${to}${standing ? `; ${to} is ${paint.strong(standing)}` : ''}`,
});
