import { escaped } from '../markup.js';
import { fit, widest } from './fit.js';
import { type Axis, axesOf, barAxis, strokesOf } from './geometry.js';
import { type BarPanel, type Figure, HUES, type Ink, type Key, type LinePanel } from './model.js';

const MARGIN = 16;
const ROW = 22;
/** A generous width for one cell of 12px text, since the reader's font is unknown. */
const CELL = 7;
// A page can recolour these by their classes.
const TEXT = 'class="ink" fill="#1f2328"';
const QUIET = 'class="quiet" fill="#59636e"';
const GRID = 'class="grid" stroke="#e4e7eb"';

const px = (value: number): number => Math.round(value * 10) / 10;
const cutTo = (text: string, width: number): string => fit(text, Math.floor(width / CELL));
const roomFor = (texts: string[]): number => widest(texts) * CELL;

const text = (x: number, y: number, content: string, more = QUIET): string =>
  `<text x="${px(x)}" y="${px(y + 4)}" ${more}>${escaped(content)}</text>`;
const box = (x: number, y: number, width: number, height: number, { hue, faint }: Ink): string =>
  `<rect x="${px(x)}" y="${px(y)}" width="${px(width)}" height="${height}" fill="${HUES[hue].css}"${faint ? ' opacity=".3"' : ''}/>`;
const rule = (path: string): string => `<path d="${path}" ${GRID}/>`;
const cross = (x: number, y: number): string =>
  `<path d="M${px(x - 4)} ${y - 4}l8 8m0 -8l-8 8" stroke="${HUES.red.css}" stroke-width="2"/>`;

/** Shapes from the top down, with `y` at the middle of the next free row. */
class Sheet {
  readonly shapes: string[] = [];
  y = MARGIN + 6;

  constructor(readonly width: number) {}

  add(shape: string): void {
    this.shapes.push(shape);
  }

  heading(title: string, size: number): void {
    if (title === '') return;
    this.add(
      text(
        MARGIN,
        this.y,
        cutTo(title, ((this.width - 2 * MARGIN) * 12) / size),
        `${TEXT} font-size="${size}" font-weight="600"`,
      ),
    );
    this.y += ROW + 2;
  }

  ticksAcross(axis: Axis, left: number, width: number, height: number): void {
    for (const { at, label } of axis.ticks) {
      this.add(rule(`M${px(left + at * width)} ${this.y}v${height}`));
      this.add(text(left + at * width, this.y + height + 12, label, `${QUIET} text-anchor="middle"`));
    }
  }

  legend(keys: Key[], left: number): void {
    let x = left;
    for (const key of keys) {
      const name = cutTo(key.name, this.width - left - 2 * MARGIN);
      if (x > left && x + roomFor([name]) + 16 > this.width) [x, this.y] = [left, this.y + ROW - 4];
      this.add(
        (key.hue === 'red' ? cross(x + 5, this.y) : box(x, this.y - 5, 10, 10, key)) + text(x + 16, this.y, name),
      );
      x += roomFor([name]) + 28;
    }
    this.y += keys.length > 0 ? ROW + 8 : 8;
  }
}

function drawLines(sheet: Sheet, panel: LinePanel): void {
  const height = Math.round(80 + sheet.width / 6);
  const axes = axesOf(panel, sheet.width / 95, height / 40);
  const left = MARGIN + Math.max(48, roomFor(axes.y.ticks.map((tick) => tick.label)) + 6);
  const [top, width] = [sheet.y, sheet.width - left - 2 * MARGIN - 8];
  sheet.ticksAcross(axes.x, left, width, height);
  for (const { at, label } of axes.y.ticks) {
    const y = px(top + (1 - at) * height);
    sheet.add(rule(`M${left} ${y}h${width}`) + text(left - 6, y, label, `${QUIET} text-anchor="end"`));
  }
  const tagged: [number, number][] = [];
  for (const line of panel.lines.toSorted((a, b) => Number(!a.faint) - Number(!b.faint))) {
    const strokes = strokesOf(line, axes, width, height);
    const colour = HUES[line.hue].css;
    const paths = strokes.map((stroke) => `M${stroke.map(([x, y]) => `${px(left + x)} ${px(top + y)}`).join('L')}`);
    const pen = `fill="none" stroke="${colour}" stroke-linejoin="round" stroke-linecap="round"${line.faint ? ' opacity=".3"' : ''}`;
    const alone = paths.filter((path) => !path.includes('L')).map((path) => `${path}h0`);
    sheet.add(`<path d="${paths.join('')}" ${pen} stroke-width="${line.faint ? 1 : 2}"/>`);
    if (alone.length > 0) sheet.add(`<path d="${alone.join('')}" ${pen} stroke-width="5"/>`);
    const end = strokes.at(-1)?.at(-1);
    if (!end || !line.tag) continue;
    const at: [number, number] = [left + end[0] + 5, top + end[1]];
    while (tagged.some(([x, y]) => Math.abs(x - at[0]) < 8 && Math.abs(y - at[1]) < 11)) {
      if (at[0] + 16 < sheet.width) at[0] += 8;
      else [at[0], at[1]] = [left + end[0] + 5, at[1] - 11];
    }
    tagged.push(at);
    sheet.add(text(...at, line.tag, `fill="${colour}" font-weight="600"`));
  }
  const crosses = new Set(panel.crosses.map((at) => Math.round(axes.x.place(at) * width)));
  for (const x of crosses) if (x >= 0 && x <= width) sheet.add(cross(left + x, top + height));
  sheet.add(text(left + width / 2, top + height + 28, panel.along, `${QUIET} text-anchor="middle"`));
  sheet.y += height + 48;
  const keys = panel.legend.map((key): Key => ({ ...key, name: key.tag ? `${key.tag}: ${key.name}` : key.name }));
  sheet.legend(crosses.size > 0 ? [...keys, { name: 'broke', hue: 'red' }] : keys, left);
}

function drawBars(sheet: Sheet, panel: BarPanel): void {
  const labels = panel.bars.map((bar) => cutTo(bar.label, sheet.width / 4));
  const notes = panel.bars.map((bar) => cutTo(bar.note, sheet.width / 3));
  const left = MARGIN + roomFor(labels) + 8;
  const width = sheet.width - left - roomFor(notes) - MARGIN;
  const axis = barAxis(panel, Math.max(2, width / 80));
  sheet.y -= 8;
  sheet.ticksAcross(axis, left, width, panel.bars.length * ROW);
  for (const [row, { parts }] of panel.bars.entries()) {
    const middle = sheet.y + ROW / 2;
    let end = left;
    for (const part of parts) {
      const from = left + axis.place(part.from) * width;
      end = Math.max(from + 1, left + axis.place(part.to) * width);
      sheet.add(box(from, middle - 7, end - from, 14, part));
    }
    sheet.add(text(left - 8, middle, labels[row]!, `${TEXT} text-anchor="end"`) + text(end + 6, middle, notes[row]!));
    sheet.y += ROW;
  }
  sheet.y += 36;
  sheet.legend(panel.legend, left);
}

/** The figure as one `<svg>` element with no script, style or id, so it stands alone or inside a page. */
export function plotSvg(figure: Figure, width = 760): string {
  const sheet = new Sheet(Math.max(240, width));
  sheet.heading(figure.title, 16);
  for (const panel of figure.panels) {
    sheet.heading(panel.title, 13);
    if ('lines' in panel) drawLines(sheet, panel);
    else drawBars(sheet, panel);
  }
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${sheet.width}" height="${sheet.y}" viewBox="0 0 ${sheet.width} ${sheet.y}" role="img" font-family="system-ui, sans-serif" font-size="12">`,
    `<title>${escaped(figure.title)}</title><rect class="paper" width="100%" height="100%" fill="#fff"/>`,
    ...sheet.shapes,
    '</svg>\n',
  ].join('\n');
}
