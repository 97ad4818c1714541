import type { Course } from '../../format/vocabulary.js';
import type { Standing } from '../../reasoning/standing.js';
import { type Markup, markup } from '../markup.js';
import { widthOf } from './typeset.js';

// Signs are drawn, since a font may lack them. Each fills a square of ten.
const SIGNS = {
  tick: 'M1 5.5l2.8 2.8L9 2',
  cross: 'M1.8 1.8l6.4 6.4m0 -6.4L1.8 8.2',
  ring: 'M5 1.3a3.7 3.7 0 1 0 .01 0',
  fork: 'M.8 5h3l3 -3.2h2.4M3.8 5l3 3.2h2.4',
  bang: 'M5 1v4.6M5 8.7v.1',
  arrow: 'M1 5h8M5.8 1.8L9 5L5.8 8.2',
  stop: 'M1.8 1.8h6.4v6.4h-6.4z',
  fold: 'M1.2 5h.1M5 5h.1M8.8 5h.1',
};

export const sign = (name: keyof typeof SIGNS, x: number, y: number): Markup =>
  markup`<path class="sign" transform="translate(${x} ${y})" d="${SIGNS[name]}"/>`;

/** What is settled is solid, what is settled in part is tinted, and what is open is hollow. */
const LOOKS: Record<Standing | Course, [keyof typeof SIGNS, fill: 'hue' | 'ink' | 'quiet' | 'wash' | 'hollow']> = {
  answered: ['tick', 'hue'],
  validated: ['tick', 'hue'],
  partly: ['tick', 'wash'],
  'partly-validated': ['tick', 'wash'],
  refuted: ['cross', 'quiet'],
  'partly-refuted': ['cross', 'wash'],
  depends: ['fork', 'hue'],
  disputed: ['bang', 'ink'],
  open: ['ring', 'hollow'],
  pursue: ['arrow', 'wash'],
  abandon: ['stop', 'wash'],
  superseded: ['stop', 'wash'],
};

export const BADGE_HEIGHT = 18;

export const badgeWidth = (state: Standing | Course): number => widthOf(state, { size: 11, bold: true }) + 28;

/** A standing or a course: a sign and its word. */
export function badge(state: Standing | Course, x: number, y: number): Markup {
  const [name, fill] = LOOKS[state];
  const label = markup`${sign(name, x + 7, y + 4)}<text class="small bold" x="${x + 21}" y="${y + 13}">${state}</text>`;
  return markup`<rect class="${fill}" x="${x}" y="${y}" width="${badgeWidth(state)}" height="${BADGE_HEIGHT}" rx="9"/>${
    fill === 'wash' || fill === 'hollow' ? label : markup`<g class="inverse">${label}</g>`
  }`;
}
