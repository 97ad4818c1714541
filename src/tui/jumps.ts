import { summariser } from '../drawing/words.js';
import type { Move } from '../reasoning/tables.js';
import type { App } from './app.js';
import { Menu } from './dialogs/menu.js';
import { pad } from './screen/cells.js';
import { faint } from './style.js';
import { briefLine } from './view/rows.js';

/** How many targets of each sort a menu lists. */
export const MOST_EDGES = 200;

/** Jumps to the only target, or asks which. */
export function jumpAmong(app: App, title: string, targets: [how: string, move: Move][]): void {
  const { tree } = app.listing;
  if (targets.length === 1) return app.jump(targets[0]![1]);
  const summarise = summariser(tree, app.session.now());
  const margin = Math.max(...targets.map(([how]) => how.length));
  const items = targets.map(([how, move]) => {
    const id = tree.idOf(move);
    const label = (margin > 0 ? faint(pad(how, margin + 2)) : '') + briefLine(summarise(move), app.paint);
    return { label, run: () => app.jump(app.listing.find(id)) };
  });
  app.dialog = new Menu(app, title, items);
}

/** What the move says, what is said of it, and what it is about. */
export function edgesOf({ listing: { tree } }: App, move: Move): [string, Move][] {
  const isEdge = (link: number) => !['under', 'beside'].includes(tree.verbOf(link));
  const some = (links: number[]) => links.filter(isEdge).slice(-MOST_EDGES);
  return [
    ...some(tree.linksFrom(move)).map((link): [string, Move] => [`${tree.verbOf(link)} →`, tree.links.to.at(link)]),
    ...some(tree.linksTo(move)).map((link): [string, Move] => [`← ${tree.verbOf(link)}`, tree.links.from.at(link)]),
    ...tree
      .scopeOf(move)
      .slice(-MOST_EDGES)
      .map((root): [string, Move] => ['about →', root]),
  ];
}
