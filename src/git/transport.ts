import { redactText } from '../format/credentials.js';
import { Refusal } from '../format/refusal.js';
import { firstLine } from '../format/text.js';
import { FOLDER_SWEPT } from './gc.js';
import { ended, type Environment, type Ran } from './process.js';
import type { Repository } from './repository.js';

/** How a remote may be talked to. */
export interface Manner {
  /** Who may be asked for a password: nobody, a program that the user named in GIT_ASKPASS, or the terminal. */
  asks: 'nobody' | 'askpass' | 'terminal';
  /** When to give up, by `performance.now()`. A person at a terminal decides that alone. */
  deadline?: number;
}

const UNATTENDED = { GIT_TERMINAL_PROMPT: '0', SSH_ASKPASS_REQUIRE: 'never', GCM_INTERACTIVE: 'never' };

const ASKING: Record<Manner['asks'], Environment> = {
  nobody: { ...UNATTENDED, GIT_ASKPASS: '' },
  askpass: { ...UNATTENDED, SSH_ASKPASS: '' },
  terminal: {},
};

export const remoteFailed = (remote: string, reason: string): Refusal =>
  new Refusal(
    'remote-failed',
    redactText(`${remote}: ${firstLine(reason, 200)}`).text,
    'Nothing was lost. Try again when the remote can be reached.',
  );

function reasonIn(stderr: string): string {
  const lines = stderr.split(/[\r\n]+/).filter((each) => !/^(warning:|hint:|\s*$)/i.test(each));
  // ssh gives its reason last, after any banner, and then git adds this.
  const unread = lines.findIndex((each) => each.startsWith('fatal: Could not read from remote'));
  return lines[Math.max(0, unread - 1)]?.trim().replace(/^(fatal|error): /, '') ?? 'git was stopped';
}

/** Nothing else would end a detached git that waits on a silent remote. */
const stoppers = new Set<() => void>();
const stopAll = () => stoppers.forEach((stop) => stop());

async function talk(repo: Repository, remote: string, args: string[], manner: Manner, input?: string): Promise<Ran> {
  // Detached, git has no terminal for ssh to prompt on, and can be stopped together with all that it started.
  const detached = manner.asks !== 'terminal';
  const child = repo.start(args, { detached, env: { ...ASKING[manner.asks], LC_ALL: 'C', GIT_INDEX_FILE: undefined } });
  child.stdin.end(input);
  const stop = () => {
    try {
      process.kill(detached ? -child.pid! : child.pid!);
    } catch {
      child.kill();
    }
  };
  let timer;
  const late = new Promise<never>((_, reject) => {
    if (manner.deadline === undefined) return;
    timer = setTimeout(() => {
      stop();
      for (const stream of [child.stdout, child.stderr]) stream.destroy();
      reject(remoteFailed(remote, 'it did not answer in time'));
    }, manner.deadline - performance.now());
  });
  if (stoppers.add(stop).size === 1) process.on('exit', stopAll);
  try {
    return await Promise.race([ended(child), late]);
  } finally {
    clearTimeout(timer);
    if (stoppers.delete(stop) && stoppers.size === 0) process.off('exit', stopAll);
  }
}

/** The id of each of the remote's refs that matches a pattern. */
export async function listRemote(
  repo: Repository,
  remote: string,
  patterns: string[],
  manner: Manner,
): Promise<Map<string, string>> {
  const { status, stdout, stderr } = await talk(repo, remote, ['ls-remote', '--', remote, ...patterns], manner);
  if (status !== 0) throw remoteFailed(remote, reasonIn(stderr));
  return new Map([...stdout.toString().matchAll(/^(\w+)\t(.+)$/gm)].map(([, id, ref]) => [ref!, id!]));
}

/** How to ask each URL that a remote is pushed to: by the remote's name where that leads there, so its settings apply. */
export async function placesFor(repo: Repository, remote: string, pushUrls: string[]): Promise<string[]> {
  const fetchUrl = await repo.text(['ls-remote', '--get-url', '--', remote]);
  return pushUrls.map((url) => (url === fetchUrl ? remote : url));
}

// Whatever the user's settings, nothing but the refs named may move: not FETCH_HEAD, a tag, a branch or a submodule.
const FETCH = [
  'fetch',
  '--quiet',
  '--refmap=',
  '--no-tags',
  '--no-prune-tags',
  '--no-write-fetch-head',
  '--no-recurse-submodules',
  '--no-auto-gc',
  '--no-write-commit-graph',
  '--stdin',
];

/** By another fetch in this repository. */
const REF_MOVED = /^error: (cannot lock|fetching) ref/m;
const FETCH_TRIES = 5;

/** `wanted` are refspecs or object ids. */
export async function fetchFrom(
  repo: Repository,
  remote: string,
  wanted: string[],
  manner: Manner,
  { flags = [], settings = [] }: { flags?: string[]; settings?: string[] } = {},
): Promise<void> {
  const args = [...settings.flatMap((setting) => ['-c', setting]), ...FETCH, ...flags, '--', remote];
  for (let tries = 1; ; tries++) {
    const { status, stderr } = await talk(repo, remote, args, manner, `${wanted.join('\n')}\n`);
    if (status === 0) return;
    const passing = REF_MOVED.test(stderr) || FOLDER_SWEPT.test(stderr);
    if (tries === FETCH_TRIES || !passing) throw remoteFailed(remote, reasonIn(stderr));
  }
}

export interface Pushed {
  outcome: 'created' | 'changed' | 'current' | 'overtaken' | 'refused';
  reason: string;
}

const PUSH = ['push', '--porcelain', '--no-follow-tags', '--recurse-submodules=no'];
/** A command line has room for this many refspecs. */
export const MOST_REFSPECS = process.platform === 'win32' ? 150 : 1000;

/** Against another push or, where objects could not be migrated, against the remote's gc. */
const LOST_RACE =
  /\block|failed to update|old value|already exists|non-fast-forward|fetch first|expected|unable to migrate/i;

function outcomeOf(flag: string, reason: string): Pushed['outcome'] {
  if (flag === '!') return LOST_RACE.test(reason) ? 'overtaken' : 'refused';
  return flag === '*' ? 'created' : flag === '=' ? 'current' : 'changed';
}

/** Gives what became of each of the remote's refs. */
export async function pushTo(
  repo: Repository,
  remote: string,
  refspecs: string[],
  manner: Manner,
  { hooks = false } = {},
): Promise<Map<string, Pushed>> {
  // The last tells our own pre-push hook that any pins here are meant to go.
  const settings = ['-c', `remote.${remote}.mirror=false`, '-c', 'push.pushOption=', '-c', 'somatize.pins=always'];
  const results = new Map<string, Pushed>();
  for (let start = 0; start < refspecs.length; start += MOST_REFSPECS) {
    const batch = refspecs.slice(start, start + MOST_REFSPECS);
    const args = [...settings, ...PUSH, ...(hooks ? [] : ['--no-verify']), '--', remote, ...batch];
    const { status, stdout, stderr } = await talk(repo, remote, args, manner);
    const rows = [...stdout.toString().matchAll(/^(.)\t[^\t:]*:([^\t]+)\t[^(\n]*(?:\((.*)\))?/gm)];
    if (status !== 0 && !rows.some(([, flag]) => flag === '!')) throw remoteFailed(remote, reasonIn(stderr));
    for (const [, flag, ref, reason = ''] of rows) {
      // A remote with several URLs reports each ref once for each, and a failure is what counts.
      if (flag === '!' || !results.has(ref!)) results.set(ref!, { outcome: outcomeOf(flag!, reason), reason });
    }
  }
  return results;
}
