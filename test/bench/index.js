// npm run bench -- [--sizes 1000,100000] [--shapes wide,deep] [--only PATTERN] [--suites commands] [--runs 9] [--seed N]
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { bundle } from '../../scripts/bundle.js';
import { Bench, median } from './harness.js';
import { SHAPES } from './shapes.js';

const NOT_SUITES = ['index', 'harness', 'generate', 'shapes'];
const suites = readdirSync(new URL('.', import.meta.url)).flatMap((file) => /^(.+)\.js$/.exec(file)?.[1] ?? []);

const text = (fallback) => ({ type: 'string', default: fallback });
const { values } = parseArgs({
  options: {
    sizes: text('1000,100000'),
    shapes: text(Object.keys(SHAPES).join()),
    suites: text(suites.filter((name) => !NOT_SUITES.includes(name)).join()),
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
      for (const suite of values.suites.split(',')) await (await import(`./${suite}.js`)).run(bench);
    } finally {
      bench.remove();
    }
  }
}

const figure = (value) => (value >= 100 ? value.toFixed(0) : value >= 1 ? value.toFixed(1) : value.toFixed(2));
const keyOf = ({ face, label }) => `${face} | ${label}`;
const all = benches.flatMap((bench) => bench.rows.map((row) => ({ ...row, size: bench.size, shape: bench.shape })));

/** The range over the shapes. Only a rate is better when higher. */
function cell(rows) {
  if (rows.length === 0) return ' | ';
  const sorted = rows.toSorted((a, b) => a.value - b.value);
  const [{ unit, target }, worst] = [rows[0], rows[0].unit.endsWith('/s') ? sorted[0] : sorted.at(-1)];
  const missed = target !== undefined && (unit.endsWith('/s') ? worst.value < target : worst.value > target);
  const range = [...new Set([sorted[0], sorted.at(-1)].map(({ value }) => figure(value)))].join('–');
  return `${range} ${unit}${missed ? ` **over** (${worst.shape})` : ''} | ${target ?? ''}`;
}

const unitOf = (unit) => median(benches.flatMap(({ baselines }) => baselines[unit] ?? []))?.toFixed(1) ?? '?';
console.log(
  `Node ${process.version}, ${cpus().length} × ${cpus()[0].model}. Shapes: ${shapes.join(', ')}; seed ${values.seed}.`,
);
console.log(`N (node -e 0) was ${unitOf('N')} ms, and notes (git notes add) ${unitOf('notes')} ms.\n`);
console.log(`| through | what | ${sizes.map((size) => `${size.toLocaleString('en')} moves | target`).join(' | ')} |`);
console.log(`|---|---|${sizes.map(() => '---|---|').join('')}`);
for (const key of new Set(all.map(keyOf))) {
  const cells = sizes.map((size) => cell(all.filter((row) => row.size === size && keyOf(row) === key)));
  console.log(`| ${key} | ${cells.join(' | ')} |`);
}
