import { type Markup, markup } from '../markup.js';
import type { LayoutEdge } from './layout.js';
import type { Point } from './routes.js';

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

const TIP = 8;

/** How far into the gap after a card each kind of edge runs up or down, so that no kind hides another. */
const TRACKS: Record<Stroke, number> = {
  under: 18,
  for: 30,
  against: 37,
  withdrawn: 44,
  other: 44,
  again: 51,
  combines: 51,
};

/** From one height to another, by a track in the gap between two columns. */
function step([x, y]: Point, [endX, endY]: Point, track: number, radius: number): Markup {
  if (y === endY) return markup`H${endX}`;
  const turn = Math.sign(endY - y) * Math.min(radius, Math.abs(endY - y) / 2);
  const corner = (end: number) => track + Math.sign(end - track) * Math.min(radius, Math.abs(end - track));
  return markup`H${corner(x)}Q${track} ${y} ${track} ${y + turn}V${endY - turn}Q${track} ${endY} ${corner(endX)} ${endY}H${endX}`;
}

function tipOf(stroke: Stroke, [x, y]: Point, heading: number): Markup | undefined {
  if (stroke === 'under' || stroke === 'again' || stroke === 'combines') return undefined;
  const back = -heading * TIP;
  return stroke === 'against'
    ? markup`<path class="tip" d="M${x + back} ${y - 3.5}l${-back * 0.8} 7m0 -7l${back * 0.8} 7"/>`
    : markup`<path class="tip" d="M${x + back} ${y - 3.5}L${x - heading} ${y}L${x + back} ${y + 3.5}${stroke === 'for' && 'z'}"/>`;
}

export function edgeShape(stroke: Stroke, route: Point[]): Markup {
  const [start, before, end] = [route[0]!, route.at(-2)!, route.at(-1)!];
  // Within one column an edge leaves and arrives on the same side.
  const heading = Math.sign(end[0] - before[0]) || -1;
  const tip = tipOf(stroke, end, heading);
  const way = route.slice(1).map(([x, y], index) => {
    const from = route[index]!;
    const stop = tip && index === route.length - 2 ? x - heading * TIP : x;
    return step(from, [stop, y], Math.min(from[0], x) + TRACKS[stroke], stroke === 'under' ? 6 : 14);
  });
  const line = markup`d="M${start[0]} ${start[1]}${way}"`;
  return markup`<g class="edge ${stroke}"><path ${line}/>${stroke === 'combines' && markup`<path class="core" ${line}/>`}${tip}</g>`;
}
