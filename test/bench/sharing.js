import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { open } from '../../dist/lib/index.js';
import { FACES, WITH_FILES } from './faces.js';
import { gitIn } from './generate.js';
import { median, milliseconds } from './harness.js';

const TREE = 'refs/somatize/tree';
const HOOKS = ['post-commit', 'post-rewrite'];
const OVER_GIT = { target: [8, 40] };

let unpinned = 0;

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
  /** Both sides write, so that what follows is a true merge. */
  async function diverge(moves) {
    await write('a', 10);
    await write('b', moves);
    git('a', 'somatize', 'sync');
  }
  const timed = (...args) => milliseconds(() => git(...args));
  const gitsOwnPush = () => timed('a', 'push', '-q', '--no-verify', at('twin'), TREE);
  return { at, git, write, diverge, timed, gitsOwnPush };
}

async function throughGit(bench, { git, write, timed, gitsOwnPush, diverge }) {
  const hooked = async () =>
    (await timed('a', 'push', '-q')) - (await timed('a', 'push', '-q', '--no-verify')) - (await gitsOwnPush());
  await bench.time('hook', 'git push of ten moves, over git', hooked, { ...OVER_GIT, before: () => write('a', 10) });
  await bench.time('command', 'merging ten fetched moves', () => timed('b', 'somatize', 'head'), {
    ...OVER_GIT,
    before: () => diverge(1).then(() => git('b', 'fetch', '-q')),
  });
}

async function everyday(bench, { timed }) {
  const write = { target: [3.5, 6] };
  bench.flush();
  await bench.time('command', 'ask, set up', (run) => timed('a', 'somatize', 'ask', `Is run ${run} quick?`), write);
  const citing = (run) => timed('a', 'somatize', 'tried', `Run ${run} cites`, '--cites', `c${run + 1}`);
  await bench.time('command', 'tried --cites, with its note', citing, write);
  await bench.time('command', 'status, set up', () => timed('a', 'somatize', 'status'), { target: [4, 12] });
}

/** The verbs that talk to a remote, set sharing up, or undo it. */
async function verbs(bench, face, { at, git, write, timed, gitsOwnPush, diverge }) {
  const gitsOwnFetch = () => timed('plain', 'fetch', '-q', 'origin', `${TREE}:${TREE}`);
  for (const name of ['a', 'b', 'a']) git(name, 'somatize', 'sync');
  await Promise.all([gitsOwnPush(), gitsOwnFetch()]);
  const clones = { a: await FACES[face](bench, { cwd: at('a') }), b: await FACES[face](bench, { cwd: at('b') }) };
  const called = (name, ...call) => milliseconds(() => clones[name].call(...call));
  const time = (...measure) => bench.time(face, ...measure);

  const pushed = async () => (await called('a', 'push')) - (await gitsOwnPush());
  await time('push of ten moves, over git', pushed, { ...OVER_GIT, before: () => write('a', 10) });
  const pulled = async () => (await called('b', 'pull')) - (await gitsOwnFetch());
  await time('pull of ten moves, over git', pulled, { ...OVER_GIT, before: () => diverge(1) });
  await time('sync of ten moves each way', () => called('b', 'sync'), { before: () => diverge(10) });
  await time('sync with nothing to do', () => called('b', 'sync'));

  let name;
  const pin = () => {
    name = `to-unpin-${++unpinned}`;
    git('b', 'somatize', 'tried', name, '-m', 'Is it kept?', '--cites', `c${200 - unpinned}`);
    git('b', 'somatize', 'push');
  };
  await time('unpin, here and on the remote', () => called('b', 'unpin', { rev: name }), { before: pin });

  const [init, uninstall] = ['init', 'uninstall'].map((verb) => () => called('b', verb));
  await time('init again', init);
  await time('uninstall', uninstall, { before: init });
  await time('init, with the journal here', init, { before: uninstall });
  await init();
  for (const { close } of Object.values(clones)) await close?.();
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
  await bench.time('hook', 'pre-push with nothing to do', extra, { target: 1 });

  const label = 'rebase of 200 commits, to an exit 0 hook';
  if (bench.large || !bench.wants('hook', label)) return;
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
  bench.record('hook', label, median(times.ours) / median(times.idle), 'times', 1.15);
}

export async function run(bench) {
  const made = team(bench);
  for (const part of [throughGit, everyday, idleHooks]) await part(bench, made);
  for (const face of WITH_FILES) await verbs(bench, face, made);
}
