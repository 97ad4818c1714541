import { counted } from '../../format/text.js';
import type { Investigation } from '../../reasoning/investigation.js';
import { STANDINGS, standingOf } from '../../reasoning/standing.js';
import type { View } from '../account.js';
import { type Content, Markup, markup } from '../markup.js';
import { HEADINGS, movesIn, overviewOf } from '../overview.js';
import { NO_MOVES, SEPARATOR } from '../words.js';
import { classesOf } from './card.js';
import { edgeShape, type Stroke, strokeOf, STROKES } from './edges.js';
import { GAP } from './routes.js';
import { Scene } from './scene.js';
import { DAG_STYLE } from './style.js';
import { widthOf, wrapped } from './typeset.js';

const MARGIN = 24;
const LEAST_WIDTH = 480;
const ROW = 18;
const INDENT = 150;
export const SAMPLE = 40;

export const strokeSample = (stroke: Stroke, x: number, y: number): Markup =>
  edgeShape(stroke, [
    [x, y],
    [x + SAMPLE, y],
  ]);

/** How many moves there are, and how many have each standing. */
export function tallyInWords(tree: Investigation, view: View): string {
  const stood = movesIn(tree, view).map((move) => standingOf(tree, move));
  const counts = STANDINGS.map((standing) => [stood.filter((each) => each === standing).length, standing] as const);
  const tallies = counts.filter(([count]) => count > 0).map((tally) => tally.join(' '));
  return stood.length === 0 ? NO_MOVES : [counted(stood.length, 'move'), ...tallies].join(SEPARATOR);
}

function legend(strokes: Set<Stroke>, width: number, top: number): { shapes: Content; foot: number } {
  let [x, y] = [0, top];
  const used = Object.entries(STROKES).filter(([stroke]) => strokes.has(stroke as Stroke));
  const shapes = used.map(([stroke, words]) => {
    const length = SAMPLE + 6 + widthOf(words, { size: 11 });
    if (x + length > width) [x, y] = [0, y + ROW];
    const left = x;
    x += length + 20;
    return markup`${strokeSample(stroke as Stroke, left, y)}<text class="small quiet" x="${left + SAMPLE + 6}" y="${y + 4}">${words}</text>\n`;
  });
  return { shapes, foot: used.length > 0 ? y + ROW : top };
}

/** The investigation as one SVG file, with no script and nothing to fetch. It follows the viewer's light or dark. */
export function dagSvg(tree: Investigation, view: View): string {
  const scene = new Scene(tree, view);
  const { cards, edges, ...size } = scene.layOut();
  const room = Math.max(size.width, LEAST_WIDTH);
  const tally = wrapped(tallyInWords(tree, view), { size: 12 }, room, 3);
  const outcomes = overviewOf(tree, view).map(([outcome, moves], row) => {
    const y = 44 + (tally.length + row) * ROW;
    const names = wrapped(tree.namesOf(moves.slice(0, 200)).join(', '), { size: 12 }, room - INDENT, 1);
    return markup`<text class="bold" y="${y}">${HEADINGS[outcome]}</text><text x="${INDENT}" y="${y}">${names}</text>\n`;
  });
  const key = legend(new Set(edges.map(strokeOf)), room, 48 + (tally.length + outcomes.length) * ROW);
  const top = key.foot + 10;
  // An edge within the last column loops out to its right.
  const loops = edges.some(({ route }) => route.every(([x]) => x === size.width));
  const [width, height] = [room + MARGIN + (loops ? GAP.across : MARGIN), top + size.height + 2 * MARGIN];
  return markup`<svg xmlns="http://www.w3.org/2000/svg" class="dag" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">
<title>${view.title}</title>
<style>${new Markup(DAG_STYLE)}</style>
<rect class="paper" width="${width}" height="${height}"/>
<g transform="translate(${MARGIN} ${MARGIN})">
<text class="bold" y="16" font-size="20">${wrapped(view.title, { size: 20, bold: true }, room, 1)}</text>
${tally.map((line, row) => markup`<text class="quiet" y="${38 + row * ROW}">${line}</text>\n`)}${outcomes}${key.shapes}</g>
<g transform="translate(${MARGIN} ${MARGIN + top})">
${edges.map((edge) => [edgeShape(strokeOf(edge), edge.route), '\n'])}${cards.map(({ index, folded, x, y }) => {
    const card = scene.card(index, folded);
    return markup`<g class="card ${classesOf(card.account)}" transform="translate(${x} ${y})">${card.draw()}</g>\n`;
  })}</g>
</svg>
`.source;
}
