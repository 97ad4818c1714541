import { hash } from 'node:crypto';
import { asEscape } from '../../../format/text.js';
import type { TreeFile } from '../../../git/trees.js';
import { type Project, within } from './project.js';
import type { Recorded } from './stages.js';

/** Past this recorded size, a path is followed by its ids in git and never read. */
const MOST_BYTES = 64 * 1024 * 1024;
const LFS_POINTER = 'version https://git-lfs';

/** The MD5 of a blob as stored, as checked out with CRLF, and with LF as DVC 2 hashed text. */
type Digests = [stored: string, crlf: string, lf: string];

const md5 = (data: string | Uint8Array): string => hash('md5', data, 'hex');

function digestsOf(bytes: Uint8Array): Digests | undefined {
  const stored = md5(bytes);
  if (bytes.subarray(0, 8000).includes(0)) return [stored, stored, stored];
  const text = Buffer.from(bytes).toString('latin1');
  const ending = (end: string) => md5(Buffer.from(text.replace(/\r?\n/g, end), 'latin1'));
  return text.startsWith(LFS_POINTER) ? undefined : [stored, ending('\r\n'), ending('\n')];
}

const asPythonString = (text: string): string => JSON.stringify(text).replace(/[\x7f-\uffff]/g, asEscape);

/** DVC names a folder by the MD5 of its listing, as Python's JSON spells that. */
function folderDigest(folder: string, files: TreeFile[], digestOf: (file: TreeFile) => string): string {
  const entries = files.map(
    (file) => `{"md5": "${digestOf(file)}", "relpath": ${asPythonString(within(folder, file.path))}}`,
  );
  return `${md5(`[${entries.join(', ')}]`)}.dir`;
}

/** Holds what git has against what a lock file recorded. It remembers blobs, which commits mostly share. */
export class Hashes {
  private readonly known = new Map<string, Digests | undefined>();

  /** Undefined where git cannot tell: links, LFS, very large files, or a folder that also held untracked files. */
  async match(project: Project, path: string, recorded: Recorded): Promise<boolean | undefined> {
    const files = project.filesAt(path);
    const isFolder = files[0]?.path !== path;
    if (files.length === 0 || !recorded.md5 || files.some(({ mode }) => !mode.startsWith('100'))) return undefined;
    if ((recorded.size ?? 0) > MOST_BYTES || (isFolder && (recorded.files ?? 0) > files.length)) return undefined;
    const unread = [...new Set(files.map(({ id }) => id))].filter((id) => !this.known.has(id));
    const blobs = unread.length > 0 ? await project.source.read(unread) : [];
    blobs.forEach((bytes, index) => this.known.set(unread[index]!, digestsOf(bytes)));
    if (files.some(({ id }) => !this.known.get(id))) return undefined;
    const matches = [0, 1, 2].some((form) => {
      const digestOf = ({ id }: TreeFile) => this.known.get(id)![form]!;
      return recorded.md5 === (isFolder ? folderDigest(path, files, digestOf) : digestOf(files[0]!));
    });
    return matches || (isFolder && recorded.files === undefined ? undefined : false);
  }
}
