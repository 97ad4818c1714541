import { brokenChain } from '../format/chain.js';
import { COMMIT_LIMIT, EVENTS_FILE, type JournalCommit, parseCommit } from '../format/commit.js';
import { LIMITS, sizeInWords } from '../format/limits.js';
import { readObject } from './objects.js';
import { ended, gitFailed, runGitSync } from './process.js';
import type { Repository } from './repository.js';

// Each commit is asked for, then its events. A partial clone must not fetch those one at a time.
const listing = (tip: string, base?: string) => [
  '--no-replace-objects',
  'rev-list',
  '--date-order',
  '--reverse',
  '--no-commit-header',
  '--encoding=none',
  `--format=%H%n%T:${EVENTS_FILE}`,
  tip,
  ...(base ? [`^${base}`] : []),
  '--',
];
const READING = ['--no-replace-objects', 'cat-file', '--batch', '--buffer'];
/** Makes git walk past a shallow boundary, as far as the commits are here, and fetch nothing on the way. */
export const WHOLE_HISTORY = { GIT_SHALLOW_FILE: '', GIT_NO_LAZY_FETCH: '1' };
const OPTIONS = { env: { ...WHOLE_HISTORY, GIT_FLUSH: '0' } };

/** Gives a function to hand each chunk of `cat-file`'s output to. */
function commitsInto(take: (commit: JournalCommit) => void): (chunk: Buffer) => void {
  let chunks: Buffer[] = [];
  let [buffered, needed] = [0, 0];
  let commit: JournalCommit | undefined;
  return (chunk) => {
    chunks.push(chunk);
    if ((buffered += chunk.length) < needed) return;
    let output: Buffer = Buffer.concat(chunks);
    for (;;) {
      const read = readObject(output);
      const size = 'needed' in read ? read.needed - HEADER_ROOM : (read.reply?.size ?? 0);
      const limit = commit ? LIMITS.commit : COMMIT_LIMIT;
      if (size > limit) {
        const id = commit?.id ?? output.toString('latin1', 0, output.indexOf(' '));
        throw brokenChain({ commit: id }, `${commit ? EVENTS_FILE : 'it'} is larger than ${sizeInWords(limit)}`);
      }
      if ('needed' in read) {
        [chunks, buffered, needed] = [[output], output.length, read.needed];
        return;
      }
      if (commit) {
        if (read.reply?.type === 'blob') commit.events = read.reply.bytes;
        take(commit);
        commit = undefined;
      } else commit = parseCommit(read.reply!.id, read.reply!.bytes.toString());
      output = output.subarray(read.used);
    }
  };
}

/** The most that a reply's header and final newline add to an object's size. */
const HEADER_ROOM = 100;

/** Reading this many one by one costs less than starting git twice. */
const FEW = 16;

/** The commits from `base` up to `tip`, if they are few and in a line, as when others have written since. */
async function fewSince(
  { objects, config }: Repository,
  tip: string,
  base: string,
): Promise<JournalCommit[] | undefined> {
  // A partial clone would fetch what it lacks one object at a time.
  if (config.keys().some((key) => key.endsWith('.promisor') || key === 'extensions.partialclone')) return undefined;
  const line: JournalCommit[] = [];
  for (let id = tip; id !== base; id = line[0]!.parents[0]!) {
    if (line.length === FEW) return undefined;
    const [own, file] = await Promise.all([objects.info(id), objects.info(`${id}:${EVENTS_FILE}`)]);
    if (own?.type !== 'commit' || file?.type !== 'blob' || Math.max(own.size, file.size) > COMMIT_LIMIT)
      return undefined;
    const [raw, events] = await Promise.all([objects.read(id), objects.read(file.id)]);
    const commit = raw && events && parseCommit(id, raw.bytes.toString(), events.bytes);
    if (commit?.parents.length !== 1) return undefined;
    line.unshift(commit);
  }
  return line;
}

/** Hands over each commit that `tip` reaches and `base` does not, parents first. */
export async function readJournalCommits(
  repo: Repository,
  tip: string,
  base: string | undefined,
  take: (commit: JournalCommit) => void,
): Promise<void> {
  // Whatever is amiss, the long way names it.
  const few = base && (await fewSince(repo, tip, base).catch(() => undefined));
  if (few) return few.forEach((commit) => take(commit));
  const list = repo.start(listing(tip, base), OPTIONS);
  const read = repo.start(READING, OPTIONS);
  list.stdout.pipe(read.stdin);
  const hear = commitsInto(take);
  let failure: unknown;
  const stop = () => {
    list.stdout.destroy();
    read.stdout.destroy();
    read.kill();
    list.kill();
  };
  read.stdout.on('data', (chunk: Buffer) => {
    try {
      if (!failure) hear(chunk);
    } catch (error) {
      failure = error;
      stop();
    }
  });
  const [listed, got] = await Promise.all([ended(list, false), ended(read, false).finally(stop)]);
  if (failure) throw failure;
  if (got.status !== 0) throw gitFailed(READING, got.stderr);
  if (listed.status !== 0) throw gitFailed(listing(tip), listed.stderr);
}

/** For the one caller that cannot wait: a damaged page of the cache, met in the middle of a derivation. */
export function readJournalCommitsSync(
  { place }: Repository,
  tip: string,
  take: (commit: JournalCommit) => void,
): void {
  commitsInto(take)(runGitSync(place, READING, { ...OPTIONS, input: runGitSync(place, listing(tip), OPTIONS) }));
}
