import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { TREE } from '../support/forge.js';
import { names, root, sandbox, script } from '../support/sandbox.js';

export { TREE };
export const PINS = 'refs/somatize/pins/';

export const linesOf = (path) => (existsSync(path) ? readFileSync(path, 'utf8').split('\n').filter(Boolean) : []);

/** Starts a server of this folder's until the test ends, and gives the loopback ports that it prints. */
export async function listen(box, file, ...args) {
  const script = fileURLToPath(new URL(file, import.meta.url));
  const child = spawn(process.execPath, [script, ...args], { env: box.env, stdio: ['pipe', 'pipe', 'inherit'] });
  onTestFinished(() => child.kill());
  return `${await once(child.stdout, 'data')}`.trim().split(' ');
}

async function serve(box) {
  const [port, proxy] = await listen(box, 'server.js', box.path);
  return {
    url: `http://127.0.0.1:${port}/hub.git`,
    proxy: `http://127.0.0.1:${proxy}`,
    behave: (mode) => box.at().write('mode', mode),
    requests: () => linesOf(join(box.path, 'requests')),
  };
}

/** A bare remote with three commits, and the clone `a` that pushed them and was set up. */
export async function team({ over = 'a path', flags = [], init = true } = {}) {
  const box = sandbox();
  const hub = box.init('hub.git', '--bare', ...flags);
  hub.git('config', 'uploadpack.allowFilter', 'true');
  const server = over === 'HTTP' ? await serve(box) : undefined;
  const url = server?.url ?? `file://${hub.cwd}`;
  const a = box.init('a', ...flags).history(3);
  a.git('remote', 'add', 'origin', url);
  a.git('push', '-qu', 'origin', 'main');
  if (init) a.ok('init');
  const clone = (name, ...more) => {
    const letter = name.toUpperCase();
    return box.clone(url, name, '-c', `user.name=Author ${letter}`, '-c', `user.email=${name}@example.org`, ...more);
  };
  return { box, hub, a, url, server, clone };
}

/** The same, once `b` has joined through a first move of `a`'s. */
export async function pair(options) {
  const made = await team(options);
  made.a.ok('ask', 'q', '-m', 'Why?');
  made.a.git('push', '-q');
  const b = made.clone('b');
  b.ok('init');
  return { ...made, b };
}

export const tipOf = (repo, ref = TREE) => repo.exec('git', ['rev-parse', '-q', '--verify', ref]).stdout.trim();
export const has = (repo, id) => repo.exec('git', ['cat-file', '-e', id]).status === 0;
export const refsIn = (repo, prefix) =>
  repo.git('for-each-ref', '--format=%(refname)', prefix).split('\n').filter(Boolean);
export const warnings = ({ stderr }) => stderr.split('\n').filter((line) => line.startsWith('warning'));
export const problems = (repo) =>
  JSON.parse(repo.run(['doctor', '--json']).stdout).checks.filter(({ state }) => state === 'problem');
export const hasConfiguredHooks = (repo) => repo.exec('git', ['hook', 'list', 'pre-push']).status <= 1;

/** Runs `before` in a shell each time that a hook starts Node, and gives a function for the hooks started so far. */
export function watchNode(box, before = '') {
  const [launcher, log] = [join(box.path, 'bin', 'git-somatize'), join(box.path, 'started')];
  rmSync(launcher);
  symlinkSync(process.execPath, join(box.path, 'real-node'));
  const real = `'${box.path}/real-node' '${root}/bin/git-somatize.cjs'`;
  const watching = `if [ "$1" = hook ]; then echo "$2" >>'${log}'; ${before || ':'}; fi`;
  script(box.at(), 'bin/git-somatize', `#!/bin/sh\n${watching}\nexec ${real} "$@"\n`);
  return () => linesOf(log);
}

/** Every way that we open a connection: the hooks, a clone's first command, push, pull and go. */
export function expectToTravel({ a, hub, clone }) {
  const quietly = (repo, ...args) => {
    const ran = repo.exec('git', args);
    expect([ran.status, warnings(ran)], ran.stderr).toEqual([0, []]);
  };
  a.ok('tried', 'old', '--cites', 'c1', '-m', 'Long ago.');
  quietly(a, 'push');
  expect([names(hub), refsIn(hub, PINS)]).toEqual([['old'], [PINS + tipOf(a, 'c1')]]);
  const b = clone('b');
  expect(names(b)).toEqual(['old']);
  b.ok('ask', 'reply', '-m', 'Is it so?');
  b.commit('code');
  quietly(b, 'push');
  quietly(a, 'pull', 'origin', 'main');
  expect(tipOf(a)).toBe(tipOf(b));
  const aside = a.commit('Aside\n\nSomatize-Tried: aside');
  a.ok('push', '--pins');
  b.ok('pull');
  b.ok('go', 'aside');
  expect(tipOf(b, 'HEAD')).toBe(aside);
}
