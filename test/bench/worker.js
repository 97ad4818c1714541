// One step of the benchmark. Each has a process of its own: starting a program from a large process takes longer, which
// would add to both sides of a ratio and flatter it.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Bench } from './harness.js';

const settings = JSON.parse(process.argv[2]);
const bench = new Bench(settings);
const names = join(settings.folder, 'names.json');
if (settings.suite === undefined) writeFileSync(names, JSON.stringify(await bench.prepare()));
else {
  bench.names = JSON.parse(readFileSync(names, 'utf8'));
  bench.reset();
  await (await import(`./${settings.suite}.js`)).run(bench);
  writeFileSync(join(settings.folder, 'result.json'), JSON.stringify({ rows: bench.rows, baselines: bench.baselines }));
}
