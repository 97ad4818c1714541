import { EDGE_VERBS } from '../format/vocabulary.js';
import { storedClaimOf } from '../reasoning/claim.js';
import { choice, moveArgument, required } from './support/fields.js';
import { edgeOptions, refuseInconclusiveVerdict, said, saidLine, say } from './support/saying.js';
import { defineWrite } from './support/verb.js';

export default defineWrite({
  summary: 'Say what one move means for another',
  details:
    'A finding answers a question, and validates or refutes a hypothesis. It may also supersede, correct, require, support or challenge another finding. Saying an edge again replaces its scope and its --partly.',
  examples: ['says short-lost answers why-recall --partly', 'says recount corrects short-lost'],
  input: {
    from: required(moveArgument('the move that speaks')),
    says: required(choice('what it says', EDGE_VERBS, { positional: true, value: 'VERB' })),
    to: required(moveArgument('the move spoken of')),
    ...edgeOptions,
  },
  plan(writing, input) {
    const { tree, draft } = writing;
    const [from, to] = [writing.move(input.from), writing.move(input.to)];
    const link = say(writing, from, input.says, to, input);
    refuseInconclusiveVerdict(tree, from, storedClaimOf(tree, from).kind);
    draft.subject = `says ${tree.nameOf(from)} ${input.says} ${tree.nameOf(to)}`;
    return () => said(tree, link);
  },
  text: saidLine,
});
