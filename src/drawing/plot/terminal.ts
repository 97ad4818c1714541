import widthOf from 'string-width';
import { Braille } from './braille.js';
import { fit, widest } from './fit.js';
import { type Axis, axesOf, barAxis, strokesOf } from './geometry.js';
import { type BarPanel, type Figure, HUES, type Ink, type LinePanel } from './model.js';

export interface Screen {
  columns: number;
  /** What the line panels share. Bars take a row each. */
  rows: number;
  colour: boolean;
}

const paint = ({ colour }: Screen, ink: Ink | undefined, text: string): string =>
  colour && ink ? `\x1b[${ink.faint ? '2;' : ''}38;5;${HUES[ink.hue].ansi}m${text}\x1b[0m` : text;

/** The rule along the bottom, and under it the labels that have room. */
function ruler(axis: Axis, indent: number, width: number): [rule: string[], labels: string] {
  const rule = Array<string>(width).fill('─');
  let labels = '';
  for (const { at, label } of axis.ticks) {
    const column = Math.min(width - 1, Math.floor(at * width));
    const start = Math.min(indent + column - (label.length >> 1), indent + width + 2 - label.length);
    if (start <= labels.length) continue;
    rule[column] = '┬';
    labels = labels.padEnd(start) + label;
  }
  return [rule, labels];
}

function legendRows(screen: Screen, keys: { ink: Ink; mark: string; name: string }[]): string[] {
  const rows: string[] = [];
  let used = Infinity;
  for (const { ink, mark, name } of keys) {
    const text = fit(name, screen.columns - 4);
    const width = widthOf(text) + 4;
    if (used + width > screen.columns) {
      rows.push('');
      used = 0;
    }
    rows[rows.length - 1] += `  ${paint(screen, ink, mark)} ${text}`;
    used += width;
  }
  return rows;
}

function lineLegend(panel: LinePanel, screen: Screen): string[] {
  const keys = panel.legend.map((key) => ({ ink: key as Ink, mark: key.tag ?? '━', name: key.name }));
  return legendRows(
    screen,
    panel.crosses.length > 0 ? [...keys, { ink: { hue: 'red' }, mark: '×', name: 'broke' }] : keys,
  );
}

function lineRows(panel: LinePanel, screen: Screen, height: number): string[] {
  const axes = axesOf(panel, Math.max(2, screen.columns / 16), Math.max(2, height * 0.45));
  const gutter = widest(axes.y.ticks.map((tick) => tick.label)) + 1;
  const grid = new Braille(Math.max(4, screen.columns - gutter - 4), height);
  const [dotsAcross, dotsUp] = [grid.columns * 2 - 1, height * 4 - 1];
  const tags = new Map<number, string>();
  // At this resolution the raw points of several trials only blur their means.
  for (const line of panel.lines.filter(({ faint }) => !faint || panel.legend.length < 2)) {
    const strokes = strokesOf(line, axes, dotsAcross, dotsUp);
    // Faint points stay loose dots, so that the mean stands out where there is no colour.
    for (const stroke of line.faint ? strokes.flat().map((point) => [point]) : strokes) grid.stroke(stroke, line);
    const end = strokes.at(-1)?.at(-1);
    if (!end || !line.tag) continue;
    const cell = (Math.round(end[1]) >> 2) * screen.columns + (Math.round(end[0]) >> 1) + 1;
    const free = [0, 1, screen.columns, -screen.columns].map((shift) => cell + shift).find((each) => !tags.has(each));
    tags.set(free ?? cell, paint(screen, line, line.tag));
  }
  const labels = new Map(axes.y.ticks.toReversed().map(({ at, label }) => [Math.round((1 - at) * dotsUp) >> 2, label]));
  const rows = Array.from({ length: height }, (_, row) => {
    let text = `${(labels.get(row) ?? '').padStart(gutter - 1)} ${labels.has(row) ? '┤' : '│'}`;
    for (let column = 0; column < grid.columns + 2; column++) {
      const cell = column < grid.columns ? grid.cell(column, row) : { text: ' ' };
      text += tags.get(row * screen.columns + column) ?? paint(screen, cell.ink, cell.text);
    }
    return text;
  });
  const [rule, under] = ruler(axes.x, gutter + 1, grid.columns);
  for (const at of panel.crosses.map(axes.x.place).filter((each) => each >= 0 && each <= 1)) {
    rule[Math.round(at * dotsAcross) >> 1] = paint(screen, { hue: 'red' }, '×');
  }
  const title = fit(panel.time ? panel.title : `${panel.title}, by ${panel.along}`, screen.columns);
  return [title, ...rows, `${' '.repeat(gutter)}└${rule.join('')}`, under, ...lineLegend(panel, screen)];
}

const fill = (ink: Ink): string => (ink.faint ? '░' : '█');

function barRows(panel: BarPanel, screen: Screen): string[] {
  const labels = panel.bars.map((bar) => fit(bar.label, Math.floor(screen.columns / 4)));
  const notes = panel.bars.map((bar) => fit(bar.note, Math.floor(screen.columns * 0.4)));
  const gutter = widest(labels) + 1;
  const width = screen.columns - gutter - widest(notes) - 2;
  const axis = barAxis(panel, Math.max(2, width / 14));
  const rows = panel.bars.map(({ parts }, row) => {
    let [text, used] = ['', 0];
    for (const part of parts) {
      const from = Math.max(used, Math.min(width - 1, Math.round(axis.place(part.from) * width)));
      const cells = Math.min(width, Math.round(axis.place(part.to) * width)) - from;
      if (from >= width || (cells < 1 && used > 0)) continue;
      text += ' '.repeat(from - used) + paint(screen, { hue: part.hue }, cells < 1 ? '▏' : fill(part).repeat(cells));
      used = from + Math.max(1, cells);
    }
    return `${' '.repeat(gutter - 1 - widthOf(labels[row]!))}${labels[row]} │${text} ${notes[row]}`;
  });
  const [rule, under] = ruler(axis, gutter + 1, width);
  // The notes already say in words what the hues do.
  const keys = screen.colour || panel.legend.some((key) => key.faint) ? panel.legend : [];
  const legend = legendRows(
    screen,
    keys.map((key) => ({ ink: { hue: key.hue }, mark: fill(key), name: key.name })),
  );
  return [fit(panel.title, screen.columns), ...rows, `${' '.repeat(gutter)}└${rule.join('')}`, under, ...legend];
}

/** The figure as lines of text. */
export function plotText(figure: Figure, given: Screen): string[] {
  const screen = { ...given, columns: Math.max(32, given.columns) };
  const around = figure.panels.reduce(
    (rows, panel) => rows + 4 + ('lines' in panel ? lineLegend(panel, screen).length : 0),
    1,
  );
  const height = Math.max(3, Math.min(16, Math.floor((screen.rows - around) / figure.panels.length)));
  const panels = figure.panels.flatMap((panel) => [
    '',
    ...('lines' in panel ? lineRows(panel, screen, height) : barRows(panel, screen)),
  ]);
  return [fit(figure.title, screen.columns), ...panels].map((row) => row.trimEnd());
}
