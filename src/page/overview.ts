import { type Stroke, STROKES } from '../drawing/dag/edges.js';
import { SAMPLE, strokeSample } from '../drawing/dag/svg.js';
import { NO_MOVES } from '../drawing/words.js';
import { type Content, markup } from '../drawing/markup.js';
import { HEADINGS, overviewOf, reasonsFor } from '../drawing/overview.js';
import { counted } from '../format/text.js';
import type { Move } from '../reasoning/tables.js';
import { KEYS } from './keys.js';
import { list, moveButton, section, table } from './parts.js';
import type { Reader } from './reader.js';

// What the panel shows when it is not showing a move.

/** So that every heading is within reach. */
const MOST_UNFOLDED = 6;

export function overview(reader: Reader): Content {
  const { tree, view } = reader.scene;
  const listed = (moves: Move[]) => list(moves, (move) => moveButton(reader, move, undefined, reasonsFor(tree, move)));
  return [
    tree.moves.length === 0 && markup`<p class="quiet">${NO_MOVES}</p>`,
    overviewOf(tree, view).map(([outcome, moves]) => {
      const rest = moves.slice(MOST_UNFOLDED);
      return section(markup`${HEADINGS[outcome]} <span class="quiet">${moves.length}</span>`, [
        listed(moves.slice(0, MOST_UNFOLDED)),
        rest.length > 0 && markup`<details><summary>${rest.length} more</summary>${listed(rest)}</details>`,
      ]);
    }),
  ];
}

export const results = (reader: Reader, found: Move[]): Content => [
  markup`<p class="quiet">${found.length === 0 ? 'No move has those words.' : `${counted(found.length, 'move')} found. Enter goes to the next.`}</p>`,
  list(found, (move) => moveButton(reader, move)),
];

export const help = (): Content => [
  section(
    'Edges',
    table(
      Object.entries(STROKES).map(([stroke, words]) => [
        markup`<svg class="dag" width="${SAMPLE}" height="12">${strokeSample(stroke as Stroke, 0, 6)}</svg>`,
        words,
      ]),
    ),
  ),
  section('Keys', table(KEYS.map(({ shown, does }) => [shown.map((key) => markup`<kbd>${key}</kbd> `), does]))),
  section('Moving about', markup`<p>Drag or scroll to pan. Pinch, or scroll with Ctrl held, to zoom.</p>`),
];

/** What was checked when the page opened. */
export interface Proof {
  head: string | undefined;
  events: number;
  absent: number;
  ignored: number;
}

export const proof = ({ head, events, absent, ignored }: Proof): Content =>
  section('The chain holds', [
    markup`<p>This browser hashed the ${counted(events, 'event')} inside this file, and drew the page from them.</p>`,
    absent > 0 && markup`<p class="alarm">It is incomplete: the text is absent for ${counted(absent, 'event')}.</p>`,
    ignored > 0 && markup`<p>${counted(ignored, 'event')} made no sense to this version, and went undrawn.</p>`,
    head &&
      markup`<p>They end at the head</p><pre>${head}</pre><p>Whoever can change the file can also rewrite the whole chain. To rule that out, compare this with what <code>git somatize head</code> prints in a clone that you trust.</p>`,
    markup`<p class="quiet">The title and the word STALE are not in the journal. They were worked out from the repository when the page was made.</p>`,
  ]);
