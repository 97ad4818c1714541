import { type Markup, markup } from '../markup.js';
import type { LayoutEdge } from './layout.js';
import { GAP, type Point } from './routes.js';

/** The ways an edge is drawn, with the legend's words for each. They differ in shape, never in hue. */
export const STROKES = {
  under: 'under',
  again: 'also under',
  combines: 'combines',
  for: 'answers, validates',
  against: 'refutes',
  other: 'other verbs',
  withdrawn: 'withdrawn',
};
export type Stroke = keyof typeof STROKES;

export function strokeOf({ kind, withdrawn }: LayoutEdge): Stroke {
  if (withdrawn) return 'withdrawn';
  if (kind === 'under' || kind === 'again' || kind === 'combines') return kind;
  return kind === 'refutes' ? 'against' : kind === 'answers' || kind === 'validates' ? 'for' : 'other';
}

const [TRUNK, CORNER, TIP] = [18, 8, 8];

function elbow([x, y]: Point, [endX, endY]: Point): Markup {
  const turn = Math.sign(endY - y) * Math.min(CORNER, Math.abs(endY - y) / 2);
  const r = Math.abs(turn);
  return markup`M${x} ${y}h${TRUNK - r}q${r} 0 ${r} ${turn}V${endY - turn}q0 ${turn} ${r} ${turn}H${endX}`;
}

function curve([x, y]: Point, [endX, endY]: Point): Markup {
  if (y === endY) return markup`H${endX}`;
  const bend = (endX - x) * 0.6;
  return markup`C${x + bend} ${y} ${endX - bend} ${endY} ${endX} ${endY}`;
}

function tipOf(stroke: Stroke, [x, y]: Point, heading: number): Markup | undefined {
  if (stroke === 'again' || stroke === 'combines') return undefined;
  const back = -heading * TIP;
  return stroke === 'against'
    ? markup`<path class="tip" d="M${x + back} ${y - 3.5}l${-back * 0.8} 7m0 -7l${back * 0.8} 7"/>`
    : markup`<path class="tip" d="M${x + back} ${y - 3.5}L${x - heading} ${y}L${x + back} ${y + 3.5}${stroke === 'for' && 'z'}"/>`;
}

export function edgeShape(stroke: Stroke, route: Point[]): Markup {
  const [start, before, end] = [route[0]!, route.at(-2)!, route.at(-1)!];
  if (stroke === 'under') return markup`<path class="edge under" d="${elbow(start, end)}"/>`;
  // Within one column an edge leaves and arrives on the same side.
  const loops = start[0] === end[0];
  const heading = loops ? -1 : Math.sign(end[0] - before[0]);
  const tip = tipOf(stroke, end, heading);
  const stop: Point = [end[0] - (tip ? heading * TIP : 0), end[1]];
  const bulge = start[0] + GAP.across * 0.8;
  const way = loops
    ? markup`C${bulge} ${start[1]} ${bulge} ${stop[1]} ${stop[0]} ${stop[1]}`
    : [...route.slice(1, -1), stop].map((point, index) => curve(route[index]!, point));
  const line = markup`d="M${start[0]} ${start[1]}${way}"`;
  return markup`<g class="edge ${stroke}"><path ${line}/>${stroke === 'combines' && markup`<path class="core" ${line}/>`}${tip}</g>`;
}
