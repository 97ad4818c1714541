import type { Account } from '../drawing/account.js';
import { badge, badgeWidth } from '../drawing/dag/badge.js';
import { classesOf } from '../drawing/dag/card.js';
import { edgeShape, strokeOf } from '../drawing/dag/edges.js';
import type { LayoutCard, LayoutEdge } from '../drawing/dag/layout.js';
import { CARD } from '../drawing/dag/routes.js';
import { wrapped } from '../drawing/dag/typeset.js';
import { type Content, markup } from '../drawing/markup.js';
import { SEPARATOR } from '../drawing/words.js';
import { foldRoots } from '../reasoning/courses.js';
import type { Move } from '../reasoning/tables.js';
import { type Area, Camera } from './camera.js';
import { byId, fill } from './dom.js';
import type { Reader } from './reader.js';

/** Below this scale prose cannot be read, and a card gives its name and standing in large type instead. */
const FAR = 0.7;
/** Below this even those are hard to read, so a page never opens farther out. */
const TOO_FAR = 0.42;
const READING = 1;
/** A move that thousands speak to would otherwise bring thousands of long dashed lines into each frame. */
const MOST_FROM_AFAR = 60;

const overlap = (a: Area, b: Area) =>
  a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;

const holds = (a: Area, b: Area) =>
  a.x <= b.x && a.y <= b.y && a.x + a.width >= b.x + b.width && a.y + a.height >= b.y + b.height;

function spanOf({ route }: LayoutEdge): Area {
  const [[x, y], [endX, endY]] = [route[0]!, route.at(-1)!];
  return { x: Math.min(x, endX), y: Math.min(y, endY), width: Math.abs(endX - x), height: Math.abs(endY - y) };
}

function fromAfar({ name, kind, standing, course, says, alarms }: Account, { height, folded }: LayoutCard): Content {
  const state = standing ?? course;
  const words = [...alarms.map((alarm) => alarm.split(' (')[0]!), ...(folded ? ['folded'] : [])];
  const verbs = alarms.length > 0 ? [] : says.map((edge) => /^(?:partly )?\S+/.exec(edge)![0]);
  const line = (text: string, size: number, style: string) =>
    markup`<text class="${style}" y="21" font-size="${size}">${wrapped(text, { size, bold: true }, CARD.width - 22, 1)}</text>`;
  const rows = [
    line(name, 25, 'bold title'),
    state && markup`<g transform="scale(${Math.min(1.7, 260 / badgeWidth(state))})">${badge(state, 0, 0)}</g>`,
    words.length + verbs.length > 0 &&
      line([...words, ...new Set(verbs)].join(SEPARATOR), 21, words.length > 0 ? 'bold' : 'quiet'),
  ].filter(Boolean);
  if (rows.length === 1 && height >= 60) rows.push(line(kind, 21, 'quiet'));
  const step = Math.min(32, (height - 6) / rows.length);
  const top = (height - rows.length * step) / 2 + 2;
  return markup`<g class="far">${rows.map((row, at) => markup`<g transform="translate(16 ${top + at * step})">${row}</g>`)}</g>`;
}

/** Draws the part of the figure that is in sight, and some way around it. */
export class Canvas {
  readonly camera: Camera;
  /** While there is a search, the moves that it found. */
  found: Set<Move> | undefined;
  private readonly world = byId<SVGGElement>('world');
  private drawn: Area | undefined;

  constructor(private readonly reader: Reader) {
    const surface = byId('canvas');
    this.camera = new Camera(
      surface,
      () => reader.layout,
      () => this.follow(),
    );
    new ResizeObserver(() => this.follow()).observe(surface);
  }

  /** The whole figure if that can be read, or else as much of its width as can, from where the investigation began. */
  open(): void {
    const { camera, reader } = this;
    const root = reader.cardOf(reader.neighbour('left'));
    if (!root || camera.scaleFor(reader.layout) >= TOO_FAR) return this.fit();
    const { width } = reader.layout;
    camera.centre({ x: 0, y: root.y, width, height: 0 }, Math.max(TOO_FAR, camera.scaleFor({ width, height: 0 })));
    const { height } = camera.sight;
    camera.show({ ...root, y: root.y < height * 0.7 ? 0 : root.y - height / 3, height });
  }

  fit(): void {
    const { width, height } = this.reader.layout;
    this.camera.centre({ x: 0, y: 0, width, height }, this.camera.scaleFor({ width, height }));
  }

  /** Brings a move into sight, near enough to be read. */
  approach(move: Move | undefined): void {
    const card = this.reader.cardOf(move);
    if (!card) return;
    const { k } = this.camera.transform;
    if (k < FAR || !overlap(card, this.camera.sight)) this.camera.centre(card, k < FAR ? READING : k);
    else this.camera.show(card);
  }

  /** Makes a change to the layout, while one card stays where it is on the screen. */
  around(anchor: Move | undefined, change: () => void): void {
    const { reader, camera } = this;
    const { sight } = camera;
    const before = reader.cardOf(anchor) ?? reader.layout.cards.find((card) => overlap(card, sight));
    change();
    const after = reader.cardOf(before?.index);
    this.drawn = undefined;
    if (before && after) camera.pan(before.x - after.x, before.y + (before.height - after.height) / 2 - after.y);
    else camera.pan(0, 0);
  }

  private follow(): void {
    const { transform, sight } = this.camera;
    this.world.setAttribute('transform', transform.toString());
    this.world.classList.toggle('afar', transform.k < FAR);
    if (this.drawn && holds(this.drawn, sight) && this.drawn.width < 4 * sight.width) return;
    const { x, y, width, height } = sight;
    this.draw((this.drawn = { x: x - width / 2, y: y - height / 2, width: 2 * width, height: 2 * height }));
  }

  private draw(area: Area): void {
    const { layout, selected } = this.reader;
    const cards = layout.cards.filter((card) => overlap(card, area));
    const near = new Set(cards.map(({ name }) => name));
    const chosen = this.reader.cardOf(selected)?.name;
    const passing = new Set<string>();
    let fromAfar = 0;
    const edges = layout.edges.filter((edge) => {
      if (!overlap(spanOf(edge), area)) return false;
      if (near.has(edge.to) && (edge.kind === 'under' || near.has(edge.from))) return true;
      if (edge.kind !== 'under') return near.has(edge.from) || fromAfar++ < MOST_FROM_AFAR;
      // All that is seen of the edges to children out of sight is the trunk that they share, up or down.
      const trunk = `${edge.from} ${edge.route[1]![1] < area.y} ${edge.route[1]![1] > area.y + area.height}`;
      return trunk.endsWith('false false') || passing.size < passing.add(trunk).size;
    });
    const isLit = ({ from, to }: LayoutEdge) => from === chosen || to === chosen;
    const shapes = (some: LayoutEdge[]) => some.map((edge) => edgeShape(strokeOf(edge), edge.route));
    fill(this.world, [
      markup`<g class="${chosen !== undefined && 'unlit'}">${shapes(edges.filter((edge) => !isLit(edge)))}</g>`,
      markup`<g class="lit">${shapes(edges.filter(isLit))}</g>`,
      cards.map((card) => this.card(card)),
    ]);
  }

  private card(place: LayoutCard): Content {
    const { index, folded, x, y, width, height } = place;
    const card = this.reader.scene.card(index, folded);
    const { selected, touched, timeline } = this.reader;
    const ring = markup`<rect class="ring${index !== selected && ' touched'}" x="-4" y="-4" width="${width + 8}" height="${height + 8}" rx="8"/>`;
    return markup`<g class="card ${classesOf(card.account)}${this.found?.has(index) === false && ' missed'}" data-move="${index}" transform="translate(${x} ${y})">${[
      card.draw(),
      fromAfar(card.account, place),
      (index === selected || (timeline.isPast && index === touched)) && ring,
      this.knob(place),
    ]}</g>`;
  }

  /** An abandoned line unfolds by one control, and what a reader has read closes by another. */
  private knob({ index, folded, width, height }: LayoutCard): Content {
    const { reader } = this;
    const children = reader.childrenOf(index).length;
    if (children === 0) return undefined;
    const [action, label, hover] = reader.closed.has(index)
      ? ['close', `+${children}`, 'Open']
      : foldRoots(reader.tree).has(index)
        ? ['line', folded ? 'unfold' : 'fold', `${folded ? 'Unfold' : 'Fold'} the abandoned line`]
        : ['close', '−', 'Close what is beneath'];
    const length = label.length * 5.5 + 12.5;
    return markup`<g class="knob ${action}${reader.closed.has(index) && ' shut'}" data-action="${action}" transform="translate(${width - 5} ${height / 2 - 9})"><title>${hover}</title><rect width="${length}" height="18" rx="9"/><text class="small" x="${length / 2}" y="13" text-anchor="middle">${label}</text></g>`;
  }
}
