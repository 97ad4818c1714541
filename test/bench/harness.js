import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { generate, gitIn } from './generate.js';

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function milliseconds(task) {
  const began = performance.now();
  await task();
  return performance.now() - began;
}

// The first start warms the code that starts programs.
const TIMER = `const { spawnSync } = require('child_process');
  spawnSync('true');
  const began = performance.now();
  spawnSync(process.argv[1], JSON.parse(process.argv[2]));
  console.log(performance.now() - began);`;

/** A generated repository, and a way to time things in it. Each suite gets one. */
export class Bench {
  /** `{ face, label, value, unit, target }`, where the target is in the same unit. */
  rows = [];

  baselines = {};

  constructor({ only, ...settings }) {
    const { folder } = settings;
    // Nothing else is inherited: NODE_EXTRA_CA_CERTS alone triples Node's start, and would flatter every ratio.
    const PATH = [join(folder, 'bin'), dirname(process.execPath), process.env.PATH].join(delimiter);
    const env = { PATH, HOME: folder, GIT_CONFIG_NOSYSTEM: '1', TERM: 'xterm-256color', LC_ALL: 'C.UTF-8' };
    const cwd = join(folder, 'repo');
    Object.assign(this, { ...settings, only: only && new RegExp(only), cwd, env, git: gitIn(cwd, env) });
  }

  /** Makes the repository, and gives its moves' names. */
  prepare() {
    const { folder } = this;
    mkdirSync(join(folder, 'bin'));
    symlinkSync(
      fileURLToPath(new URL('../../bin/git-somatize.cjs', import.meta.url)),
      join(folder, 'bin', 'git-somatize'),
    );
    writeFileSync(join(folder, '.gitconfig'), '[user]\nname = Author A\nemail = a@example.org\n');
    return generate(join(folder, 'generated'), this.shape, this.size, this.env, this.seed);
  }

  /** Starts again from the generated repository, so that what was timed before has not made it larger. */
  reset() {
    rmSync(this.cwd, { recursive: true, force: true, maxRetries: 3 });
    cpSync(join(this.folder, 'generated'), this.cwd, { recursive: true });
    this.flush();
    this.git(['status']);
    this.somatize(['head']);
  }

  /** Or a write's own flushes would wait for the setting up to reach the disk. */
  flush() {
    spawnSync('sync');
  }

  get large() {
    return this.size > 10_000;
  }

  /** The target for this size, from the pair for 1,000 and 100,000 moves. */
  targetOf(targets) {
    return Array.isArray(targets) ? { 1000: targets[0], 100_000: targets[1] }[this.size] : targets;
  }

  /** Runs a program to its end, reading all that it prints. Any other status is a failure. */
  exec(program, args, options = {}, statuses = [0, 1]) {
    const ran = spawnSync(program, args, { cwd: this.cwd, env: this.env, maxBuffer: Infinity, ...options });
    if (!statuses.includes(ran.status)) throw new Error(`${program} ${args.join(' ')}: ${ran.error ?? ran.stderr}`);
    return ran;
  }

  somatize(args, options) {
    return this.exec('git', ['somatize', ...args], options);
  }

  /** The milliseconds of one unit of comparison, started from a small process whatever this one has grown to. */
  timeUnit(unit) {
    const [program, ...args] = {
      N: ['node', '-e', '0'],
      notes: ['git', 'notes', '--ref=bench', 'add', '-f', '-m', String(Math.random())],
    }[unit];
    return Number(this.exec('node', ['-e', TIMER, program, JSON.stringify(args)]).stdout);
  }

  /** The most memory that the command's own process held, in megabytes. */
  peakMemory(args) {
    return this.peakOf((env) => this.somatize(args, { env }));
  }

  /** The same, for a task that starts the command with the environment that it is given. */
  peakOf(task) {
    const [probe, report] = [join(this.folder, 'peak.cjs'), join(this.folder, 'peak.txt')];
    writeFileSync(
      probe,
      `process.on('exit', () => require('fs').writeFileSync(process.env.PEAK, String(process.resourceUsage().maxRSS)));`,
    );
    task({ ...this.env, NODE_OPTIONS: `--require ${JSON.stringify(probe)}`, PEAK: report });
    return Number(readFileSync(report, 'utf8')) / 1024;
  }

  wants(face, label) {
    return !this.only || this.only.test(`${face} ${label}`);
  }

  /**
   * Times `task(run)` in turn with its unit, and records the ratio of the medians. `before(run)` is not timed. A task
   * that returns a number gives its own time, in milliseconds. The unit `ms` compares with nothing.
   */
  async time(face, label, task, { target, before, unit = 'N', runs = this.runs } = {}) {
    if (!this.wants(face, label)) return;
    const [times, baseline] = [[], []];
    for (let run = 0; run < runs; run++) {
      await before?.(run);
      baseline.push(unit === 'ms' ? 1 : this.timeUnit(unit));
      let own;
      const whole = await milliseconds(async () => (own = await task(run)));
      times.push(typeof own === 'number' ? own : whole);
    }
    this.record(face, label, median(times) / median(baseline), unit, target);
    if (unit !== 'ms') (this.baselines[unit] ??= []).push(median(baseline));
  }

  record(face, label, value, unit, target) {
    this.rows.push({ suite: this.suite, face, label, value, unit, target: this.targetOf(target) });
  }
}
