// npm run bench -- [--sizes 1000,100000] [--shapes wide,deep] [--only PATTERN] [--suites verbs] [--runs 9] [--seed N]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { bundle } from '../../scripts/bundle.js';
import { median } from './harness.js';
import { SHAPES } from './shapes.js';

const NOT_SUITES = ['index', 'harness', 'generate', 'shapes', 'cases', 'faces', 'trials', 'worker'];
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
const worker = fileURLToPath(new URL('worker.js', import.meta.url));
const benches = [];
for (const size of sizes) {
  for (const shape of shapes) {
    console.error(`${shape}, ${size} moves`);
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'somatize-bench-')));
    const settings = { folder, shape, size, runs: Number(values.runs), seed: Number(values.seed), only: values.only };
    const work = (suite) =>
      execFileSync(process.execPath, [worker, JSON.stringify({ ...settings, suite })], { stdio: 'inherit' });
    try {
      work(undefined);
      for (const suite of values.suites.split(',')) {
        work(suite);
        benches.push({ size, shape, ...JSON.parse(readFileSync(join(folder, 'result.json'), 'utf8')) });
      }
    } finally {
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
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
