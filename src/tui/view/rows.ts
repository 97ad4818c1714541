import type { OutlineRows } from '../../drawing/outline-rows.js';
import type { Paint } from '../../drawing/paint.js';
import { foldInWords, SEPARATOR, type Summary, summariser } from '../../drawing/words.js';
import { firstLine } from '../../format/text.js';
import { isPruned } from '../../reasoning/courses.js';
import { derived } from '../../reasoning/investigation.js';
import { childrenIn, placement } from '../../reasoning/shape.js';
import type { Standing } from '../../reasoning/standing.js';
import type { Move } from '../../reasoning/tables.js';
import type { Listing } from '../listing.js';
import { clip, fill, oneLine, pad, widthOf } from '../screen/cells.js';
import type { Size } from '../screen/terminal.js';
import { faint, selected, strong } from '../style.js';

/** A sign for the eye to run down. The word always follows it. */
const SIGNS: Record<Standing, string> = {
  open: '○',
  answered: '✓',
  validated: '✓',
  refuted: '✗',
  partly: '◐',
  'partly-validated': '◐',
  'partly-refuted': '◐',
  disputed: '!',
  depends: '±',
};

const KIND_CELLS = 'hypothesis'.length;

/** What a reader must not miss comes first, since the end of a row may be cut. Causes are left to the detail. */
function statement({ standing, course, says, alarms, marks, prose }: Summary, paint: Paint, quiet = false): string {
  const state = standing ? `${SIGNS[standing]} ${standing}` : course;
  const text = oneLine(firstLine(prose, 250));
  return [
    state && (standing === 'disputed' ? paint.alarm(state) : strong(state)),
    ...alarms.map((alarm) => paint.alarm(oneLine(alarm.replace(/ \(.*/s, '')))),
    ...says.slice(0, 10).map((edge) => `→ ${edge}`),
    ...marks.map((mark) => faint(oneLine(mark))),
    quiet ? faint(text) : text,
  ]
    .filter(Boolean)
    .join(faint(SEPARATOR));
}

/** A move in a menu or a picker. */
export const briefLine = (summary: Summary, paint: Paint): string =>
  `${strong(summary.name)} ${paint[summary.kind](summary.kind)} ${statement(summary, paint)}`;

/** Deeper rows give their depth instead. */
const MOST_LEVELS = 20;

const guideCache = new WeakMap<OutlineRows, Int32Array>();

/** For each row, a bit for each level at which a later sibling follows. */
function guidesOf(rows: OutlineRows): Int32Array {
  let guides = guideCache.get(rows);
  if (guides) return guides;
  guides = new Int32Array(rows.length);
  for (let at = rows.length - 1, open = 0; at >= 0; at--) {
    const depth = rows.depthAt(at);
    if (depth <= MOST_LEVELS) open &= (2 << depth) - 1;
    guides[at] = open;
    if (depth <= MOST_LEVELS) open |= 1 << depth;
  }
  guideCache.set(rows, guides);
  return guides;
}

function guideFor(depth: number, open: number, levels: number): string {
  let guide = '';
  for (let level = 1; level <= Math.min(depth, levels); level++) {
    const goesOn = open & (1 << level);
    guide += level === depth ? (goesOn ? '├─' : '└─') : goesOn ? '│ ' : '  ';
  }
  return depth > levels ? `${guide}[${depth}] ` : guide;
}

/** Counting what a large fold hides is too slow to do for each frame. */
const foldWords = derived(() => new Map<Move, string>());

/** The names' column is fitted to a stretch of rows, so that it holds still while they scroll. */
const STRETCH = 128;

/** The rows that are on the screen, and no others. */
export function outlineLines(listing: Listing, room: Size, paint: Paint, now: number, focused: boolean): string[] {
  const { tree, rows, top } = listing;
  const cells = room.columns + 1;
  const [summarise, guides, family] = [summariser(tree, now), guidesOf(rows), placement(tree)];
  const levels = Math.min(MOST_LEVELS, Math.floor(cells / 8));
  const guideAt = (at: number) => guideFor(rows.depthAt(at), guides[at]!, levels);

  const first = top - (top % STRETCH);
  let nameCells = 0;
  for (let at = first; at < Math.min(rows.length, first + STRETCH + room.rows); at++)
    nameCells = Math.max(nameCells, guideAt(at).length + 2 + widthOf(tree.nameOf(rows.moveAt(at))));
  nameCells = Math.min(nameCells, Math.floor(cells * 0.4));
  const gap = cells < 100 ? 0 : 1;
  // In a narrow pane, columns would leave no room for the standing.
  const [nameColumn, kindColumn] = cells < 60 ? [0, 0] : [nameCells + gap, KIND_CELLS + gap];

  const lineAt = (at: number): string => {
    const { move, role, depth } = rows.at(at);
    const guide = guideAt(at);
    if (role === 'fold') {
      const known = foldWords(tree);
      if (!known.has(move)) known.set(move, oneLine(foldInWords(tree, move)));
      return `${faint(guide)} ⋯ ${known.get(move)}`;
    }
    const summary = summarise(move);
    const hasBeneath = listing.view.filter === 'All' && role === 'move' && childrenIn(family, move).length > 0;
    const handle =
      hasBeneath && listing.isClosed(move)
        ? `${strong('▸')} `
        : faint(hasBeneath ? '▾ ' : depth > 0 && depth <= levels ? '─ ' : '  ');
    const quiet = role === 'again' || isPruned(tree, move);
    const name = clip(summary.name, Math.max(12, cells / 2) | 0);
    const lead = faint(guide) + handle + (quiet ? faint(name) : summary.standing ? strong(name) : name);
    const kind = `${pad(lead, nameColumn)} ${paint[summary.kind](summary.kind)}`;
    const said = statement(summary, paint, quiet);
    return `${pad(kind, nameColumn + 1 + kindColumn)} ${role === 'again' ? `${faint('(again)')} ${said}` : said}`;
  };
  return rows.slice(top, top + room.rows).map((_, offset) => {
    const line = lineAt(top + offset);
    if (top + offset !== listing.index) return ` ${clip(line, cells - 1)}`;
    return focused ? selected(fill(`>${clip(line, cells - 1)}`, cells + 1)) : strong('>') + clip(line, cells - 1);
  });
}
