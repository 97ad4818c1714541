// What is done to a whole journal at once, or to much data.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkClaim, open } from '../../dist/lib/index.js';
import { FACES, WITH_FILES } from './faces.js';
import { codeRepository } from './generate.js';
import { milliseconds } from './harness.js';
import { investigation } from './shapes.js';

/** A fresh repository with `moves` applied to it, and how fast that went. */
async function applied(bench, moves) {
  const cwd = join(bench.folder, `applied-${moves}`);
  codeRepository(cwd, bench.env);
  const { lines, count, names } = investigation(bench.shape, moves, bench.seed);
  const tree = await open({ cwd, env: bench.env });
  const took = await milliseconds(() => tree.apply({ lines }));
  return { tree, names, rate: (count / took) * 1000 };
}

/** `before` is not timed. Memory is taken from one more run. */
async function timeAndMemory(bench, label, args, { memory, ...options }) {
  if (!bench.wants('command', label)) return;
  await bench.time('command', label, () => bench.somatize(args), { runs: bench.large ? 3 : bench.runs, ...options });
  options.before?.();
  bench.record('command', `${label}: memory`, bench.peakMemory(args), 'MB', memory);
}

async function onceEach(bench) {
  if (bench.wants('library', 'all standings of 10,000 moves')) {
    // A write drops what was derived, and status then derives every standing again, with all else that it lists.
    const { tree } = await applied(bench, 10_000);
    const before = () => tree.ask({ message: 'And now?' });
    await bench.time('library', 'all standings of 10,000 moves', () => tree.status(), { before, target: 1 });
    await tree.close();
  }
  const claim = {
    statement: 'Recall rose from 0.61 to 0.74, and no run of 60 leaked.',
    scope: 'The held-out documents.',
  };
  const values = { recall: 0.74, baseline_recall: 0.61, leaked: { k: 0, n: 60 } };
  await bench.time('library', 'checkClaim', () => checkClaim({ ...claim, values }), {
    unit: 'ms',
    target: 1,
    runs: 99,
  });

  const facts = join(bench.folder, 'facts.jsonl');
  writeFileSync(
    facts,
    Array.from({ length: 1e6 }, (_, step) => `{"fact":"loss","step":${step},"value":${1 / (step + 2)}}\n`).join(''),
  );
  const reporting = ['run', '--tree', 'facts', 'many', '--', 'sh', '-c', `cat "$0" >>"$SOMATIZE_FACTS"`, facts];
  const before = () => bench.git(['update-ref', '-d', 'refs/somatize/trees/facts']);
  await timeAndMemory(bench, 'run, a million facts', reporting, {
    unit: 'ms',
    target: 3000,
    memory: 300,
    runs: 1,
    before,
  });
}

async function bundles(bench, face) {
  if (!bench.wants(face, 'bundle')) return;
  const bundle = join(bench.folder, 'bundle.json');
  const [own, other] = [await FACES[face](bench), await FACES[face](bench, { tree: `by-${face}` })];
  const once = (label, task) => bench.time(face, label, task, { runs: 1 });
  await once('export a bundle', () => own.call('export', {}, { format: 'hypgraph', output: bundle }));
  await once('verify that bundle', () => own.call('verify', { bundle }));
  await once('import that bundle', () => other.call('import', { bundle }));
  for (const { close } of [own, other]) await close?.();
}

export async function run(bench) {
  const forget = () => rmSync(join(bench.cwd, '.git', 'somatize', 'cache'), { recursive: true, force: true });
  await timeAndMemory(bench, 'first read, no cache', ['status'], {
    before: forget,
    target: [8, 170],
    memory: [undefined, 500],
  });
  if (bench.wants('command', 'verify: memory'))
    bench.record('command', 'verify: memory', bench.peakMemory(['verify']), 'MB', [undefined, 500]);

  const before = (n) => writeFileSync(join(bench.cwd, 'train.py'), `threshold = ${n}.5\n`);
  await bench.time(
    'command',
    'run -- true, uncommitted changes',
    (n) => bench.somatize(['run', `dirty-${n}`, '--', 'true']),
    { before },
  );
  bench.git(['checkout', '-q', '.']);

  if (bench.wants('library', 'apply')) {
    const { tree, rate } = await applied(bench, bench.size);
    bench.record('library', 'apply', rate, 'moves/s', [undefined, 20_000]);
    await tree.close();
  }
  if (!bench.large) await onceEach(bench);

  // One shape is enough for these, which take seconds.
  for (const face of bench.shape === 'wide' ? WITH_FILES : []) await bundles(bench, face);
}
