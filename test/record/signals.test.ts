import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { repository } from '../support/sandbox.js';
import { inTerminal } from '../support/terminal.js';
import { appears, sh, value } from './programs.js';

/**
 * Counts one signal for a while after it first comes, then exits as if all were well. It is ready once the recorder has
 * started the shell by which it tells a signal to the group from one to itself.
 */
const counting = (signal) => [
  'node',
  '-e',
  `let count = 0;
   process.on('${signal}', () => count++ || setTimeout(() => { console.log('got', count); process.exit(0); }, 700));
   const processes = () => child_process.execFileSync('ps', ['-A', '-o', 'ppid=', '-o', 'args='], { encoding: 'utf8' });
   while (!new RegExp('^ *' + process.ppid + ' +/bin/sh ', 'm').test(processes()));
   fs.writeFileSync('../ready', '');
   console.log('ready', process.stdout.isTTY);
   setInterval(() => {}, 1000);`,
];
const waiting = sh(`${value('loss', 0.5)}; echo $$ >../pid; touch ../ready; exec sleep 170`);
const trial = (repo) => repo.json('trials').trials[0];

it('gives the program the terminal, and one Ctrl-C once', async () => {
  const repo = repository(1);
  const terminal = inTerminal(repo, 'git', ['somatize', 'run', 'a', '--', ...counting('SIGINT')]);
  await terminal.until('ready true');
  terminal.type('\x03');
  await terminal.exited;
  expect(terminal.screen()).toContain('got 1');
  expect(trial(repo)).toMatchObject({ state: 'interrupted', exit: 0, comparable: false });
});

it('ends a loop over seeds at Ctrl-C, with the facts so far', async () => {
  const repo = repository(1);
  const terminal = inTerminal(repo, 'bash', [
    '-c',
    'for seed in 1 2; do git-somatize run a -- "$@"; done',
    'x',
    ...waiting,
  ]);
  await appears(repo, '../ready');
  terminal.type('\x03');
  await terminal.exited;
  expect(repo.json('trials').trials).toMatchObject([{ state: 'interrupted', signal: 'SIGINT', values: { loss: 0.5 } }]);
});

it.each([
  ['alone', 1],
  ['with its group', -1],
])('passes on a signal sent to it %s, once', async (_, sign) => {
  const repo = repository(1);
  const running = repo.start(['somatize', 'run', 'a', '--', ...counting('SIGTERM')], { detached: true });
  await appears(repo, '../ready');
  process.kill(sign * running.child.pid, 'SIGTERM');
  expect((await running).stdout).toContain('got 1');
  expect(trial(repo).state).toBe('interrupted');
});

it.each([
  ['SEGV', 139, 'failed'],
  ['KILL', 137, 'interrupted'],
])('tells how the program died: %s', (signal, status, state) => {
  const repo = repository(1);
  expect(repo.run(['run', 'a', '--', ...sh(`ulimit -c 0; ${value('loss', 1)}; kill -${signal} $$`)]).status).toBe(
    status,
  );
  expect(trial(repo)).toMatchObject({ state, signal: `SIG${signal}`, values: { loss: 1 } });
});

it('reads as interrupted after kill -9, and gets its facts once the program has gone too', async () => {
  const repo = repository(1);
  const running = repo.start(['somatize', 'run', 'a', '--', ...sh(`echo $PPID >../recorder; ${waiting[2]}`)]);
  await appears(repo, '../ready');
  expect(trial(repo).state).toBe('running');
  repo.ok('found', 'early', '--under', 'a', '-m', 'It starts well.');
  const tree = await repo.open();
  expect((await tree.status()).at_risk).toEqual([]);
  const kill = (file) => process.kill(Number(readFileSync(join(repo.cwd, '..', file), 'utf8')), 'SIGKILL');
  kill('recorder');
  await vi.waitFor(
    () => expect(trial(repo)).toMatchObject({ state: 'interrupted', why: expect.stringContaining('still runs') }),
    30_000,
  );
  const before = repo.refs();
  expect(repo.ok('moves')).toContain('early · finding · at risk');
  expect((await tree.status()).at_risk).toMatchObject([{ name: 'early' }]);
  expect(repo.ok('export', '--format', 'markdown')).toContain('1 interrupted');
  expect(repo.refs()).toBe(before);
  kill('pid');
  await running;
  await vi.waitFor(() => expect(trial(repo)).toMatchObject({ state: 'interrupted', values: { loss: 0.5 } }), 30_000);
});

it('outlives the terminal under nohup', async () => {
  const repo = repository(1);
  const script = `touch ../ready; until [ -e ../hung-up ]; do sleep 0.1; done; ${value('loss', 1)}`;
  const terminal = inTerminal(repo, 'sh', [
    '-c',
    'nohup git somatize run a -- "$@" </dev/null >../log 2>&1 & wait',
    'x',
    ...sh(script),
  ]);
  await appears(repo, '../ready');
  process.kill(-terminal.child.pid, 'SIGHUP');
  await terminal.exited;
  repo.write('../hung-up', '');
  await vi.waitFor(() => expect(trial(repo)).toMatchObject({ state: 'done', values: { loss: 1 } }), 30_000);
});
