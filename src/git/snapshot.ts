import { lstatSync, rmSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { contentOf, NOBODY } from '../format/commit.js';
import { ifPossible } from '../format/possible.js';
import { despiteGc } from './gc.js';
import { Pack } from './pack.js';
import { gitFailed, IN_ENGLISH } from './process.js';
import { DURABLY } from './refs.js';
import type { Repository } from './repository.js';

/** A path at which the working tree may differ from HEAD. */
export interface Change {
  /** From the top of the working tree. */
  path: string;
  /** The path's own bytes, which need not be UTF-8. */
  bytes: Buffer;
  /** `unstaged` was taken out of the index; `submodule` has uncommitted work inside it. */
  how: 'edited' | 'added' | 'unstaged' | 'untracked' | 'submodule';
}

export interface WorkingState {
  /** Nothing before the first commit. */
  head?: string;
  changes: Change[];
}

const STATUS = [
  '--no-optional-locks',
  'status',
  '--porcelain=v2',
  '-z',
  '--branch',
  '--no-ahead-behind',
  '--no-renames',
  '--untracked-files=all',
  '--ignore-submodules=untracked',
];
/** The fields before the path in each sort of status record. */
const FIELDS: Record<string, number> = { '1': 8, u: 10, '?': 1 };

export const onDisk = (root: string, { bytes }: Change): Buffer => Buffer.concat([Buffer.from(`${root}/`), bytes]);

/** Nothing if it is gone, or one of its folders has become a file. */
export const statsOf = (root: string, change: Change): Stats | undefined =>
  ifPossible(() => lstatSync(onDisk(root, change), { throwIfNoEntry: false }));

function changeAt(raw: string, how: Change['how']): Change {
  const bytes = Buffer.from(raw, 'latin1');
  return { path: bytes.toString(), bytes, how };
}

export async function workingState(repo: Repository, root: string): Promise<WorkingState> {
  const records = async (args: string[]) => {
    const { status, stdout, stderr } = await repo.run(args, { cwd: root });
    if (status !== 0) throw gitFailed(args, stderr);
    return stdout.toString('latin1').split('\0');
  };
  const [status, index] = await Promise.all([records(STATUS), records(['ls-files', '-v', '-z'])]);
  const state: WorkingState = { changes: [] };
  for (const record of status) {
    state.head ??= /^# branch\.oid ([0-9a-f]+)$/.exec(record)?.[1];
    const fields = record.split(' ');
    const [sort = '', [staged] = '', submodule = ''] = fields;
    if (!FIELDS[sort]) continue;
    const raw = fields.slice(FIELDS[sort]).join(' ');
    if (sort === '?') state.changes.push(changeAt(raw, 'untracked'));
    else if (sort === 'u') state.changes.push(changeAt(raw, 'edited'));
    else {
      state.changes.push(changeAt(raw, staged === 'A' ? 'added' : staged === 'D' ? 'unstaged' : 'edited'));
      if (submodule[2] === 'M') state.changes.push(changeAt(raw, 'submodule'));
    }
  }
  // Status is silent about files marked assume-unchanged or skip-worktree, but a program reads their edits too.
  for (const record of index.filter((each) => /^[a-zS]/.test(each))) {
    const change = changeAt(record.slice(2), 'edited');
    if (statsOf(root, change)) state.changes.push(change);
  }
  return state;
}

const SCRATCH_SETTINGS = [
  'core.splitIndex=false',
  'core.fsmonitor=false',
  'core.sparseCheckout=false',
  'core.ignoreStat=false',
  'core.safecrlf=false',
  'core.hooksPath=/dev/null',
].flatMap((setting) => ['-c', setting]);

/** The git tree of `head` with these changes, made through an index of its own. */
async function writeTree(repo: Repository, root: string, { head, changes }: WorkingState): Promise<string> {
  const index = join(repo.gitDir, `somatize-snapshot-${process.pid}-${Math.random().toString(36).slice(2)}`);
  const env = { ...IN_ENGLISH, GIT_INDEX_FILE: index };
  const git = (args: string[], input?: Buffer) =>
    despiteGc(() => repo.text([...DURABLY, ...SCRATCH_SETTINGS, ...args], { cwd: root, input, env }));
  const update = async (flags: string[], some: Change[]) => {
    const paths = Buffer.concat(some.flatMap(({ bytes }) => [bytes, Buffer.of(0)]));
    if (some.length > 0) await git(['update-index', ...flags, '-z', '--stdin'], paths);
  };
  const [gone, present]: [Change[], Change[]] = [[], []];
  for (const change of changes) (change.how === 'unstaged' || !statsOf(root, change) ? gone : present).push(change);
  try {
    if (head) await git(['read-tree', head]);
    await update(['--force-remove'], gone);
    await update(['--add', '--remove', '--replace'], present);
    return await git(['write-tree']);
  } finally {
    rmSync(index, { force: true });
  }
}

/**
 * Commits these changes on top of `head`. The commit is nobody's, at the time of `head`, so all runs of the same
 * uncommitted work cite the same one. It is `head` itself if nothing differs.
 */
export async function commitSnapshot(
  repo: Repository,
  root: string,
  state: WorkingState,
  isPinned: (commit: string) => Promise<boolean>,
): Promise<{ commit: string; content: string }> {
  const { head, changes } = state;
  const base = (head && (await repo.objects.read(head))?.bytes.toString()) ?? '';
  const before = contentOf(base);
  if (head && before && changes.length === 0) return { commit: head, content: before };
  // A pack takes a moment to set up, which is spent while git works.
  const [writing, pack] = [writeTree(repo, root, state), new Pack(repo.objectFormat)];
  const content = await writing;
  if (head && content === before) return { commit: head, content };
  const at = Number(/^committer .*> (\d+)/m.exec(base)?.[1] ?? 0) * 1000;
  const commit = pack.addCommit(content, head ? [head] : [], NOBODY, at, 'Snapshot of uncommitted work\n');
  if (!(await isPinned(commit))) await repo.store(pack);
  return { commit, content };
}
