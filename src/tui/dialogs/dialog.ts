import type { Bindings } from '../keys.js';
import type { Key } from '../screen/keyboard.js';
import type { Size } from '../screen/terminal.js';

/** What a box holds, cut to fit it. */
export interface Content {
  title: string;
  rows: string[];
  /** The first row shown and how many there are, where they do not all fit. */
  scroll?: { top: number; total: number };
  /** Said in the bottom border. */
  note?: string;
}

/** Something that takes every key until it is closed. */
export interface Dialog {
  /** The keys that apply now. */
  readonly keys: Bindings;

  press(key: Key): void | Promise<void>;
  /** Its box over the panes, if it has one. */
  box?(room: Size): Content;
  /** What it puts in the bottom line, if anything. */
  prompt?(cells: number): string;
  /** Runs once the keys so far have been drawn, for work that they should not wait for. */
  settle?(): void;
  /** Does a few milliseconds of work that later keys will need, and says whether there is more. */
  prepare?(): boolean;
}

/** The first of `height` rows to show, so that one row is among them. */
export const topFor = (row: number, total: number, height: number): number =>
  Math.max(0, Math.min(row - (height >> 1), total - height));
