import { lstatSync } from 'node:fs';
import { ifPossible } from '../format/possible.js';
import { Refusal } from '../format/refusal.js';
import { firstLine } from '../format/text.js';
import { gitFailed } from './process.js';
import type { Repository } from './repository.js';

/** The tracked files with staged or unstaged changes. The index is not refreshed on disk. */
export async function changedFiles(repo: Repository): Promise<string[]> {
  const args = ['--no-optional-locks', 'status', '--porcelain', '-z', '--untracked-files=no', '--no-renames'];
  return (await repo.records(args)).map((record) => record.slice(3));
}

export async function checkBranchIsNew(repo: Repository, branch: string): Promise<void> {
  const ref = `refs/heads/${branch}`;
  if (branch.startsWith('-') || branch === 'HEAD' || (await repo.run(['check-ref-format', ref])).status !== 0) {
    throw new Refusal('bad-name', `${firstLine(branch)} cannot be a branch's name`, 'Give another with --branch.');
  }
  // Git cannot have both a and a/b, and finds that out only after it has changed the working tree.
  const kin = await repo.records([
    'for-each-ref',
    '--format=%(refname:lstrip=2)',
    `refs/heads/${branch.split('/')[0]}`,
  ]);
  const taken = kin.find((other) => `${other}/`.startsWith(`${branch}/`) || branch.startsWith(`${other}/`));
  if (taken === undefined) return;
  const cause = `the branch ${taken} already exists${taken === branch ? '' : `, so git cannot make ${branch}`}`;
  throw new Refusal('branch-exists', cause, 'Name a new one with --branch NAME.');
}

/** The untracked files, ignored ones too, that the commit would write over. */
async function filesInTheWay(repo: Repository, commit: string, cwd: string): Promise<string[]> {
  const absent = await repo.records(
    ['diff-index', '--cached', '-z', '--name-only', '--no-renames', '--diff-filter=D', commit, '--'],
    { cwd },
  );
  return absent.filter((path) => ifPossible(() => !lstatSync(`${cwd}/${path}`).isDirectory()));
}

/**
 * Checks the commit out on a new branch, and gives what git had to say of leaving a detached HEAD. Git refuses to write
 * over an untracked file even with the same bytes, so those in the way are first entered in the index: then it goes
 * ahead for the identical ones alone.
 */
export async function checkOutAnew(repo: Repository, cwd: string, branch: string, commit: string): Promise<string> {
  const headRef = async () => (await repo.run(['symbolic-ref', '-q', 'HEAD'])).stdout.toString().trim();
  const [inTheWay, left] = await Promise.all([filesInTheWay(repo, commit, cwd), headRef()]);
  const index = (...flags: string[]) =>
    inTheWay.length > 0 &&
    repo.text(['update-index', ...flags, '-z', '--stdin'], { cwd, input: `${inTheWay.join('\0')}\0` });
  await index('--add', '--info-only');
  try {
    const modified =
      inTheWay.length > 0
        ? await repo.records(['diff-index', '--cached', '-z', '--name-only', commit, '--'], { cwd })
        : [];
    const differing = new Set(modified);
    const blocking = inTheWay.filter((path) => differing.has(path));
    if (blocking.length > 0) {
      const cause = `these untracked files differ from the commit's own: ${blocking.slice(0, 20).join(', ')}`;
      throw new Refusal('dirty', cause, 'Move or remove them first.');
    }
    // Unlike checkout, switch will not walk out of a merge or a rebase.
    const args = ['switch', '--no-overwrite-ignore', '--no-track', '-c', branch, commit];
    const { status, stderr } = await repo.run(args, { cwd });
    // A failing post-checkout hook sets the status after the checkout has happened.
    if (status !== 0 && (await headRef()) !== `refs/heads/${branch}`) throw gitFailed(args, stderr);
    return left === '' || status !== 0 ? stderr.trim() : '';
  } catch (error) {
    await index('--force-remove');
    throw error;
  }
}
