import { Refusal } from '../format/refusal.js';
import { derived, type Investigation } from './investigation.js';
import { samePerson } from './policy.js';
import type { Move } from './tables.js';

/** Work that someone was asked to do. */
export interface Order {
  id: string;
  event: number;
  move: Move;
  seat: string;
  blind: boolean;
  /** The first event to return or cancel it. */
  end?: { event: number; how: 'returned' | 'cancelled' };
}

export const ordersIn = derived(
  ({ log }): Order[] => {
    const orders = new Map<string, Order>();
    for (const event of log.ofKind('order')) {
      const { for: seat, blind = false } = log.payloadOf<'order'>(event);
      orders.set(log.hashOf(event), { id: log.hashOf(event), event, move: log.subject.at(event), seat, blind });
    }
    for (const event of log.ofKind('order-end')) {
      const { order: id, how } = log.payloadOf<'order-end'>(event);
      const order = orders.get(id);
      if (order) order.end ??= { event, how };
    }
    return [...orders.values()];
  },
  ['order', 'order-end'],
);

export const openBlindOrders = (tree: Investigation): Order[] =>
  ordersIn(tree).filter((order) => order.blind && !order.end);

/** The ids of the moves on which the seat holds a blind order. */
export const blindOn = (tree: Investigation, seat: string): string[] =>
  openBlindOrders(tree).flatMap((order) => (samePerson(order.seat, seat) ? tree.idOf(order.move) : []));

/** The events by which the seat made a move or a trial, in order. */
export const madeBy = ({ log }: Investigation, seat: string): number[] =>
  log.by((actor) => samePerson(seat, actor)).filter((event) => ['move', 'trial'].includes(log.kindOf(event)!));

/**
 * The moves and trials written blind, by the event that made each, with the order. A seat that had made anything before
 * its order had seen the rest, and a rewording after the order's end was written with sight.
 */
export const writtenBlind = derived((tree): Map<number, Order> => {
  const { moves } = tree;
  const blind = new Map<number, Order>();
  for (const order of ordersIn(tree).filter((each) => each.blind)) {
    const made = madeBy(tree, order.seat);
    if (made[0]! < order.event) continue;
    const lastTouched = (event: number) => moves.version.data[tree.log.rowMadeBy(moves, event)] ?? event;
    for (const event of made) if (lastTouched(event) < (order.end?.event ?? Infinity)) blind.set(event, order);
  }
  return blind;
});

/** One refusal for every cause, so that it tells nothing of what is sealed. */
export const sealedWork = (): Refusal =>
  new Refusal(
    'sealed',
    'that touches work which is sealed from you while you hold a blind order',
    'Use your own work and the questions and hypotheses; for a new move, try another name. Finish with: git somatize order return',
  );
