import { scaleLinear, scaleLog } from 'd3-scale';
import type { BarPanel, Line, LinePanel } from './model.js';
import { briefNumber, timeUnit } from './numbers.js';

export interface Axis {
  /** From 0 at the axis's start to 1 at its end; not finite where the value has no place on it. */
  place: (value: number) => number;
  ticks: { at: number; label: string }[];
}

// Ticks cannot be worked out near the ends of what a float holds, so values beyond these are drawn at the edge.
const [TINY, HUGE] = [1e-150, 1e150];
const clamp = (value: number, least: number, most: number): number =>
  Number.isFinite(value) ? Math.max(least, Math.min(most, value)) : NaN;

function extent(lists: number[][], least = -Infinity): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (const list of lists) {
    for (const value of list) {
      if (!Number.isFinite(value) || value <= least) continue;
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  return low > high ? [1, 1] : [clamp(low, -HUGE, HUGE), clamp(high, -HUGE, HUGE)];
}

function linearAxis([low, high]: [number, number], count: number, { round = false, whole = false, unit = '' }): Axis {
  const flat = high - low < Math.max(TINY, Math.abs(low) * 1e-11);
  const margin = !flat ? 0 : whole || Math.abs(low) < TINY ? 1 : Math.abs(low) / 10;
  const scale = scaleLinear().domain([low - margin, high + margin]);
  if (round) scale.nice(count);
  const values = scale.ticks(count).filter((value) => !whole || Number.isInteger(value));
  // Close ticks such as 0.99991 and 0.99992 need more digits than usual.
  const exact = values.some((value) => Number(briefNumber(value)) !== value);
  const [from = 0, to = 1] = scale.domain();
  const place = (value: number) => (clamp(value, from, to) - from) / (to - from);
  const label = (value: number) =>
    (exact ? String(Number(value.toPrecision(12))) : briefNumber(value)) + (value ? unit : '');
  return { place, ticks: values.map((value) => ({ at: place(value), label: label(value) })) };
}

function timeAxis(longest: number, count: number, round: boolean): Axis {
  const [name, size] = timeUnit(longest);
  const axis = linearAxis([0, longest / size || 1], count, { round, unit: ` ${name}` });
  return { ...axis, place: (us) => axis.place(us / size) };
}

function logAxis([low, high]: [number, number], count: number): Axis {
  const scale = scaleLog().domain([Math.max(TINY, low) / 1.05, Math.max(TINY, high) * 1.05]);
  const place = (value: number) => clamp(scale(value), 0, 1);
  const isNamed = scale.tickFormat(count, '');
  const named = scale.ticks(count).filter((value) => isNamed(value) !== '');
  const ticks = (named.length > 1 ? named : [low, high]).map((value) => ({
    at: place(value),
    label: briefNumber(value),
  }));
  return { place, ticks };
}

export function axesOf({ lines, time, log }: LinePanel, across: number, up: number): { x: Axis; y: Axis } {
  const xs = extent(lines.map((line) => line.x));
  const ys = extent(
    lines.map((line) => line.y),
    log ? 0 : -Infinity,
  );
  return {
    x: linearAxis(xs, across, { whole: xs.every(Number.isInteger) }),
    y: time ? timeAxis(ys[1], up, true) : log ? logAxis(ys, up) : linearAxis(ys, up, { round: true }),
  };
}

export const barAxis = ({ bars }: BarPanel, count: number): Axis =>
  timeAxis(extent(bars.map((bar) => bar.parts.map((part) => part.to)))[1], count, false);

export type Point = [x: number, y: number];

/**
 * The line as unbroken strokes in a box of this size, with y growing downward. A column keeps only its first, lowest,
 * highest and last point: that looks the same as all of them, and loses no spike.
 */
export function strokesOf(line: Line, axes: { x: Axis; y: Axis }, width: number, height: number): Point[][] {
  const strokes: Point[][] = [];
  let column: Point[] = [];
  let broken = true;
  const flush = () => strokes.at(-1)?.push(...[...new Set(column)].sort((a, b) => a[0] - b[0]));
  for (const [index, value] of line.y.entries()) {
    const point: Point = [axes.x.place(line.x[index]!) * width, (1 - axes.y.place(value)) * height];
    if (!Number.isFinite(point[0] + point[1])) {
      broken = true;
      continue;
    }
    const [first, top = point, bottom = point] = column;
    if (first && Math.round(first[0]) === Math.round(point[0])) {
      column = [first, point[1] < top[1] ? point : top, point[1] > bottom[1] ? point : bottom, point];
    } else {
      flush();
      if (broken) strokes.push([]);
      column = [point, point, point, point];
    }
    broken = false;
  }
  flush();
  return strokes;
}
