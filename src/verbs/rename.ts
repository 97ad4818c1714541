import { moveArgument, required, text } from './support/fields.js';
import { checkedName, written, writtenLine } from './support/making.js';
import { defineWrite } from './support/verb.js';

export default defineWrite({
  summary: 'Give a move another name',
  examples: ['rename what-holds-recall-0.61 why-recall'],
  input: {
    from: required(moveArgument('the move', { also: ['name', 'old'] })),
    to: required(text('its new name', { positional: true, value: 'NEW', also: ['new'] })),
  },
  plan(writing, { from, to }) {
    const { tree, draft } = writing;
    const [move, name] = [writing.move(from), checkedName(to)];
    draft.subject = `rename ${tree.nameOf(move)} ${name}`;
    draft.add({ kind: 'rename', ref: tree.idOf(move), payload: { name } });
    return () => written(tree, move);
  },
  text: writtenLine,
});
