import { posix } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { messageOf } from '../../../format/refusal.js';
import type { TreeFile } from '../../../git/trees.js';
import type { CommitFiles } from '../graph.js';
import { parseParams } from './documents.js';

/** The path and each folder that holds it, up to the root, which is `.`. */
export function* upwardFrom(path: string): Generator<string> {
  for (let end = path.length; end > 0 && path !== '.'; end = path.lastIndexOf('/', end - 1)) yield path.slice(0, end);
  yield '.';
}

export const isOutside = (path: string): boolean => /^(?:[/~]|\.\.(?:\/|$)|[a-z][\w+.-]*:[/\\])/i.test(path);

/** A path as a stage writes it, from the repository's root. */
export const located = (folder: string, path: string): string =>
  isOutside(path) && !path.startsWith('..') ? path : posix.join(folder, path).replace(/\/$/, '');

export const within = (folder: string, path: string): string => (folder === '.' ? path : path.slice(folder.length + 1));

/** The files of a commit as DVC sees them. */
export class Project {
  readonly files: Map<string, TreeFile>;
  private readonly ignores = new Map<string, Ignore>();
  private readonly documents = new Map<string, Promise<unknown>>();
  private readonly sorted: string[];

  private constructor(readonly source: CommitFiles) {
    this.files = new Map(source.listing.map((file) => [file.path, file]));
    this.sorted = [...this.files.keys()].sort();
  }

  static async open(source: CommitFiles): Promise<Project> {
    const project = new Project(source);
    for (const { path } of source.listing.filter(({ path }) => /(?:^|\/)\.dvcignore$/.test(path))) {
      const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add((await project.text(path))!);
      project.ignores.set(posix.dirname(path), rules);
    }
    return project;
  }

  isIgnored(path: string): boolean {
    if (/(?:^|\/)\.dvc\//.test(path)) return true;
    for (const folder of upwardFrom(posix.dirname(path))) {
      const { ignored, unignored } = this.ignores.get(folder)?.test(within(folder, path)) ?? {};
      if (ignored || unignored) return Boolean(ignored);
    }
    return false;
  }

  /** The file at a path, or the files in the folder there. */
  filesAt(path: string): TreeFile[] {
    const file = this.files.get(path);
    if (file) return [file];
    const prefix = path === '.' ? '' : `${path}/`;
    let [low, high] = [0, this.sorted.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.sorted[middle]! < prefix) low = middle + 1;
      else high = middle;
    }
    while (this.sorted[high]?.startsWith(prefix)) high++;
    return this.sorted.slice(low, high).flatMap((each) => (this.isIgnored(each) ? [] : this.files.get(each)!));
  }

  async text(path: string): Promise<string | undefined> {
    const file = this.files.get(path);
    if (!file || file.mode === '160000') return undefined;
    return new TextDecoder().decode((await this.source.read([file.id]))[0]);
  }

  /** A file of settings, parsed once. Undefined if git does not hold it. */
  document(path: string): Promise<unknown> {
    const parse = (text: string | undefined) => {
      try {
        return text === undefined ? undefined : parseParams(path, text);
      } catch (error) {
        throw new Error(`${path}: ${messageOf(error).split('\n')[0]!.replace(/:$/, '')}`);
      }
    };
    if (!this.documents.has(path)) this.documents.set(path, this.text(path).then(parse));
    return this.documents.get(path)!;
  }
}
