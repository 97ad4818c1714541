import { DEFAULT_TREE } from '../../journal/refs.js';
import { ACTIONS } from '../actions.js';
import type { App } from '../app.js';
import type { Content } from '../dialogs/dialog.js';
import { type Filter, FILTER_NAMES, FILTERS, needingAttention } from '../filters.js';
import { type Binding, BROWSING } from '../keys.js';
import { clip, oneLine, pad, widthOf } from '../screen/cells.js';
import type { Size } from '../screen/terminal.js';
import { faint, marker, rowsOf, strong } from '../style.js';
import { outlineLines } from './rows.js';

function tabs({ listing: { tree, view }, paint }: App, cells: number): string {
  const tab = (filter: Filter) => {
    const count = needingAttention(tree)[filter]?.length;
    const label = count ? `${filter} ${count}` : filter;
    if (filter === view.filter) return strong(`[${label}]`);
    return count && filter !== 'Open' ? paint.alarm(label) : faint(label);
  };
  const all = FILTER_NAMES.map(tab).join(faint(' ─ '));
  return widthOf(all) <= cells ? all : tab(view.filter);
}

function whyEmpty({ hasRead, listing }: App): string {
  if (!hasRead) return 'Reading the journal…';
  if (listing.view.filter !== 'All') return `Nothing here: ${FILTERS[listing.view.filter]}.`;
  const ask = strong(BROWSING.ask.keys[0]);
  return `No moves yet. Press ${ask} to ask what is not known.\n\n${faint('Under a question come hypotheses, what was tried, what it showed, and what was decided.')}`;
}

/** Its rows start at the border, which leaves a column for the pointer. */
export function outlineContent(app: App, room: Size): Content {
  const { listing, session, paint } = app;
  const { tree, rows, view } = listing;
  listing.scrollInto(room.rows);
  const zoom = listing.find(view.zoom);
  const note = [
    session.treeName !== DEFAULT_TREE && `tree ${session.treeName}`,
    tree.sealed && paint.alarm("blind order: others' work is hidden"),
    view.filter === 'All' && zoom !== undefined && `only ${tree.nameOf(zoom)}`,
    rows.length > 0 && `${listing.index + 1} of ${rows.length}`,
  ];
  const lines =
    rows.length > 0
      ? outlineLines(listing, room, paint, session.now(), app.focus === 'outline' && !app.dialog?.box)
      : rowsOf(whyEmpty(app), room.columns).map((row) => ` ${row}`);
  return {
    title: tabs(app, room.columns - 2),
    rows: lines.map(marker(app.search?.words ?? [])),
    scroll: { top: listing.top, total: rows.length },
    note: note.filter(Boolean).join(' · '),
  };
}

export function detailContent({ detail, search }: App, room: Size): Content {
  const rows = detail.rows(room.columns);
  const top = Math.max(0, Math.min(detail.scroll, rows.length - room.rows));
  const below = rows.length - top - room.rows;
  return {
    title: detail.report.title,
    rows: rows.slice(top, top + room.rows).map(marker(search?.words ?? [])),
    scroll: { top, total: rows.length },
    note: below > 0 ? `${below} more ↓` : '',
  };
}

const hintFor = ({ keys, hint }: Binding) => `${strong(keys[0]!)} ${faint(hint!)}`;

/** The last to be left out for want of room. */
const FIRST = ['nextMatch', 'escape', 'unprune', 'search', 'fold'];
const rankOf = (action: string) => (FIRST.includes(action) ? FIRST.indexOf(action) : FIRST.length);

/** What is going on, then the keys that apply now, as many as fit. */
export function bottomLine(app: App, cells: number): string {
  const { dialog, search } = app;
  const { help, quit, ...others } = BROWSING;
  const applies = (name: string) => typeof ACTIONS[name as keyof typeof others](app) !== 'string';
  const offered: [string, Binding][] = Object.entries(dialog?.keys ?? others);
  const hints = offered
    .filter(([name, { hint }]) => hint && (dialog || (!app.working && applies(name))))
    .sort(([a], [b]) => rankOf(a) - rankOf(b))
    .map(([, binding]) => hintFor(binding));
  // Any other key waits its turn, since it may be text for a form that is about to open.
  const interrupt = ` ${hintFor({ ...quit, keys: ['Ctrl-c'] })}`;
  const right = app.working ? interrupt : dialog ? '' : ` ${hintFor(help)}  ${hintFor(quit)}`;
  const room = cells - 2 - widthOf(right);
  const sought = dialog?.prompt?.(room >> 1) ?? (search && !dialog && clip(`/${oneLine(search.query)}`, room >> 1));
  const state = app.working ? 'working…' : app.status || (sought && `${sought}  ${faint(search?.progress ?? '')}`);
  let left = clip(state || '', room);
  for (const hint of app.status ? [] : hints) {
    const longer = left === '' ? hint : `${left}  ${hint}`;
    if (widthOf(longer) > room) break;
    left = longer;
  }
  return ` ${pad(left, room)}${right}`;
}
