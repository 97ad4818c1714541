// What a plot shows, with no word on how. The terminal and the SVG both draw this.

/** Hue says where or which, never good or bad. The one red marks a forward that broke. */
export const HUES = {
  blue: { css: '#0072b2', ansi: 33 },
  amber: { css: '#d98c00', ansi: 172 },
  green: { css: '#009e73', ansi: 36 },
  purple: { css: '#8e5cc2', ansi: 134 },
  sky: { css: '#3fa9d9', ansi: 74 },
  olive: { css: '#8a8a1e', ansi: 100 },
  pink: { css: '#cc79a7', ansi: 175 },
  grey: { css: '#76808a', ansi: 245 },
  red: { css: '#d62728', ansi: 160 },
} as const;
export type Hue = keyof typeof HUES;

export interface Ink {
  hue: Hue;
  faint?: boolean;
}

export interface Key extends Ink {
  name: string;
}

export interface Line extends Ink {
  x: number[];
  y: number[];
  /** A letter at the line's end and in the legend, so that colour alone never tells lines apart. */
  tag?: string;
}

export interface LinePanel {
  /** What was measured. */
  name: string;
  title: string;
  along: string;
  lines: Line[];
  /** The values are microseconds. */
  time?: boolean;
  log?: boolean;
  /** Where a forward broke. */
  crosses: number[];
  legend: (Key & { tag?: string })[];
}

/** Positions are microseconds. */
export interface Bar {
  label: string;
  parts: (Ink & { from: number; to: number })[];
  note: string;
}

export interface BarPanel {
  title: string;
  bars: Bar[];
  legend: Key[];
}

export interface Figure {
  title: string;
  panels: (LinePanel | BarPanel)[];
}
