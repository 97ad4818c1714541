import type { Paint } from '../../drawing/paint.js';
import { firstLine, shortId } from '../../format/text.js';
import type { Investigation } from '../../reasoning/investigation.js';
import type { Order } from '../../reasoning/orders.js';
import { shortAuthor } from '../../reasoning/policy.js';

export interface OrderRow {
  id: string;
  move: string;
  by: string;
  for: string;
  blind: boolean;
  state: 'open' | 'returned' | 'cancelled';
  text: string;
  /** What was said on returning or cancelling it. */
  reply: string | null;
}

export const orderRow = (tree: Investigation, { id, event, move, seat, blind, end }: Order): OrderRow => ({
  id,
  move: tree.nameOf(move),
  by: tree.log.actorOf(event),
  for: seat,
  blind,
  state: end?.how ?? 'open',
  text: tree.log.textOf(event),
  reply: (end && tree.log.textOf(end.event)) || null,
});

export const orderLine = (order: OrderRow, paint: Paint): string =>
  [
    `order ${shortId(order.id)}`,
    `${paint.strong(order.move)} for ${firstLine(order.for)}, from ${shortAuthor(order.by)}`,
    order.blind ? `blind, ${order.state}` : order.state,
    (paint.quote?.(order.text, order.by) ?? firstLine(order.text, 100)) +
      (order.reply ? ` → ${firstLine(order.reply, 100)}` : ''),
  ].join(' · ');
