import { make, newMove, written, writtenLine } from './support/making.js';
import { defineWrite } from './support/verb.js';

export default defineWrite({
  summary: 'Ask a question: what is not known',
  examples: ['ask why-recall -m "What holds recall at 0.61?"', 'ask "Why is the import slow?"'],
  input: newMove('the question'),
  plan(writing, input) {
    const move = make(writing, 'question', input);
    return () => written(writing.tree, move);
  },
  text: writtenLine,
});
