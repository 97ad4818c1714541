import { type Paint, said } from '../../drawing/paint.js';
import { SEPARATOR } from '../../drawing/words.js';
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
  /** Who returned or cancelled it. */
  ended_by: string | null;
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
  ended_by: end ? tree.log.actorOf(end.event) : null,
});

export const orderLine = (order: OrderRow, paint: Paint): string =>
  [
    `order ${shortId(order.id)}`,
    `${paint.strong(order.move)} for ${firstLine(order.for)}, from ${shortAuthor(order.by)}`,
    order.blind ? `blind, ${order.state}` : order.state,
    said(paint, order.text, order.by, 100) +
      (order.reply ? ` → ${said(paint, order.reply, order.ended_by!, 100)}` : ''),
  ].join(SEPARATOR);
