import { contentOf, parseCommit } from '../format/commit.js';
import { Refusal } from '../format/refusal.js';
import { firstLine } from '../format/text.js';
import type { Repository } from './repository.js';

/** Git's own `:/text` searches every ref, so it would find the journal's commits before the code's. */
async function newestSaying(repo: Repository, pattern: string): Promise<string | undefined> {
  const code = ['--exclude=refs/somatize*', '--exclude=refs/notes/*', '--all'];
  const { stdout } = await repo.run(['rev-list', '-1', '--extended-regexp', `--grep=${pattern}`, ...code, '--']);
  return stdout.toString().trim() || undefined;
}

/** The commit that a revision names, if it names one. */
export async function findCommit(repo: Repository, revision: string): Promise<string | undefined> {
  if (/^:\/[^!\0][^\0]*$/.test(revision)) return newestSaying(repo, revision.slice(2));
  const { objects } = repo;
  // Some malformed revisions, such as a missing upstream, make git exit instead of answering.
  const info = await objects.info(revision).catch(() => undefined);
  if (info?.type === 'commit') return info.id;
  const peeled = info?.id ?? (/^[0-9a-f]+$/i.test(revision) ? revision : undefined);
  return peeled && objects.idOf(`${peeled}^{commit}`);
}

export async function unknownRevision(repo: Repository, revision: string): Promise<Refusal> {
  if (revision === 'HEAD') return new Refusal('unknown-revision', 'HEAD has no commit yet', 'Make a commit first.');
  const prefixed = /^[0-9a-f]{4,}$/i.test(revision)
    ? await repo.records(['rev-parse', `--disambiguate=${revision}`])
    : [];
  if (prefixed.length > 1) {
    const choices = prefixed.map((id) => id.slice(0, revision.length + 6)).join(', ');
    return new Refusal('ambiguous-id', `the revision ${revision} is ambiguous`, `Say one of: ${choices}`);
  }
  return new Refusal(
    'unknown-revision',
    `${firstLine(revision, 100)} is not a revision that names a commit here`,
    'Give a branch, tag or hash that git log shows.',
  );
}

export async function resolveCommit(repo: Repository, revision: string): Promise<string> {
  const commit = await findCommit(repo, revision);
  if (!commit) throw await unknownRevision(repo, revision);
  return commit;
}

export interface CommitFacts {
  subject: string;
  /** The id of its git tree. */
  content: string;
  parents: string[];
}

/** Nothing if this repository lacks the commit. */
export async function readCommit({ objects }: Repository, id: string): Promise<CommitFacts | undefined> {
  const object = await objects.read(id).catch(() => undefined);
  if (object?.type !== 'commit') return undefined;
  const raw = object.bytes.toString();
  const { subject, parents } = parseCommit(id, `${raw}\n`);
  return { subject, parents, content: contentOf(raw) };
}

export async function presentCommits({ objects }: Repository, ids: string[]): Promise<string[]> {
  const found = await Promise.all(ids.map((id) => objects.info(id).catch(() => undefined)));
  return ids.filter((_, index) => found[index]?.type === 'commit');
}

/** The oldest commit of the code, outside the history of `since`, whose git tree is `content`. */
export async function commitWithContent(repo: Repository, content: string, since: string): Promise<string | undefined> {
  const range = ['--ignore-missing', '--branches', '--tags', '--remotes', `^${since}`, '--'];
  const lines = await repo.records(['rev-list', '--no-commit-header', '--encoding=UTF-8', '--format=%T %H', ...range]);
  return lines.findLast((line) => line.startsWith(`${content} `))?.slice(content.length + 1);
}

/** A command line has room for this many ids on every system. */
const MOST_ARGUMENTS = 400;

/** The history of `tips` as far back as the oldest of `floor`: each commit with its parents, parents first. */
export async function ancestryDownTo(repo: Repository, tips: string[], floor: string[]): Promise<[string, string[]][]> {
  const [from, lowest] = await Promise.all([presentCommits(repo, tips), presentCommits(repo, floor)]);
  if (from.length === 0 || lowest.length === 0) return [];
  const common = async () => (await repo.run(['merge-base', '--octopus', ...lowest])).stdout.toString().trim();
  const base = lowest.length === 1 ? lowest[0] : lowest.length <= MOST_ARGUMENTS ? await common() : undefined;
  const input = [...from, ...(base ? [`^${base}`] : []), ''].join('\n');
  const lines = await repo.records(['rev-list', '--topo-order', '--reverse', '--parents', '--stdin'], { input });
  return lines.map((line) => {
    const [commit, ...parents] = line.split(' ');
    return [commit!, parents];
  });
}
