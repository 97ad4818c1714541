import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from 'node:child_process';
import { Refusal } from '../format/refusal.js';

export type Environment = Record<string, string | undefined>;

/** Removes the variables by which a hook's git is tied to one repository, whatever folder it runs in. */
export const UNTIED: Environment = {
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_COMMON_DIR: undefined,
};

/** For a git whose failures can be told apart only by its words. */
export const IN_ENGLISH: Environment = { LANGUAGE: 'en' };

/** Where git runs. */
export interface Place {
  cwd: string;
  env: Environment;
}

export interface RunOptions {
  input?: string | Uint8Array | Uint8Array[];
  /** Added to the environment; `undefined` removes a variable. */
  env?: Environment;
  cwd?: string;
  /** In a session of its own: out of reach of signals sent to our process group, and with no terminal to prompt on. */
  detached?: boolean;
}

export interface Ran {
  /** Null when a signal ended it. */
  status: number | null;
  stdout: Buffer;
  stderr: string;
}

export type GitProcess = ChildProcessWithoutNullStreams;

const settingsFor = (place: Place, options: RunOptions) => ({
  cwd: options.cwd ?? place.cwd,
  env: options.env ? { ...place.env, ...options.env } : place.env,
  windowsHide: true,
});

export function startGit(place: Place, args: string[], options: RunOptions = {}): GitProcess {
  const child = spawn('git', args, { ...settingsFor(place, options), detached: options.detached });
  // A git that stops reading has failed or finished, and its status says which.
  child.stdin.on('error', () => {});
  return child;
}

/** Waits for the end of a git process. Its output is gathered unless the caller reads it. */
export function ended(child: GitProcess, gather = true): Promise<Ran> {
  const output: Buffer[] = [];
  const errors: Buffer[] = [];
  if (gather) child.stdout.on('data', (chunk: Buffer) => output.push(chunk));
  child.stderr.on('data', (chunk: Buffer) => errors.push(chunk));
  return new Promise((resolve, reject) => {
    child.on('error', (error) =>
      reject(
        new Refusal(
          'no-git',
          `git could not be started: ${error.message}`,
          'Check the folder, and that git is on the PATH.',
        ),
      ),
    );
    child.on('close', (status) =>
      resolve({ status, stdout: Buffer.concat(output), stderr: Buffer.concat(errors).toString() }),
    );
  });
}

/** Starts git, and gives a function that hands it its input and waits for its end. */
export function awaitingInput(place: Place, args: string[], options: RunOptions = {}) {
  const child = startGit(place, args, options);
  const ending = ended(child);
  // The failure is for whoever hands over the input.
  ending.catch(() => {});
  return (input: RunOptions['input'] = []): Promise<Ran> => {
    child.stdin.cork();
    for (const part of [input].flat()) child.stdin.write(part);
    child.stdin.end();
    return ending;
  };
}

export const runGit = (place: Place, args: string[], options: RunOptions = {}): Promise<Ran> =>
  awaitingInput(place, args, options)(options.input);

/** The subcommand among git's arguments. */
const commandIn = (args: string[]) => args.find((arg, index) => !arg.startsWith('-') && args[index - 1] !== '-c');

export const gitFailed = (args: string[], stderr: string): Refusal =>
  new Refusal(
    'git-failed',
    `git ${commandIn(args)} failed: ${stderr.trim().replace(/^(fatal|error): /, '') || 'it was stopped'}`,
    'Mend what git reports, and try again.',
  );

export function runGitSync(place: Place, args: string[], options: RunOptions & { input?: Uint8Array }): Buffer {
  const ran = spawnSync('git', args, { ...settingsFor(place, options), input: options.input, maxBuffer: Infinity });
  if (ran.status !== 0) throw gitFailed(args, ran.error?.message ?? ran.stderr.toString());
  return ran.stdout;
}
