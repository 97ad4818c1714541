import { MOVE_KINDS } from '../format/vocabulary.js';
import type { Investigation } from '../reasoning/investigation.js';
import { atMost, type View } from './account.js';
import type { LayoutCard, LayoutEdge } from './dag/layout.js';
import { Scene } from './dag/scene.js';
import { LIGHT } from './dag/style.js';
import { packed } from './dag/typeset.js';
import { foldInWords, NO_MOVES, SEPARATOR } from './words.js';

// Besides punctuation: the two characters that Mermaid spells entities with while it works, a dot that could make a
// link, and the space after "direction", which its lexer looks for anywhere on a line.
const ACTIVE = /[^a-z\d ,.'()?!/=+\u00a1-\uffff-]|[\ufb02¶]|\.(?=[a-z])|(?<=direction) /gi;

/** A stranger's text inside a quoted label. Two dollars start maths even as entities, so an unseen space parts them. */
const label = (text: string): string =>
  text.replace(/\$(?=\$)/g, '$&\u200b').replace(ACTIVE, (mark) => `#${mark.charCodeAt(0)};`);

/** Lines come wrapped already. At its usual width Mermaid would break each of them again. */
const SETTINGS = '%%{init: {"flowchart": {"wrappingWidth": 400, "nodeSpacing": 24}}}%%';

const phrases = (texts: string[]): string[] => packed(texts, { size: 12 }, 240, 3).map(label);

function node(scene: Scene, { index, folded }: LayoutCard): string {
  const { name, kind, standing, course, prose, values, record, says, alarms, marks } = scene.account(index);
  const state = standing ?? course;
  const rows = [
    `<b>${label(name)}</b>`,
    `<i>${kind}</i>${state ? `${SEPARATOR}<b>${state}</b>` : ''}`,
    phrases([prose]),
    phrases([...atMost(3, values), ...record]),
    phrases(atMost(3, says)),
    phrases(alarms).map((line) => `<b>${line}</b>`),
    phrases(marks),
    folded ? phrases(foldInWords(scene.tree, index).split(SEPARATOR, 4)) : [],
  ];
  return `m${index}("${rows.flat().join('<br>')}")`;
}

/** The investigation as a Mermaid flowchart. Its colours are outlines only, so it suits a light theme or a dark one. */
export function mermaidGraph(tree: Investigation, view: View): string {
  const scene = new Scene(tree, view);
  const { cards, edges } = scene.layOut({ unmeasured: true });
  const ids = new Map(cards.map(({ name, index }) => [name, `m${index}`]));
  const link = ({ kind, from, to, partly, withdrawn }: LayoutEdge): string => {
    if (kind === 'under' || kind === 'again') return `${ids.get(from)} --- ${ids.get(to)}`;
    const words = `${partly ? 'partly ' : ''}${kind}${withdrawn ? ' (withdrawn)' : ''}`;
    if (kind === 'combines') return `${ids.get(to)} ===|"${words}"| ${ids.get(from)}`;
    return `${ids.get(from)} ${kind === 'refutes' ? '-.-x' : '-.->'}|"${words}"| ${ids.get(to)}`;
  };
  const styled = (name: string, style: string, has: (index: number) => boolean): string[] => {
    const members = cards.filter(({ index }) => has(index)).map(({ index }) => `m${index}`);
    return members.length === 0 ? [] : [`classDef ${name} ${style}`, `class ${members.join(',')} ${name}`];
  };
  const statements = [
    SETTINGS,
    cards.length === 0 ? `empty("${label(NO_MOVES)}")` : cards.map((card) => node(scene, card)),
    edges.map(link),
    MOVE_KINDS.flatMap((kind) =>
      styled(kind, `fill:none,stroke:${LIGHT[kind]},stroke-width:2px`, (move) => tree.kindOf(move) === kind),
    ),
    styled('faded', 'stroke-dasharray:4 3', (move) => {
      const { counts, marks } = scene.account(move);
      return !counts || marks.includes('pruned');
    }),
  ];
  return `flowchart LR\n  ${statements.flat().join('\n  ')}\n`;
}
