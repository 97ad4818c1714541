import { isActor } from '../format/event.js';
import { Refusal } from '../format/refusal.js';
import { firstLine, shortId } from '../format/text.js';
import { madeBy, type Order, ordersIn, sealedWork } from '../reasoning/orders.js';
import { samePerson } from '../reasoning/policy.js';
import { choice, flag, message, moveArgument, type Parsed, text } from './support/fields.js';
import { badInput } from './support/input.js';
import { orderLine, orderRow } from './support/order-rows.js';
import { defineVerb } from './support/verb.js';
import { more, newest } from './support/wording.js';
import { optionalText, proseFrom, refuseCredential, type Writing } from './support/writing.js';

const input = {
  action: choice('what to do; list by default', ['list', 'issue', 'return', 'cancel'], {
    positional: true,
    value: 'ACTION',
  }),
  name: moveArgument('the move to work on; to end an order, its move or its id, unless you have only one', {
    also: ['move', 'order'],
  }),
  to: text('the seat that is to do it: the name it writes under', { value: 'NAME', also: ['for'] }),
  blind: flag("hide other people's work from the seat until it returns the order"),
  message: message('what is to be done, or what came of it', ({ action }) => action === 'issue'),
};
type Input = Parsed<typeof input>;

function issue(writing: Writing, { name, to, blind, message }: Input): string {
  const { tree, draft } = writing;
  if (tree.sealed) throw sealedWork();
  const seat = to?.trim().toWellFormed();
  if (name === undefined || !isActor(seat)) throw badInput('order', 'an order needs a move, and --to NAME');
  refuseCredential(seat);
  const move = writing.move(name);
  if (blind && madeBy(tree, seat).length > 0) {
    writing.notices.push(`warning: ${seat} has written here before, so its results will not count as written blind`);
  }
  const payload = { for: seat, blind: blind || undefined };
  draft.subject = `order ${tree.nameOf(move)}`;
  return tree.log.hashOf(
    draft.add({ kind: 'order', ref: tree.idOf(move), payload, body: { text: proseFrom(message) } }),
  );
}

function orderToEnd(writing: Writing, typed: string | undefined, returning: boolean): Order {
  const { tree, draft, session } = writing;
  const open = ordersIn(tree).filter(({ end }) => !end);
  const byId = open.filter(({ id }) => typed !== undefined && typed.length >= 4 && id.startsWith(typed));
  const named = byId.length > 0 || typed === undefined ? undefined : session.findMove(tree, typed);
  const meant = typed === undefined ? open : named === undefined ? byId : open.filter(({ move }) => move === named);
  const own = meant.filter(({ seat, event }) => samePerson(returning ? seat : tree.log.actorOf(event), draft.actor));
  // Anyone may cancel an order that they name, since its issuer may have gone.
  const choices = returning || typed === undefined || own.length > 0 ? own : meant;
  if (choices.length === 1) return choices[0]!;
  if (choices.length > 1) {
    throw new Refusal(
      'ambiguous-id',
      `${choices.length} open orders fit`,
      `Say which: ${choices.map(({ id }) => shortId(id)).join(', ')}`,
    );
  }
  const cause = `there is no open order${typed === undefined ? '' : ` on ${firstLine(typed)}`} ${returning ? 'for you to return' : 'to cancel'}`;
  throw new Refusal('unknown-order', cause, 'List them with: git somatize order');
}

function end(writing: Writing, { action, name, to, blind, message }: Input): string {
  const { tree, draft } = writing;
  if (to !== undefined || blind) throw badInput('order', '--to and --blind go with order issue');
  const { id, move } = orderToEnd(writing, name, action === 'return');
  const how = action === 'return' ? 'returned' : 'cancelled';
  draft.add({ kind: 'order-end', ref: tree.idOf(move), payload: { order: id, how }, body: optionalText(message) });
  draft.subject = `order ${action} ${shortId(id)}`;
  return id;
}

function plan(writing: Writing, given: Input) {
  if ((given.action ?? 'list') === 'list') throw badInput('order', 'a write needs an action: issue, return or cancel');
  const id = (given.action === 'issue' ? issue : end)(writing, given);
  const { tree } = writing;
  return () => ({
    orders: ordersIn(tree).flatMap((order) => (order.id === id ? [orderRow(tree, order)] : [])),
    total: 1,
  });
}

export default defineVerb({
  summary: 'Issue, return, cancel or list work orders',
  details:
    "A seat that holds a blind order is shown the questions, the hypotheses and its own work, and nothing else; what it then finds counts as written blind. That is a discipline, not access control: git can read the journal's ref.",
  examples: [
    'order issue too-strict --to checker --blind -m "Measure recall by document length."',
    'order return --as checker -m "Done: see short-again."',
    'order',
  ],
  input,
  cutsLists: true,
  plan,
  async run(session, given, most) {
    if ((given.action ?? 'list') !== 'list') return session.writeReporting((writing) => plan(writing, given));
    const tree = await session.read();
    const move = given.name === undefined ? undefined : session.move(tree, given.name);
    const orders = ordersIn(tree).filter((order) => move === undefined || order.move === move);
    return { orders: newest(orders, most).map((order) => orderRow(tree, order)), total: orders.length };
  },
  text: ({ orders, total }, paint) => [
    total === 0 && 'There are no orders.',
    orders.map((order) => orderLine(order, paint)),
    more(total, orders, paint),
  ],
});
