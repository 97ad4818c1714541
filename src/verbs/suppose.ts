import { moveList } from './support/fields.js';
import { make, newMove, written, writtenLine } from './support/making.js';
import { defineWrite } from './support/verb.js';

export default defineWrite({
  summary: 'State a hypothesis: an answer that could be refuted',
  examples: ['suppose too-strict --under why-recall -m "The threshold drops short documents."'],
  input: { ...newMove('the hypothesis'), about: moveList('the lines it is meant to hold for') },
  plan(writing, input) {
    const move = make(writing, 'hypothesis', input, { scope: writing.ids(input.about) });
    return () => written(writing.tree, move);
  },
  text: writtenLine,
});
