import { execFile } from 'node:child_process';
import { readdirSync, realpathSync, statSync } from 'node:fs';
import { machine, release, type } from 'node:os';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { isSecretSetting, REDACTED, redactText } from '../format/credentials.js';
import { ifPossible } from '../format/possible.js';
import { firstLine } from '../format/text.js';
import { isExecutable } from '../journal/files.js';
import { hashFile, within } from './paths.js';

/** What a result depends on besides its code and arguments. It names neither the user nor the machine. */
export interface Environment {
  system: { os: string; release: string; arch: string };
  program?: { path: string; version?: string };
  /** SHA-256 by path. */
  locks: Record<string, string>;
  variables: Record<string, string>;
}

/** Variables that are known to change results and to hold no secret. */
const ALLOWED =
  /^(?:LANG|LC_ALL|TZ|NODE_ENV|NODE_OPTIONS|CONDA_DEFAULT_ENV|PYTHON(?:HASHSEED|OPTIMIZE)|(?:CUDA|HIP|ROCR)_VISIBLE_DEVICES|(?:OMP|MKL|OPENBLAS|NUMEXPR|JULIA|RAYON)_NUM_THREADS|CUBLAS_WORKSPACE_CONFIG|PYTORCH_CUDA_ALLOC_CONF|TF_DETERMINISTIC_OPS|XLA_FLAGS|JAX_(?:PLATFORMS|ENABLE_X64)|KERAS_BACKEND|(?:PL_GLOBAL_|RANDOM_)?SEED|WORLD_SIZE|GOMAXPROCS|RUSTFLAGS)$/;

// Not dvc.lock: it holds results, and changes with every run.
const LOCK_FILE =
  /^(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb|(?:yarn|bun|deno|uv|poetry|pdm|pixi|Pipfile|Cargo|Gemfile|composer|renv|flake)\.lock|pylock\.toml|requirements[\w.-]*\.txt|(?:conda-lock|environment)\.ya?ml|go\.sum|Manifest\.toml)$/;

/** Any other program might ignore `--version` and do its work twice. */
const ANSWERS_VERSION = /^(?:python[\d.]*|pypy3?|node|deno|bun|Rscript|R|julia|ruby|perl|java|php|bash|zsh|uv|make)$/;

/** Where a shell would find the program. */
export function findProgram(name: string, cwd: string, env: NodeJS.ProcessEnv): string | undefined {
  const folders = name.includes('/') ? [''] : (env.PATH ?? '/usr/bin:/bin').split(delimiter);
  return folders
    .map((folder) => resolve(cwd, folder, name))
    .find((path) => ifPossible(() => statSync(path, { throwIfNoEntry: false }))?.isFile() && isExecutable(path));
}

export interface Place {
  /** The top of the working tree. */
  root: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** For a temporary checkout, the working tree that it stands in for. */
  origin?: string;
}

async function versionOf(path: string, { root, cwd, env }: Place): Promise<string | undefined> {
  const real = realpathSync(path);
  if (real === process.execPath) return process.version;
  // A project's own script may be called anything.
  if (!ANSWERS_VERSION.test(basename(path)) || within(root, real) !== undefined) return undefined;
  return new Promise((answer) => {
    execFile(path, ['--version'], { cwd, env, timeout: 2000, killSignal: 'SIGKILL' }, (error, out, err) =>
      answer(error ? undefined : firstLine((out || err).trim(), 120)),
    ).stdin?.end();
  });
}

function locksOf({ root, cwd }: Place): Record<string, string> {
  const locks: Record<string, string> = {};
  for (let folder = cwd; within(root, folder) !== undefined; folder = dirname(folder)) {
    for (const name of readdirSync(folder).filter((each) => LOCK_FILE.test(each))) {
      const path = join(folder, name);
      if (statSync(path, { throwIfNoEntry: false })?.isFile()) locks[within(root, path) ?? name] = hashFile(path);
    }
    if (folder === root) break;
  }
  return locks;
}

export const isRecordedVariable = (name: string, alsoAllowed: readonly string[]): boolean =>
  ALLOWED.test(name) || alsoAllowed.includes(name);

function variablesOf(env: NodeJS.ProcessEnv, alsoAllowed: readonly string[]): Record<string, string> {
  const names = Object.keys(env).filter((name) => isRecordedVariable(name, alsoAllowed));
  return Object.fromEntries(
    names.sort().map((name) => {
      const value = env[name] ?? '';
      return [name, isSecretSetting(name, value) ? REDACTED : redactText(value).text];
    }),
  );
}

function impersonal(path: string, { root, origin = root, env }: Place): string {
  const [inProject, atHome] = [
    within(root, path) ?? within(origin, path),
    env.HOME ? within(env.HOME, path) : undefined,
  ];
  return inProject !== undefined ? `./${inProject}` : atHome !== undefined ? `~/${atHome}` : path;
}

/** `program` is a path from `findProgram`. */
export async function describeEnvironment(
  program: string | undefined,
  place: Place,
  alsoAllowed: readonly string[],
): Promise<Environment> {
  const version = program && (await versionOf(program, place));
  return {
    system: { os: type(), release: release(), arch: machine() },
    ...(program && { program: { path: impersonal(program, place), ...(version && { version }) } }),
    locks: locksOf(place),
    variables: variablesOf(place.env, alsoAllowed),
  };
}
