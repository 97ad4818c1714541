import { MOVE_KINDS } from '../../format/vocabulary.js';
import { FONTS } from './typeset.js';

// Hue says which kind a move is, as in the terminal. Every colour of text has a contrast of 4.5 or more on a card.

export const LIGHT = {
  paper: '#f6f7f9',
  card: '#ffffff',
  ink: '#1b1f24',
  quiet: '#59626d',
  rule: '#cdd3da',
  line: '#9aa4af',
  question: '#1f63cf',
  hypothesis: '#8a3fc4',
  attempt: '#9a6100',
  finding: '#19763a',
  decision: '#0a7282',
};
export type Palette = typeof LIGHT;

const DARK: Palette = {
  paper: '#0f1318',
  card: '#1b212a',
  ink: '#e8edf3',
  quiet: '#9ba6b3',
  rule: '#39424e',
  line: '#5f6b79',
  question: '#74adff',
  hypothesis: '#cb9bf7',
  attempt: '#e5b04c',
  finding: '#62cd82',
  decision: '#55c8d8',
};

/** Rules for light, then for dark. They spell their colours out, since many SVG viewers know no variables. */
export const inBothSchemes = (rules: (palette: Palette) => string): string =>
  `${rules(LIGHT)}\n@media screen and (prefers-color-scheme:dark){${rules(DARK)}}`;

const colours = (palette: Palette): string => {
  const { paper, card, ink, quiet, rule, line } = palette;
  const kinds = MOVE_KINDS.map((kind) => `.dag .${kind} .hue{fill:${palette[kind]}}`);
  return `
.dag{fill:${ink}}
.dag .paper,.dag .pruned .face,.dag .void .face{fill:${paper}}
.dag .face{fill:${card};stroke:${rule}}
.dag .pruned .face,.dag .void .face{stroke:${line}}
.dag .alarmed .face{stroke:${ink}}
.dag .quiet,.dag .pruned .prose,.dag .void .prose{fill:${quiet}}
.dag .wash{fill:${rule};fill-opacity:.45}
.dag .hollow{fill:none;stroke:${line}}
.dag .sign{stroke:${ink}}
.dag .inverse{fill:${card}}
.dag .inverse .sign{stroke:${card}}
${kinds.join('\n')}
.dag .edge{stroke:${line}}
.dag .for,.dag .against,.dag .other,.dag .combines,.dag .withdrawn{stroke:${quiet}}
.dag .for .tip,.dag .against .tip{fill:${ink};stroke:${ink}}
.dag .core{stroke:${paper}}`;
};

export const DAG_STYLE = `
.dag{font-family:${FONTS};font-size:12px}
.dag .bold{font-weight:700}
.dag .small{font-size:11px}
.dag .name{font-size:13px;font-weight:700}
.dag .void .name,.dag .void .says{text-decoration:line-through}
.dag .pruned .face,.dag .void .face{stroke-dasharray:4 3}
.dag .sign{fill:none;stroke-width:1.7;stroke-linecap:round;stroke-linejoin:round}
.dag .edge{fill:none;stroke-width:1.1}
.dag .under{stroke-width:1.8}
.dag .for,.dag .against{stroke-dasharray:5 3}
.dag .other{stroke-dasharray:9 3 2 3}
.dag .withdrawn{stroke-dasharray:1.5 4;stroke-width:1.5}
.dag .combines{stroke-width:4}
.dag .core{stroke-width:2}
.dag .tip{stroke-dasharray:none}
.dag .against .tip{stroke-width:1.8}
${inBothSchemes(colours)}
`;
