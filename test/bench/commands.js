import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seeded } from './shapes.js';

const WRITE = [3.5, 6];
const FIRST_READ = [8, 170];

/** The most memory that the command's own process held, in megabytes. */
export function peakMemory(bench, args) {
  const [probe, report] = [join(bench.folder, 'peak.cjs'), join(bench.folder, 'peak.txt')];
  writeFileSync(
    probe,
    `process.on('exit', () => require('fs').writeFileSync(process.env.PEAK, String(process.resourceUsage().maxRSS)));`,
  );
  bench.somatize(args, { env: { ...bench.env, NODE_OPTIONS: `--require ${JSON.stringify(probe)}`, PEAK: report } });
  return Number(readFileSync(report, 'utf8')) / 1024;
}

export async function run(bench) {
  const random = seeded(bench.seed);
  const any = (verb) => bench.names[verb][random(bench.names[verb].length)];
  const time = (label, target, args, options) =>
    bench.time('command', label, (n) => bench.somatize(args(n)), { target, ...options });
  const slow = { runs: bench.large ? 3 : bench.runs };
  const forget = () => rmSync(join(bench.cwd, '.git', 'somatize', 'cache'), { recursive: true, force: true });

  await time('first read, no cache', FIRST_READ, () => ['status'], { before: forget, ...slow });
  await time('verify', FIRST_READ, () => ['verify'], slow);
  for (const [label, args] of [
    ['first read', ['status']],
    ['verify', ['verify']],
  ]) {
    if (!bench.wants('command', `${label}, memory`)) continue;
    forget();
    bench.record('command', `${label}, memory`, peakMemory(bench, args), 'MB', [undefined, 500]);
  }
  bench.somatize(['head']);

  const text = ['-m', 'Wider windows keep short documents.'];
  await time('ask', WRITE, () => ['ask', ...text]);
  await time('ask, against git notes add', undefined, () => ['ask', ...text], { unit: 'notes' });
  await time('suppose', WRITE, () => ['suppose', '--under', any('ask'), ...text]);
  await time('tried', WRITE, () => ['tried', '--under', any('suppose'), '--cites', 'HEAD', ...text]);
  await time('found', WRITE, () => ['found', '--under', any('tried'), '--validates', any('suppose'), ...text]);
  await time('decide', WRITE, () => ['decide', 'pursue', '--about', any('suppose'), ...text]);
  await time('hang', WRITE, () => ['hang', any('found'), '--under', bench.names.ask[0]]);
  await time('says', WRITE, (n) => [
    'says',
    bench.names.found[n],
    'refutes',
    bench.names.suppose[n],
    '--about',
    any('tried'),
  ]);
  await time('retract', WRITE, (n) => ['retract', bench.names.found[n], 'under', bench.names.ask[0]], {
    before: (n) => bench.somatize(['hang', bench.names.found[n], '--under', bench.names.ask[0]]),
  });
  await time('combines', WRITE, (n) => ['combines', bench.names.tried[n], bench.names.tried[n + 1]]);
  await time('cite', WRITE, (n) => ['cite', any('tried'), `HEAD~${n}`]);
  await time('reword', WRITE, () => ['reword', any('suppose'), ...text]);
  await time('rename', WRITE, (n) => ['rename', '@', `renamed-${n}`], {
    before: () => bench.somatize(['ask', ...text]),
  });
  await time('withdraw', WRITE, (n) => ['withdraw', bench.names.found[n], ...text]);
  await time('restore', WRITE, (n) => ['restore', bench.names.found[n]], {
    before: (n) => bench.somatize(['withdraw', bench.names.found[n], ...text]),
  });
  await time('note', WRITE, () => ['note', ...text]);
  await time('verdict', WRITE, (n) => ['verdict', n % 2 ? 'sound' : 'invalid', 'c150', ...text]);
  await time('keep', WRITE, () => ['keep', join(bench.folder, 'kept')], {
    before: (n) => writeFileSync(join(bench.folder, 'kept'), `--seed ${n}`),
  });

  await time('here', WRITE, () => ['here']);
  await time('show', WRITE, (n) => ['show', any(['suppose', 'tried', 'found'][n % 3])]);
  await time('head', undefined, () => ['head']);
  await time('why', undefined, () => ['why', 'train.py:1']);
  await time('status', [4, 12], () => ['status']);
  await time('search', [4, 12], () => ['search', 'sparse', 'calibration', 'drift']);
  await time('search, with a typing slip', [4, 12], () => ['search', 'treshold', 'drift']);
  await time('moves', [4, 25], () => ['moves'], slow);
  await time('moves --all-lines', [4, 25], () => ['moves', '--all-lines'], slow);
  await time('moves --json', undefined, () => ['moves', '--json'], slow);
  await time('go', undefined, (n) => ['go', any('tried'), '--branch', `again-${n}`]);
  bench.git(['switch', '-q', 'main']);
}
