import { counted } from '../../format/text.js';
import type { Curve } from '../../reasoning/facts/reader.js';
import type { FleetRow, NodeRow, Span } from '../../reasoning/facts/work.js';
import { type Bar, type BarPanel, type Figure, type Hue, HUES, type Line, type LinePanel } from './model.js';
import { briefDuration, briefNumber } from './numbers.js';
import { rollingMean } from './smooth.js';

const LINE_HUES = (Object.keys(HUES) as Hue[]).filter((hue) => hue !== 'red');
/** As many trials as there are hues to tell them apart by. */
export const MOST_LINES = LINE_HUES.length;
const MOST_BARS = 200;
const TIMES = 'time per forward';

export interface Progress {
  label: string;
  /** By the name of what was measured. */
  curves: Map<string, Curve>;
  forwards?: { forward: number; state: string; took_us?: number }[];
}

export interface ProgressOptions {
  /** Points in the rolling mean. By default a fifteenth of the curve; 1 or less is none. */
  smooth?: number;
  log?: boolean;
}

/** A forward that reported nothing is a gap, not a straight line through it. */
function withGaps({ x, y, along }: Curve): Pick<Line, 'x' | 'y'> {
  if (along !== 'forward') return { x, y };
  const line = { x: [] as number[], y: [] as number[] };
  for (const [index, at] of x.entries()) {
    if (at - (x[index - 1] ?? at) > 1) {
      line.x.push(at - 1);
      line.y.push(NaN);
    }
    line.x.push(at);
    line.y.push(y[index]!);
  }
  return line;
}

function linePanel(name: string, trials: Progress[], of: (trial: Progress) => Curve | undefined, smooth?: number) {
  const panel: LinePanel = { name, title: name, along: '', lines: [], crosses: [], legend: [] };
  const [windows, axes] = [new Set<number>(), new Set<string>()];
  for (const [index, trial] of trials.entries()) {
    const curve = of(trial);
    if (!curve?.y.length) continue;
    const hue = LINE_HUES[index % LINE_HUES.length]!;
    const tag = trials.length > 1 ? String.fromCharCode(97 + (index % 26)) : undefined;
    const reach = Math.floor((smooth ?? Math.floor(curve.y.length / 15)) / 2);
    if (reach > 0) {
      windows.add(2 * reach + 1);
      panel.lines.push({ ...withGaps(curve), hue, faint: true });
      panel.lines.push({ x: curve.x, y: rollingMean(curve.y, 2 * reach + 1), hue, tag });
    } else panel.lines.push({ ...withGaps(curve), hue, tag });
    axes.add(curve.along);
    panel.legend.push({
      name: `${trial.label}: last ${(name === TIMES ? briefDuration : briefNumber)(curve.y.at(-1)!)}`,
      hue,
      tag,
    });
    if (curve.along !== 'forward') continue;
    for (const { forward, state } of trial.forwards ?? []) if (state === 'broke') panel.crosses.push(forward);
  }
  if (windows.size > 0) panel.title += `, with a centred mean of ${[...windows].sort((a, b) => a - b).join(' or ')}`;
  panel.along = [...axes].join(' or ');
  return panel;
}

/** One panel for each measurement, and below them the time that each forward took. */
export function progress(title: string, trials: Progress[], { smooth, log }: ProgressOptions = {}): Figure {
  const names = new Set(trials.flatMap((trial) => [...trial.curves.keys()]));
  const panels = [...names].map((name): LinePanel => ({
    ...linePanel(name, trials, (trial) => trial.curves.get(name), smooth),
    log,
  }));
  const times = ({ forwards = [] }: Progress): Curve => ({
    x: forwards.map(({ forward }) => forward),
    y: forwards.map(({ took_us }) => took_us ?? NaN),
    along: 'forward',
  });
  const timed = linePanel(TIMES, trials, times, 1);
  if (timed.lines.some((line) => line.y.some(Number.isFinite))) {
    // Where the panels above have a legend, it serves for this one too.
    panels.push({ ...timed, time: true, legend: panels.length > 0 ? [] : timed.legend });
  }
  return { title, panels: panels.filter((panel) => panel.lines.length > 0) };
}

const PLACES = { remote: 'purple', cuda: 'green', meta: 'grey', cpu: 'blue' } as const;

function placeOf(hosts: (string | undefined)[], devices: (string | undefined)[]): keyof typeof PLACES {
  if (hosts.some(Boolean)) return 'remote';
  return (['cuda', 'meta'] as const).find((place) => devices.some((device) => device?.startsWith(place))) ?? 'cpu';
}

function barFigure(title: string, subject: string, bars: Bar[], keys: BarPanel['legend']): Figure {
  const shown = bars.slice(0, MOST_BARS);
  const inks = shown.flatMap((bar) => bar.parts);
  const legend = keys.filter((key) => inks.some(({ hue, faint }) => hue === key.hue && faint === key.faint));
  const cut = bars.length > shown.length ? ` (the first ${shown.length} of ${bars.length})` : '';
  return { title, panels: shown.length > 0 ? [{ title: subject + cut, bars: shown, legend }] : [] };
}

const PLACE_KEYS = Object.entries(PLACES).map(([name, hue]) => ({ name, hue }));

export function spent(title: string, nodes: NodeRow[]): Figure {
  const bars = nodes.map(({ node, ran, took_us, hosts, devices }): Bar => {
    const place = placeOf(hosts, devices);
    const where = place === 'remote' ? hosts.join(', ') : place;
    return {
      label: node,
      parts: ran > 0 ? [{ from: 0, to: took_us, hue: PLACES[place] }] : [],
      note: ran > 0 ? `${briefDuration(took_us)} in ${counted(ran, 'run')} on ${where}` : 'never ran',
    };
  });
  return barFigure(title, 'time by node', bars, PLACE_KEYS);
}

export function gantt(title: string, forward: number, spans: Span[]): Figure {
  const bars = spans.map(({ node, host, device, began_us, took_us }): Bar => {
    const place = placeOf([host], [device]);
    return {
      label: node ?? `→ ${host ?? '?'}`,
      parts: [
        { from: began_us, to: began_us + took_us, hue: PLACES[place], ...(node === undefined && { faint: true }) },
      ],
      note: `${briefDuration(took_us)} ${node === undefined ? 'round trip' : `on ${host ?? place}`}`,
    };
  });
  const trip = { name: 'round trip', hue: PLACES.remote, faint: true };
  return barFigure(title, `forward ${forward}`, bars, [...PLACE_KEYS, trip]);
}

export function machines(title: string, fleet: FleetRow[]): Figure {
  const working = { name: 'working', hue: 'blue' } as const;
  const waiting = { name: 'waiting', hue: 'blue', faint: true } as const;
  const bars = fleet.map(({ host, took_us, waiting_us, quiet_s }): Bar => {
    const total = took_us + waiting_us;
    const parts = [
      { ...working, from: 0, to: took_us },
      { ...waiting, from: took_us, to: total },
    ];
    const waited = waiting_us > 0 ? `, ${briefDuration(waiting_us)} waiting` : '';
    const quiet = quiet_s ? `, quiet for ${briefDuration(quiet_s * 1e6)}` : '';
    return {
      label: host,
      parts: parts.filter(({ from, to }) => to > from),
      note: (total > 0 ? briefDuration(total) + waited : 'idle') + quiet,
    };
  });
  return barFigure(title, 'time by machine', bars, [working, waiting]);
}
