import { closeSync, openSync, readdirSync, readlinkSync, readSync, statSync } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';
import { sha256 } from '#sha256';

/** The path as seen from `folder`, if it is that folder or inside it. */
export function within(folder: string, path: string): string | undefined {
  const inner = relative(folder, path);
  return inner === '..' || inner.startsWith('../') || isAbsolute(inner) ? undefined : inner;
}

export const isUnder = (path: string, folder: string): boolean => path === folder || path.startsWith(`${folder}/`);

let block: Buffer | undefined;

/** SHA-256 of a file of any size. */
export function hashFile(path: string): string {
  const hash = process.getBuiltinModule('node:crypto').createHash('sha256');
  block ??= Buffer.allocUnsafe(2 ** 20);
  const descriptor = openSync(path, 'r');
  try {
    for (let size; (size = readSync(descriptor, block)) > 0;) hash.update(block.subarray(0, size));
  } finally {
    closeSync(descriptor);
  }
  return hash.digest('hex');
}

/** The files and links under a folder, relative to it and in a fixed order. Links to folders are not followed. */
export function filesUnder(folder: string): string[] {
  const files: string[] = [];
  const pending = [''];
  for (let inner; (inner = pending.pop()) !== undefined;) {
    for (const entry of readdirSync(join(folder, inner), { withFileTypes: true })) {
      if (entry.name === '.git') continue;
      if (entry.isDirectory()) pending.push(join(inner, entry.name));
      else if (entry.isFile() || entry.isSymbolicLink()) files.push(join(inner, entry.name));
    }
  }
  return files.sort();
}

export interface Hashed {
  digest: string;
  size: number;
  /** For a folder: each file in it, by relative path. */
  files?: Map<string, Hashed>;
}

/** A file by its bytes, a folder by its files' names and bytes. Nothing for what is absent, or is a pipe or device. */
export function hashPath(path: string): Hashed | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isFile()) return { digest: hashFile(path), size: stats.size };
  if (!stats?.isDirectory()) return undefined;
  const files = new Map<string, Hashed>();
  let size = 0;
  for (const name of filesUnder(path)) {
    const file = join(path, name);
    const target = statSync(file, { throwIfNoEntry: false });
    const hashed = target?.isFile()
      ? { digest: hashFile(file), size: target.size }
      : { digest: sha256(readlinkSync(file)), size: 0 };
    files.set(name, hashed);
    size += hashed.size;
  }
  return { digest: sha256(JSON.stringify([...files].map(([name, { digest }]) => [name, digest]))), size, files };
}
