// What other tools take for the nearest thing that they do. Those that are not on the PATH are left out.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeRepository } from './generate.js';

const EARLIER_RUNS = 12;
const STAGE = 'stages:\n  nothing:\n    cmd: "true"\n    always_changed: true\n';

/** For each program: what sets its repository up, the command that adds a run there, and those that are timed. */
const PEERS = {
  git: {
    run: ['somatize', 'run', '--', 'true'],
    timed: [
      ['notes', 'add', '-f', '-m', 'Slow.'],
      ['somatize', 'note', '-m', 'Slow.'],
      ['somatize', 'run', '--', 'true'],
      ['somatize', 'trials'],
    ],
  },
  dvc: {
    setUp(call, git, cwd) {
      call(['init']);
      writeFileSync(join(cwd, 'dvc.yaml'), STAGE);
      git(['add', '.']);
      git(['commit', '-m', 'Add a stage']);
    },
    run: ['exp', 'run'],
    timed: [
      ['exp', 'run'],
      ['exp', 'show'],
    ],
  },
  mlflow: { timed: [['runs', 'list', '--experiment-id', '0']] },
};

export async function run(bench) {
  if (bench.large || bench.shape !== 'wide') return;
  // Neither may report to its makers.
  const env = { ...bench.env, DVC_NO_ANALYTICS: '1', MLFLOW_DISABLE_TELEMETRY: 'true', MLFLOW_TRACKING_URI: 'mlruns' };
  for (const [program, { setUp, run, timed }] of Object.entries(PEERS)) {
    if (!bench.wants('peers', program) || spawnSync(program, ['--version'], { env }).error) continue;
    const cwd = join(bench.folder, `peer-${program}`);
    const git = codeRepository(cwd, env);
    const call = (args) => bench.exec(program, args, { cwd, env }, [0]);
    setUp?.(call, git, cwd);
    for (let left = run ? EARLIER_RUNS : 0; left > 0; left--) call(run);
    for (const args of timed) await bench.time('peers', [program, ...args].join(' '), () => call(args));
  }
}
