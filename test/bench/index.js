// npm run bench -- [--sizes 1000,100000] [--shapes wide,deep] [--only PATTERN] [--suites verbs] [--runs 9] [--seed N]
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { bundle } from '../../scripts/bundle.js';
import { Bench, median } from './harness.js';
import { SHAPES } from './shapes.js';

const NOT_SUITES = ['index', 'harness', 'generate', 'shapes', 'cases'];
const suites = readdirSync(new URL('.', import.meta.url)).flatMap((file) => /^(.+)\.js$/.exec(file)?.[1] ?? []);

const text = (fallback) => ({ type: 'string', default: fallback });
const { values } = parseArgs({
  options: {
    sizes: text('1000,100000'),
    shapes: text(Object.keys(SHAPES).join()),
    suites: text([...new Set(['verbs', ...suites])].filter((name) => !NOT_SUITES.includes(name)).join()),
    only: text(''),
    runs: text('9'),
    // A new seed each time, so that nothing can be tuned to one input.
    seed: text(String(Math.floor(Math.random() * 1e6))),
  },
});
const [sizes, shapes] = [values.sizes.split(',').map(Number), values.shapes.split(',')];

await bundle();
const benches = [];
for (const size of sizes) {
  for (const shape of shapes) {
    console.error(`${shape}, ${size} moves`);
    const bench = await Bench.prepare({
      shape,
      size,
      runs: Number(values.runs),
      seed: Number(values.seed),
      only: values.only && new RegExp(values.only),
    });
    benches.push(bench);
    try {
      for (const suite of values.suites.split(','))
        await (await import(`./${suite}.js`)).run(Object.assign(bench, { suite }));
    } finally {
      bench.remove();
    }
  }
}

const figure = (value) => (value >= 100 ? value.toFixed(0) : value >= 1 ? value.toFixed(1) : value.toFixed(2));
const all = benches.flatMap((bench) => bench.rows.map((row) => ({ ...row, size: bench.size, shape: bench.shape })));

/** The worst of the shapes, and its target. Only a rate is better when higher. */
function cell(rows) {
  if (rows.length === 0) return '';
  const badness = (value) => (rows[0].unit.endsWith('/s') ? -value : value);
  const { value, unit, target, shape } = rows.toSorted((a, b) => badness(b.value) - badness(a.value))[0];
  const measured = `${figure(value)} ${unit}`;
  if (target === undefined) return measured;
  return badness(value) > badness(target) ? `**${measured}** (${target}; ${shape})` : `${measured} (${target})`;
}

function table(headings, lines) {
  for (const cells of [headings, headings.map(() => '---'), ...lines]) console.log(`| ${cells.join(' | ')} |`);
  console.log();
}

const unitOf = (unit) => median(benches.flatMap(({ baselines }) => baselines[unit] ?? []))?.toFixed(1) ?? '?';
console.log(
  `Node ${process.version}, ${cpus().length} × ${cpus()[0].model}. Shapes: ${shapes.join(', ')}; seed ${values.seed}.`,
);
console.log(`N (node -e 0) was ${unitOf('N')} ms, and notes (git notes add) ${unitOf('notes')} ms.\n`);
const cells = (face, label) =>
  sizes.map((size) => cell(all.filter((row) => row.face === face && row.label === label && row.size === size)));
const distinct = (rows, key) => [...new Map(rows.map((row) => [key(row), row])).values()];
const sized = (face) => sizes.map((size) => `${face}${size.toLocaleString('en')}`);
const FACES = ['command', 'library', 'MCP'];
const [ofVerbs, others] = [true, false].map((wanted) => all.filter(({ suite }) => (suite === 'verbs') === wanted));
table(
  ['verb', ...FACES.flatMap((face) => sized(`${face}, `))],
  distinct(ofVerbs, ({ label }) => label).map(({ label }) => [label, ...FACES.flatMap((face) => cells(face, label))]),
);
table(
  ['through', 'what', ...sized('')],
  distinct(others, ({ face, label }) => face + label).map(({ face, label }) => [face, label, ...cells(face, label)]),
);
