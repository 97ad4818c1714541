import fc from 'fast-check';
import widthOf from 'string-width';
import { describe, expect, it } from 'vitest';
import { gantt, machines, progress, spent } from '../../../src/drawing/plot/figures.js';
import { axesOf, strokesOf } from '../../../src/drawing/plot/geometry.js';
import { rollingMean } from '../../../src/drawing/plot/smooth.js';
import { sparkline } from '../../../src/drawing/plot/sparkline.js';
import { plotSvg } from '../../../src/drawing/plot/svg.js';
import { plotText } from '../../../src/drawing/plot/terminal.js';

const trial = (y, label = 'a', x = [...y.keys()]) => ({
  label,
  curves: new Map([['loss', { x, y, along: 'forward' }]]),
});
const text = (figure, columns = 60) => plotText(figure, { columns, rows: 12, colour: false });
const strokes = ({ panels: [panel] }) => strokesOf(panel.lines[0], axesOf(panel, 5, 5), 100, 100);

describe('the rolling mean', () => {
  it('is the plain mean of each centred window', () => {
    const values = fc.array(fc.oneof(fc.integer({ min: -99, max: 99 }), fc.constant(NaN)), {
      maxLength: 40,
      size: 'max',
    });
    fc.assert(
      fc.property(values, fc.nat(30), (y, window) => {
        const around = (at) => y.filter((each, index) => Math.abs(index - at) <= window >> 1 && !isNaN(each));
        const plain = y.map((each, at) => (isNaN(each) ? NaN : around(at).reduce((a, b) => a + b) / around(at).length));
        expect(rollingMean(y, window)).toEqual(plain);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it('recovers after a huge value', () => expect(rollingMean([1e30, 1, 1, 1, 1], 3).slice(2)).toEqual([1, 1, 1]));
});

describe('progress', () => {
  it('leaves a gap where a forward reported nothing', () => {
    expect(strokes(progress('t', [trial([3, 2, 1, NaN, 1], 'a', [0, 1, 5, 6, 7])])).map((each) => each.length)).toEqual(
      [2, 1, 1],
    );
  });

  it('thins a long curve and keeps its spike', () => {
    const [points] = strokes(progress('t', [trial(Array.from({ length: 1e5 }, (_, at) => (at === 54_321 ? 10 : 0)))]));
    expect(points.length).toBeLessThan(404);
    expect(points.filter(([, y]) => y === 0)).toHaveLength(1);
  });

  it('is drawn with straight lines only', () => {
    const svg = plotSvg(progress('t', [trial(Array.from({ length: 90 }, (_, at) => 0.9 ** at))]));
    expect(svg).toContain('centred mean of 7');
    expect(svg.match(/ d="[^"]*"/g).join()).not.toMatch(/[CQSTA]/i);
  });

  it('tells trials apart and marks a break without colour', () => {
    const broke = { ...trial([4, 3, 1], 'slow'), forwards: [{ forward: 1, state: 'broke' }] };
    expect(text(progress('t', [broke, trial([2, 1, 0], 'fast')]), 40).join('\n')).toMatchInlineSnapshot(`
      "t

      loss, by forward
      4 ┤⠉⠉⠒⠒⠒⠢⠤⠤⠤⣀⣀⣀⣀
        │             ⠉⠉⠉⠑⠒⠤⠤⣀⡀
      2 ┤⠤⠤⠤⠤⣀⣀⣀⡀             ⠈⠉⠑⠒⠤⠤⣀⣀
        │       ⠈⠉⠉⠉⠒⠒⠒⠢⠤⠤⢄⣀⣀⣀        ⠉⠑⠒⠢⠤a
      0 ┤                     ⠉⠉⠉⠉⠒⠒⠒⠢⠤⠤⠤⣀⣀b
        └┬────────────────×───────────────┬
         0                1               2
        a slow: last 1  b fast: last 0
        × broke"
    `);
  });
});

it('draws bars that overlap in time as overlapping', () => {
  const spans = [
    { node: 'strict', began_us: 0, took_us: 6000 },
    { host: 'w1', began_us: 2000, took_us: 8000 },
    { node: 'loose', host: 'w1', began_us: 3000, took_us: 4000 },
  ];
  expect(text(gantt('t', 0, spans)).join('\n')).toMatchInlineSnapshot(`
    "t

    forward 0
    strict │██████████████████████ 6 ms on cpu
      → w1 │       ░░░░░░░░░░░░░░░░░░░░░░░░░░░░░ 8 ms round trip
     loose │           ██████████████ 4 ms on w1
           └┬─────────────────┬────────────────┬
            0               5 ms             10 ms
      █ remote  █ cpu  ░ round trip"
  `);
});

it('fits the screen and keeps text as text, whatever it is given', () => {
  const name = fc.string({ unit: fc.constantFrom(...'a<>&"\x1b\n日\uffff'), maxLength: 90, size: 'max' });
  const time = fc.double({ min: 0, max: 1e15, noNaN: true });
  const figure = fc.oneof(
    fc
      .tuple(name, fc.array(fc.double(), { minLength: 1 }), fc.boolean())
      .map(([label, y, log]) => progress(label, [trial(y, label), trial(y)], { log })),
    fc.tuple(name, time).map(([node, took_us]) => spent(node, [{ node, took_us, ran: 1, hosts: [node], devices: [] }])),
    fc.tuple(name, time, time).map(([host, took_us, waiting_us]) => machines(host, [{ host, took_us, waiting_us }])),
  );
  fc.assert(
    fc.property(figure, fc.integer({ min: 40, max: 140 }), (each, columns) => {
      for (const row of text(each, columns)) {
        expect(widthOf(row)).toBeLessThanOrEqual(columns);
        expect(row).not.toMatch(/\p{Cc}/u);
      }
      const rest = plotSvg(each).replace(/<\/?(?:svg|title|rect|text|path)(?: [\w-]+="[^"<N]*")*\/?>|&#\d+;|\n/g, '');
      expect(rest).not.toMatch(/[<>&"\p{Cc}\uffff]/u);
    }),
    { seed: 1, numRuns: 150 },
  );
});

it('draws a small curve in one line', () => {
  expect([sparkline([7, 7, 0, 0, NaN, NaN, 3, 5], 4), sparkline([2, 2], 9), sparkline([], 9)]).toEqual([
    '█▁ ▅',
    '▄▄',
    '',
  ]);
});
