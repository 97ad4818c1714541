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

/** Hands over each commit that `tip` reaches and `base` does not, parents first. */
export async function readJournalCommits(
  repo: Repository,
  tip: string,
  base: string | undefined,
  take: (commit: JournalCommit) => void,
): Promise<void> {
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
