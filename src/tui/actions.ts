import { foldRoots, isPruned, rootsOf, rulingOn } from '../reasoning/courses.js';
import { childrenIn, parentsOf, placement } from '../reasoning/shape.js';
import type { Move } from '../reasoning/tables.js';
import { loadVerb } from '../verbs/registry.js';
import type { App } from './app.js';
import { Form } from './dialogs/form.js';
import { type Item, Menu } from './dialogs/menu.js';
import { SearchPrompt } from './dialogs/search-prompt.js';
import { FILTER_NAMES, FILTERS } from './filters.js';
import { edgesOf, jumpAmong, MOST_EDGES } from './jumps.js';
import { type Bindings, BROWSING, moved, type Movement, SECTIONS } from './keys.js';
import { every, lineOf } from './listing.js';
import { REQUESTS } from './requests.js';
import { pad } from './screen/cells.js';
import { faint, strong } from './style.js';

/** Gives what a key would do now or, as a text, why it would do nothing. Only calling the result changes anything. */
type Action = (app: App) => (() => unknown) | string;

const always =
  (run: (app: App) => unknown): Action =>
  (app) =>
  () =>
    run(app);

const onRow =
  (action: (app: App, move: Move) => ReturnType<Action>): Action =>
  (app) =>
    app.listing.row ? action(app, app.listing.row.move) : 'no move is selected';

const inOutline = (action: Parameters<typeof onRow>[0]): Action =>
  onRow((app, move) => (app.listing.view.filter === 'All' ? action(app, move) : 'a filter is on'));

const movement = (how: Movement): Action =>
  always((app) => {
    const { listing } = app;
    if (app.focus === 'detail') app.scrollDetail(how);
    else listing.select(moved(how, listing.index, Math.max(0, listing.rows.length - 1), app.roomIn('outline').rows));
  });

const writing =
  (key: keyof typeof REQUESTS): Action =>
  (app) => {
    const request = REQUESTS[key](app.listing.tree, app.listing.move);
    if (typeof request === 'string') return request;
    return async () => (app.dialog = new Form(app, (await loadVerb(request.verb))!, request));
  };

const matching =
  (direction: 1 | -1): Action =>
  ({ search, listing }) =>
    search ? () => search.step(listing, direction) : 'there is no search';

const filtering = (step: number): Action =>
  always(({ listing }) => {
    const at = FILTER_NAMES.indexOf(listing.view.filter) + step;
    listing.change({ filter: FILTER_NAMES.at(at % FILTER_NAMES.length) });
  });

function keysMenu(app: App): Menu {
  const items = Object.entries(SECTIONS).flatMap(([heading, bindings]) =>
    Object.entries(bindings).map(([name, binding], index): Item => {
      // A form's keys may share a name with an action, but not its binding.
      const plan = (BROWSING as Bindings)[name] === binding ? ACTIONS[name as keyof typeof BROWSING](app) : undefined;
      const does = typeof plan === 'string' ? faint(`${binding.does} (${plan})`) : binding.does;
      return {
        label: strong(pad(binding.keys.join(' '), 15)) + ` ${does}`,
        heading: index === 0 ? heading : undefined,
        ...(plan && { keys: binding.keys, run: () => app.act(name as keyof typeof BROWSING) }),
      };
    }),
  );
  return new Menu(app, 'Keys', items);
}

const unprune = inOutline(({ listing }, move) => {
  const { tree } = listing;
  if (!isPruned(tree, move)) return `${tree.nameOf(move)} is not in a pruned line`;
  return () => {
    // It may be pruned through a parent that is not its first.
    const above = lineOf(tree, move).concat(rootsOf(tree, rulingOn(tree, move)));
    const root = above.find((each) => foldRoots(tree).has(each));
    if (root !== undefined) listing.toggle('unfolded', root);
  };
});

export const ACTIONS: Record<keyof typeof BROWSING, Action> = {
  down: movement('down'),
  up: movement('up'),
  pageDown: movement('pageDown'),
  pageUp: movement('pageUp'),
  top: movement('top'),
  bottom: movement('bottom'),

  parent: onRow((app, move) => {
    const { tree, row } = app.listing;
    const parents = row!.role === 'fold' ? [move] : parentsOf(tree, move).slice(-MOST_EDGES);
    if (parents.length === 0) return `${tree.nameOf(move)} hangs under nothing`;
    return () =>
      jumpAmong(
        app,
        `The parents of ${tree.nameOf(move)}`,
        parents.map((parent) => ['', parent]),
      );
  }),
  otherPlace: inOutline(({ listing }, move) => {
    const { rows, index, tree } = listing;
    const places = () => rows.slice().flatMap((row, at) => (row.move === move && row.role !== 'fold' ? [at] : []));
    if (parentsOf(tree, move).length < 2) return `${tree.nameOf(move)} has no other parent`;
    return () => listing.select(places().find((at) => at > index) ?? places()[0]!);
  }),
  follow: onRow((app) => {
    const [move, { tree }] = [app.listing.move!, app.listing];
    const edges = edgesOf(app, move);
    if (edges.length === 0) return `${tree.nameOf(move)} has no edges`;
    return () => jumpAmong(app, `The edges of ${tree.nameOf(move)}`, edges);
  }),
  newest: (app) =>
    app.listing.tree.moves.length > 0 ? () => app.jump(app.listing.tree.moves.length - 1) : 'no moves yet',
  back: (app) => (app.jumps.length > 0 ? () => app.jumpBack() : 'no jump was made'),

  search: onRow((app) => () => (app.dialog = new SearchPrompt(app))),
  nextMatch: matching(1),
  previousMatch: matching(-1),
  filter: always((app) => {
    const items = FILTER_NAMES.map((filter, index) => ({
      label: `${index + 1} ${strong(pad(filter, 9))} ${FILTERS[filter]}`,
      keys: [String(index + 1)],
      run: () => app.listing.change({ filter }),
    }));
    app.dialog = new Menu(app, 'Filter', items, FILTER_NAMES.indexOf(app.listing.view.filter));
  }),
  nextFilter: filtering(1),
  previousFilter: filtering(-1),
  zoom: onRow(({ listing }, move) => () => {
    if (listing.isClosed(move)) listing.toggle('closed', move);
    listing.change({ filter: 'All', zoom: listing.tree.idOf(move) });
  }),
  escape(app) {
    const { listing } = app;
    if (app.focus === 'detail') return () => (app.focus = 'outline');
    if (app.search) return () => (app.search = undefined);
    if (listing.view.filter !== 'All') return () => listing.change({ filter: 'All' });
    return listing.view.zoom ? () => listing.change({ zoom: undefined }) : 'there is nothing to leave';
  },

  fold: inOutline(({ listing }, move) => {
    const { tree, row } = listing;
    if (row!.role === 'again') return 'what is beneath it is shown under its first parent';
    if (childrenIn(placement(tree), move).length === 0) return `nothing is beneath ${tree.nameOf(move)}`;
    return () => listing.toggle('closed', move);
  }),
  closeAll: inOutline(
    ({ listing }) =>
      () =>
        listing.change({ closed: every(true) }),
  ),
  openAll: inOutline(
    ({ listing }) =>
      () =>
        listing.change({ closed: every(false) }),
  ),
  unprune,
  unpruneAll: inOutline(
    ({ listing }) =>
      () =>
        listing.change({ unfolded: every(!listing.view.unfolded.all) }),
  ),

  enter: onRow((app, move) => {
    if (app.focus === 'detail') return 'the detail is open';
    return app.listing.row!.role === 'fold' ? () => app.listing.toggle('unfolded', move) : () => (app.focus = 'detail');
  }),
  pane: onRow((app) => () => (app.focus = app.focus === 'detail' ? 'outline' : 'detail')),
  toOutline: always((app) => (app.focus = 'outline')),
  toDetail: onRow((app) => () => (app.focus = 'detail')),
  scrollDown: always((app) => app.scrollDetail('pageDown', 0.5)),
  scrollUp: always((app) => app.scrollDetail('pageUp', 0.5)),
  resize: always((app) => (app.alone = !app.alone)),

  ...(Object.fromEntries(Object.keys(REQUESTS).map((key) => [key, writing(key as keyof typeof REQUESTS)])) as Record<
    keyof typeof REQUESTS,
    Action
  >),

  copy: onRow((app) => () => {
    const name = app.listing.tree.nameOf(app.listing.move!);
    app.terminal.copy(name);
    app.status = `sent ${name} to the terminal's clipboard`;
  }),
  refresh: always((app) => {
    app.terminal.forget();
    return app.reload();
  }),
  // To the whole group, as the terminal would send it: git is waiting for this process.
  suspend: always((app) => app.terminal.lend(() => process.kill(0, 'SIGTSTP'))),
  help: always((app) => (app.dialog = keysMenu(app))),
  quit: always((app) => app.quit()),
};
