import { spawn, spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { open } from '../../src/index.js';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** A git repository in a sandbox, and the ways a user reaches it. */
export class Repo {
  constructor(
    readonly sandbox,
    readonly cwd,
    readonly env = sandbox.env,
  ) {}

  /** The same repository from another folder. */
  in(folder) {
    return new Repo(this.sandbox, join(this.cwd, folder), this.env);
  }

  with(env) {
    return new Repo(this.sandbox, this.cwd, { ...this.env, ...env });
  }

  /** Runs a program, whatever its status. */
  exec(program, args, options = {}) {
    const { status, stdout, stderr } = spawnSync(program, args, {
      cwd: this.cwd,
      env: this.env,
      encoding: 'utf8',
      maxBuffer: Infinity,
      ...options,
    });
    return { status, stdout, stderr };
  }

  /** Git's output, trimmed. A failure throws. */
  git(...args) {
    const { status, stdout, stderr } = this.exec('git', args);
    if (status !== 0) throw new Error(`git ${args.join(' ')} exited ${status}\n${stderr}${stdout}`);
    return stdout.trimEnd();
  }

  /** `git somatize`, whatever its status. */
  run(args, options = {}) {
    return this.exec('git', ['somatize', ...args], options);
  }

  /** The output of `git somatize`. A failure throws. */
  ok(...args) {
    return this.git('somatize', ...args);
  }

  json(verb, ...args) {
    return JSON.parse(this.ok(verb, '--json', ...args));
  }

  /** Starts `git` without waiting. The promise has the process as `child`. */
  start(args, options = {}) {
    const child = spawn('git', args, { cwd: this.cwd, env: this.env, stdio: ['ignore', 'pipe', 'pipe'], ...options });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'])
      child[name]?.setEncoding('utf8').on('data', (text) => (output[name] += text));
    const ended = new Promise((resolve) =>
      child.on('close', (status, signal) => resolve({ status, signal, ...output })),
    );
    return Object.assign(ended, { child });
  }

  /** The library, closed with the sandbox. */
  async open(options = {}) {
    const tree = await open({ cwd: this.cwd, env: this.env, ...options });
    this.sandbox.opened.push(tree);
    return tree;
  }

  write(path, content) {
    mkdirSync(dirname(join(this.cwd, path)), { recursive: true });
    writeFileSync(join(this.cwd, path), content);
    return join(this.cwd, path);
  }

  /** Commits files, given by path, and gives the commit. */
  commit(message, files = { 'log.txt': `${message}\n` }) {
    for (const [path, content] of Object.entries(files)) this.write(path, content);
    this.git('add', '--', ...Object.keys(files));
    this.git('commit', '-q', '-m', message);
    return this.git('rev-parse', 'HEAD');
  }

  /** A line of commits tagged c1, c2… */
  history(count) {
    const commit = (n) =>
      `commit refs/heads/main\nmark :${n}\ncommitter Author A <a@example.org> ${1_700_000_000 + n} +0000\ndata <<.\nc${n}\n.\n` +
      `M 100644 inline log.txt\ndata <<.\nc${n}\n.\nreset refs/tags/c${n}\nfrom :${n}\n`;
    this.exec('git', ['fast-import', '--quiet'], {
      input: Array.from({ length: count }, (_, n) => commit(n + 1)).join(''),
    });
    this.git('reset', '-q', '--hard');
    return this;
  }

  /** Every ref, to show that nothing was written. */
  refs() {
    return this.git('for-each-ref');
  }
}

/** A temporary folder with a home, a git config and the built command of its own. */
export class Sandbox {
  readonly path = realpathSync(mkdtempSync(join(tmpdir(), 'somatize-')));
  readonly opened = [];
  readonly env;

  constructor() {
    const [home, bin] = [join(this.path, 'home'), join(this.path, 'bin')];
    mkdirSync(home);
    mkdirSync(bin);
    symlinkSync(join(root, 'bin', 'git-somatize.cjs'), join(bin, 'git-somatize'));
    const config =
      '[user]\nname = Author A\nemail = a@example.org\n[init]\ndefaultBranch = main\n[gc]\nautoDetach = false\n';
    // On a busy machine a sound remote can miss the usual few seconds. Tests of the limit set their own.
    writeFileSync(join(home, '.gitconfig'), `${config}[somatize]\ntimeout = 150\n`);
    const PATH = [bin, dirname(process.execPath), process.env.PATH].join(delimiter);
    this.env = { PATH, HOME: home, GIT_CONFIG_NOSYSTEM: '1', LC_ALL: 'C.UTF-8', TZ: 'UTC', TERM: 'xterm-256color' };
  }

  /** A folder in the sandbox, which need not be a repository. */
  at(name = '.') {
    return new Repo(this, join(this.path, name));
  }

  init(name = 'repo', ...flags) {
    this.at().git('init', '-q', ...flags, name);
    return this.at(name);
  }

  clone(from, name, ...flags) {
    this.at().git('clone', '-q', ...flags, from.cwd ?? from, name);
    return this.at(name);
  }

  async remove() {
    for (const tree of this.opened) await tree.close();
    // A program that was hung up on may still save its cache. Unlike rmSync, this lists a folder again when it retries.
    await rm(this.path, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** A sandbox that is removed when the test ends. */
export function sandbox() {
  const box = new Sandbox();
  onTestFinished(() => box.remove());
  return box;
}

/** A repository in a sandbox of its own, with commits tagged c1, c2… */
export const repository = (commits = 3) => sandbox().init().history(commits);

export const names = (repo, ...args) => repo.json('moves', ...args).moves.map(({ name }) => name);

/** Writes a file that can be run, and gives its path. */
export function script(repo, path, text) {
  const file = repo.write(path, text);
  chmodSync(file, 0o755);
  return file;
}

export const hasReftable = () => sandbox().at().exec('git', ['init', '--ref-format=reftable']).status === 0;

/** The values in a JSON Lines file of this project's. */
export const jsonLines = (path) =>
  readFileSync(join(root, path), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
