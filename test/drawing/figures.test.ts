import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Scene } from '../../src/drawing/dag/scene.js';
import { dagSvg } from '../../src/drawing/dag/svg.js';
import { widthOf, wrapped } from '../../src/drawing/dag/typeset.js';
import { markdownReport } from '../../src/drawing/markdown.js';
import { mermaidGraph } from '../../src/drawing/mermaid.js';
import { outline } from '../../src/drawing/outline.js';
import { harmless } from '../../src/format/text.js';
import { Investigation } from '../../src/reasoning/investigation.js';
import { sessionOf } from '../../src/verbs/library.js';
import { Sandbox } from '../support/sandbox.js';
import { beHostile, HOSTILE, investigate } from './sample.js';

const box = new Sandbox();
const view = { title: 'Recall', now: Date.now(), stale: new Map() };
let repo, tree, hostile;

beforeAll(async () => {
  repo = box.init().history(2);
  const library = await investigate(repo);
  await library.says({ from: 'in-english', says: 'requires', to: 'no-leak' });
  repo.ok('review', 'yes', 'objection', '-m', 'One seed.', '--as', 'Reviewer');
  repo.ok('take', 'why');
  tree = await sessionOf(library).read();
  hostile = await sessionOf(await beHostile(box.init('hostile').history(1))).read();
});
afterAll(() => box.remove());

const below = (name) => ({ ...view, from: tree.named(name)[0] });
const wordsOn = (svg, name) =>
  [
    ...svg
      .split('\n<g class="card')
      .find((card) => card.includes(`>${name}</text>`) && card.includes(`<title>${name} `))
      .matchAll(/<text[^>]*>([^<]*)/g),
  ]
    .map(([, text]) => text)
    .join(' ');
const FIGURES = { svg: dagSvg, markdown: markdownReport, mermaid: mermaidGraph };

describe.each(Object.entries(FIGURES))('%s', (_, draw) => {
  test('says how each move stands in words', () => {
    const figure = draw(tree, { ...view, stale: new Map([[repo.git('rev-parse', 'HEAD'), ['train']]]) });
    const shown = figure
      .replace(/<title>[^<]*|class="[^"]*"|<style>[^<]*/g, '')
      .replaceAll('#58;', ':')
      .replaceAll('#95;', '_');
    const words = ['validated', 'refuted', 'depends', 'disputed', 'withdrawn (commit', 'contested', 'at risk'];
    for (const word of [...words, 'unchecked', 'STALE (train)', 'taken by Author A', 'evidence: lab_recorded']) {
      expect(shown).toContain(word);
    }
    expect(shown).toContain('recall 0.7 ± 0.1');
    expect(shown).toContain('Size is not the cause.');
    expect(draw(tree, view)).not.toContain('STALE');
  });

  test('can be limited to what is beneath a move', () => {
    expect(draw(tree, below('stemming'))).toContain('in-finnish');
    expect(draw(tree, below('stemming'))).not.toContain('leaky');
  });

  test('of an empty journal says how to start', () => {
    expect(draw(new Investigation(), view)).toContain('No moves yet');
  });

  test('holds no control code', () => {
    const figure = draw(hostile, { ...view, title: HOSTILE[3] });
    expect(harmless(figure)).toBe(figure);
  });
});

describe('the SVG', () => {
  test('has the moves of the outline, folded or not', () => {
    for (const allLines of [false, true]) {
      const outlined = new Set(
        outline(tree, { folds: () => !allLines })
          .slice()
          .map(({ move }) => move),
      );
      expect(new Set(new Scene(tree, { ...view, allLines }).layOut().cards.map(({ index }) => index))).toEqual(
        outlined,
      );
    }
  });

  test('puts on a card what the move says, what withdrew it, and what its fold hides', () => {
    const svg = dagSvg(tree, view);
    expect(wordsOn(svg, 'in-finnish')).toContain('refutes stemming in finnish');
    expect(wordsOn(svg, 'split')).toMatch(/withdrawn \(commit \w+ is invalid: The split leaked/);
    expect(wordsOn(svg, 'bigger')).toMatch(/refuted.*3 moves folded.*stay-small.*Size is not the cause/);
  });

  test('draws each kind of edge its own way, in the figure and in the legend', () => {
    const svg = dagSvg(tree, view);
    for (const stroke of ['under', 'again', 'combines', 'for', 'against', 'other', 'withdrawn']) {
      expect(svg.split(`class="edge ${stroke}"`).length, stroke).toBeGreaterThan(2);
    }
  });

  test("has no element or attribute of a stranger's", () => {
    const svg = dagSvg(hostile, { ...view, title: HOSTILE[1], allLines: true });
    const tags = new Set([...svg.matchAll(/<\/?([^\s>/]*)/g)].map(([, tag]) => tag));
    expect([...tags].sort()).toEqual(['g', 'path', 'rect', 'style', 'svg', 'text', 'title']);
    expect(svg).not.toMatch(/&(?!#\d+;)|\uffff/);
  });

  test('wraps any text within its width, and loses none of it without saying so', () => {
    const type = { size: 12 };
    const texts = fc.array(fc.string({ unit: 'grapheme', maxLength: 30 })).map((words) => words.join(' '));
    const bare = (text) => text.replace(/\s/g, '');
    fc.assert(
      fc.property(texts, (text) => {
        const lines = wrapped(text, type, 200, 3);
        expect(lines.length).toBeLessThanOrEqual(3);
        for (const line of lines) expect(widthOf(line, type)).toBeLessThanOrEqual(200.01);
        if (!lines.at(-1)?.endsWith('…')) expect(bare(lines.join(''))).toBe(harmless(bare(text)));
      }),
      { seed: 5 },
    );
  });
});

describe('the Markdown report', () => {
  const nodesOf = (report) => {
    const nodes = [fromMarkdown(report, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] })];
    for (const node of nodes) nodes.push(...(node.children ?? []));
    return nodes;
  };

  test('sorts moves by outcome, each with its findings, commits and values', () => {
    const sections = markdownReport(tree, view).split('\n## ').slice(1);
    const topLevel = (section) => [
      section.split('\n')[0],
      [...section.matchAll(/^- `(.*?)`/gm)].map(([, name]) => name),
    ];
    expect(Object.fromEntries(sections.map(topLevel))).toEqual({
      'What worked': ['strict'],
      'What did not': ['bigger'],
      'What depends': ['stemming'],
      'What is disputed': ['noisy'],
      'What is open': ['why', 'leaky', 'both'],
      'What no longer counts': ['split', 'no-leak'],
      'What was decided': ['stay-small'],
    });
    expect(sections[0]).toMatch(/\n {2}- `it-helps`.*validates it.*\n {4}- `lower`.*recall 0.7 ± 0.1 · 3 trials · at /);
    expect(sections[1]).toContain(repo.git('rev-parse', 'c1').slice(0, 8));
  });

  test("keeps a stranger's text as text", () => {
    const nodes = nodesOf(markdownReport(hostile, { ...view, title: HOSTILE[4] }));
    const own = ['root', 'heading', 'paragraph', 'list', 'listItem', 'text', 'strong', 'emphasis', 'inlineCode'];
    // GitHub's dialect links a bare address whatever is escaped, and shows the address that it links.
    const foreign = nodes.filter(
      ({ type, url, children }) => !own.includes(type) && !(type === 'link' && url === children[0].value),
    );
    expect(foreign).toEqual([]);
    const text = nodes.map(({ value = '' }) => value).join('');
    for (const words of HOSTILE.slice(0, 4)) expect(text).toContain(harmless(words));
  });
});

describe('the Mermaid graph', () => {
  test('tells hanging, combining and verbs apart', () => {
    const graph = mermaidGraph(tree, view);
    const id = (name) => `m${tree.named(name)[0]}`;
    expect(graph).toContain(`${id('why')} --- ${id('strict')}\n`);
    expect(graph).toContain(`${id('lower')} ===|"combines"| ${id('both')}\n`);
    expect(graph).toContain(`${id('it-helps')} -.->|"validates"| ${id('strict')}\n`);
    expect(graph).toContain(`${id('no-leak')} -.-x|"refutes (withdrawn)"| ${id('leaky')}\n`);
  });

  test("spells a stranger's syntax as entities", () => {
    const graph = mermaidGraph(hostile, { ...view, allLines: true });
    const labels = [...graph.matchAll(/^ {2}m\d+\("(.*)"\)$/gm)].map(([, label]) => label);
    expect(graph).not.toContain('#36;#36;');
    expect(labels).toHaveLength(hostile.moves.length);
    for (const label of labels) {
      expect(label.replace(/<\/?[bi]>|<br>|#\d+;/g, '')).not.toMatch(/["<>&#;%`$:*_[\]{}|\\]|direction\s/);
    }
  });
});
