import { join } from 'node:path';
import { open } from '../../dist/lib/index.js';
import { codeRepository } from './generate.js';
import { milliseconds } from './harness.js';
import { investigation, seeded } from './shapes.js';

/** A fresh repository with `moves` applied to it, and how long that took. */
async function applied(bench, moves) {
  const cwd = join(bench.folder, `applied-${moves}`);
  codeRepository(cwd, bench.env);
  const { lines, count, names } = investigation(bench.shape, moves, bench.seed);
  const tree = await open({ cwd, env: bench.env });
  const took = await milliseconds(() => tree.apply({ lines }));
  return { tree, names, rate: (count / took) * 1000 };
}

export async function run(bench) {
  const random = seeded(bench.seed);
  const any = (verb) => bench.names[verb][random(bench.names[verb].length)];
  const tree = await open({ cwd: bench.cwd, env: bench.env });
  await tree.head();
  const message = 'Wider windows keep short documents.';
  const write = { unit: 'notes', target: 2, runs: 5 * bench.runs };
  await bench.time('library', 'ask', () => tree.ask({ message }), write);
  await bench.time('library', 'tried', () => tree.tried({ message, under: any('suppose'), cites: 'HEAD' }), write);
  await bench.time(
    'library',
    'found',
    () => tree.found({ message, under: any('tried'), refutes: any('suppose') }),
    write,
  );
  await bench.time('library', 'show', () => tree.show({ name: any('suppose') }));
  await bench.time('library', 'search', () => tree.search({ words: 'sparse drift' }));
  await bench.time('library', 'status, every item', () => tree.status());
  await bench.time('library', 'moves, every row', () => tree.moves(), { runs: 3 });
  await tree.close();

  if (bench.large && bench.wants('library', 'apply')) {
    const bulk = await applied(bench, bench.size);
    bench.record('library', 'apply', bulk.rate, 'moves/s', 20_000);
    await bulk.tree.close();
  }
  if (!bench.large && bench.wants('library', 'all standings of 10,000 moves')) {
    // A write drops what was derived, and showing a hypothesis then derives every standing again.
    const small = await applied(bench, 10_000);
    await bench.time(
      'library',
      'all standings of 10,000 moves',
      () => small.tree.show({ name: small.names.suppose[0] }),
      {
        before: () => small.tree.ask({ message }),
        target: 1,
      },
    );
    await small.tree.close();
  }
}
