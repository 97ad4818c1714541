import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { open } from '../../dist/lib/index.js';
import { gitIn } from './generate.js';
import { median, milliseconds } from './harness.js';

const TREE = 'refs/somatize/tree';
const HOOKS = ['post-commit', 'post-rewrite'];
const OVER_GIT = { target: [8, 40] };

/** A bare remote, a twin of it on which git's own time is taken, and two clones that were set up. */
function team(bench) {
  const at = (name) => join(bench.folder, name);
  const git = (name, ...args) => gitIn(at(name), bench.env)(args);
  for (const name of ['hub', 'twin']) {
    git('.', 'clone', '-q', '--bare', bench.cwd, name);
    git(name, 'fetch', '-q', bench.cwd, `${TREE}:${TREE}`);
  }
  for (const name of ['a', 'b', 'plain']) git('.', 'clone', '-q', at('hub'), name);
  git('plain', 'fetch', '-q', 'origin', `${TREE}:${TREE}`);
  for (const name of ['a', 'b']) git(name, 'somatize', 'init');
  let count = 0;
  async function write(name, moves) {
    const tree = await open({ cwd: at(name), env: bench.env });
    for (let left = moves; left > 0; left--) await tree.ask({ name: `shared-${count++}`, message: 'Does it travel?' });
    await tree.close();
  }
  return { at, git, write, timed: (...args) => milliseconds(() => git(...args)) };
}

async function travel(bench, { at, git, write, timed }) {
  const gitsOwnPush = () => timed('a', 'push', '-q', '--no-verify', at('twin'), TREE);
  const gitsOwnFetch = () => timed('plain', 'fetch', '-q', 'origin', `${TREE}:${TREE}`);
  const sending = { ...OVER_GIT, before: () => write('a', 10) };
  const hooked = async () =>
    (await timed('a', 'push', '-q')) - (await timed('a', 'push', '-q', '--no-verify')) - (await gitsOwnPush());
  await bench.time('sharing', 'git push of ten moves, over git', hooked, sending);
  const pushed = async () => (await timed('a', 'somatize', 'push')) - (await gitsOwnPush());
  await bench.time('sharing', 'push of ten moves, over git', pushed, sending);

  // Both sides write, so that each is a true merge.
  const diverge = async () => {
    await write('a', 10);
    await write('b', 1);
    git('a', 'somatize', 'push');
  };
  const pulled = async () => (await timed('b', 'somatize', 'pull')) - (await gitsOwnFetch());
  await bench.time('sharing', 'pull of ten moves, over git', pulled, { ...OVER_GIT, before: diverge });
  await bench.time('sharing', 'merging ten fetched moves', () => timed('b', 'somatize', 'head'), {
    ...OVER_GIT,
    before: () => diverge().then(() => git('b', 'fetch', '-q')),
  });
}

async function everyday(bench, { timed }) {
  const write = { target: [3.5, 6] };
  bench.flush();
  await bench.time('sharing', 'ask, set up', (run) => timed('a', 'somatize', 'ask', `Is run ${run} quick?`), write);
  const citing = (run) => timed('a', 'somatize', 'tried', `Run ${run} cites`, '--cites', `c${run + 1}`);
  await bench.time('sharing', 'tried --cites, with its note', citing, write);
  await bench.time('sharing', 'status, set up', () => timed('a', 'somatize', 'status'), { target: [4, 12] });
}

/** The verbs that set up and undo, and those that make two trips to the remote. */
async function upkeep(bench, { git, write, timed }) {
  git('b', 'somatize', 'sync');
  const diverge = async () => {
    await write('a', 10);
    await write('b', 10);
    git('a', 'somatize', 'sync');
  };
  await bench.time('sharing', 'sync of ten moves each way', () => timed('b', 'somatize', 'sync'), { before: diverge });
  await bench.time('sharing', 'sync with nothing to do', () => timed('b', 'somatize', 'sync'));

  const pin = (run) => {
    git('b', 'somatize', 'tried', `to-unpin-${run}`, '-m', 'Is it kept?', '--cites', `c${run + 1}`);
    git('b', 'somatize', 'push');
  };
  const unpin = (run) => timed('b', 'somatize', 'unpin', `to-unpin-${run}`);
  await bench.time('sharing', 'unpin, here and on the remote', unpin, { before: pin });

  const [init, uninstall] = ['init', 'uninstall'].map((verb) => () => timed('b', 'somatize', verb));
  await bench.time('sharing', 'init again', init);
  await bench.time('sharing', 'uninstall', uninstall, { before: init });
  await bench.time('sharing', 'init, with the journal here', init, { before: uninstall });
}

/** The same work in turn with our hooks and with hooks that only say `exit 0`. */
async function idleHooks(bench, { at, git, timed }) {
  mkdirSync(at('idle'));
  for (const hook of HOOKS) {
    writeFileSync(join(at('idle'), hook), '#!/bin/sh\nexit 0\n', { mode: 0o755 });
  }
  git('b', 'somatize', 'sync');
  git('b', 'push', '-q');
  const extra = async () => (await timed('b', 'push', '-q')) - (await timed('b', 'push', '-q', '--no-verify'));
  await bench.time('sharing', 'pre-push with nothing to do', extra, { target: 1 });

  const label = 'rebase of 200 commits, to an exit 0 hook';
  if (bench.large || !bench.wants('sharing', label)) return;
  const commit = (n) =>
    `commit refs/heads/long\ncommitter Author A <a@example.org> ${n} +0000\ndata 0\n` +
    `${n === 0 ? 'from refs/tags/c1\n' : ''}M 100644 inline file-${n}\ndata 0\n`;
  gitIn(at('b'), bench.env)(['fast-import', '--quiet'], Array.from({ length: 200 }, (_, n) => commit(n)).join(''));
  const off = HOOKS.map((hook) => `hook.somatize-${hook}.enabled=false`);
  const settings = { ours: [], idle: [`core.hooksPath=${at('idle')}`, ...off] };
  const times = { ours: [], idle: [] };
  for (let run = 0; run < bench.runs; run++) {
    for (const whose in times) {
      git('b', 'checkout', '-q', '--detach', 'long');
      const options = ['gc.auto=0', ...settings[whose]].flatMap((setting) => ['-c', setting]);
      times[whose].push(await timed('b', ...options, 'rebase', '-q', 'main'));
    }
  }
  bench.record('sharing', label, median(times.ours) / median(times.idle), 'times', 1.15);
}

export async function run(bench) {
  const made = team(bench);
  for (const part of [travel, everyday, idleHooks, upkeep]) await part(bench, made);
}
