import type { Repository } from './repository.js';

export interface TreeFile {
  path: string;
  /** As git writes it: `100644`, `120000`… */
  mode: string;
  id: string;
}

export async function filesOf(repo: Repository, commit: string): Promise<TreeFile[]> {
  return (await repo.records(['ls-tree', '-r', '-z', '--full-tree', commit])).map((record) => {
    const tab = record.indexOf('\t');
    const [mode, , id] = record.slice(0, tab).split(' ');
    return { path: record.slice(tab + 1), mode: mode!, id: id! };
  });
}

export interface FileChange {
  path: string;
  change: 'added' | 'removed' | 'modified';
  /** Lines. Null for a binary file, and where they were not counted. */
  added: number | null;
  removed: number | null;
}

const CHANGES: Record<string, FileChange['change']> = { A: 'added', D: 'removed' };

/** The files that differ within each pair of commits, from one git process. Counting lines means reading the files. */
export async function changesWithin(
  repo: Repository,
  pairs: [before: string, after: string][],
  count: boolean,
): Promise<FileChange[][]> {
  const args = [
    'diff-tree',
    '--stdin',
    '--always',
    '-r',
    '-z',
    '--no-renames',
    '--raw',
    ...(count ? ['--numstat'] : []),
  ];
  const input = pairs.map(([before, after]) => `${after} ${before}\n`).join('');
  const records = pairs.length > 0 ? await repo.records(args, { input }) : [];
  const changes: Map<string, FileChange>[] = [];
  for (let at = 0; at < records.length; at++) {
    const record = records[at]!;
    const [, added, removed, counted] = /^([\d-]+)\t([\d-]+)\t([^]*)/.exec(record) ?? [];
    if (record.startsWith(':')) {
      const path = records[++at]!;
      changes.at(-1)!.set(path, { path, change: CHANGES[record.at(-1)!] ?? 'modified', added: null, removed: null });
    } else if (counted === undefined) changes.push(new Map());
    else if (added !== '-')
      Object.assign(changes.at(-1)!.get(counted)!, { added: Number(added), removed: Number(removed) });
  }
  return changes.map((files) => [...files.values()]);
}

/** Writes a commit's files into an empty folder, through an index of its own. */
export async function unpackCommit(repo: Repository, commit: string, folder: string, index: string): Promise<void> {
  const options = { cwd: folder, env: { GIT_DIR: repo.gitDir, GIT_WORK_TREE: folder, GIT_INDEX_FILE: index } };
  const plainly = ['-c', 'core.sparseCheckout=false', '-c', 'core.splitIndex=false', '-c', 'core.fsmonitor=false'];
  await repo.text([...plainly, 'read-tree', commit], options);
  await repo.text([...plainly, 'checkout-index', '--all'], options);
}
