import { constants, copyFileSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { LIMITS, sizeInWords } from '../format/limits.js';
import { ifPossible } from '../format/possible.js';
import { messageOf } from '../format/refusal.js';
import { filesUnder, hashPath } from './paths.js';
import type { FileRecord } from '../reasoning/trial.js';

/** A file whose numbers are the trial's. */
export interface MetricsFile {
  path: string;
  /** Where its bytes are to be read: a copy, which the next run cannot write over. */
  source: string;
  /** The run did not write it. */
  asFound: boolean;
}

const METRICS_FILE = /\.(?:csv|tsv|jsonl?|ndjson|ya?ml)$/i;
/** Loggers keep settings beside their results. */
const SETTINGS_FILE = /^(?:h?params|dvc|config|args)\.\w+$/i;
/** Characters of JSON for the files inside output folders, so that the outcome still fits in its line. */
const ROOM_FOR_FILES = 128 * 1024;

/** The files that a run says it writes, watched from before it starts, so that an older run's are not taken for its own. */
export class Products {
  private readonly before = new Map<string, string | undefined>();

  /** Paths are from `root`. */
  constructor(
    private readonly root: string,
    private readonly writes: string[],
    private readonly metrics: string[],
    private readonly notice: (text: string) => void,
  ) {
    for (const path of [...writes, ...metrics]) {
      for (const file of this.filesAt(path)) this.before.set(file, this.signature(file));
    }
  }

  get isWatching(): boolean {
    return this.writes.length + this.metrics.length > 0;
  }

  /** Each path by its hash, then the files that the run wrote inside those that are folders. */
  outputs(): FileRecord[] {
    const named: FileRecord[] = [];
    const inside: FileRecord[] = [];
    for (const path of new Set([...this.writes, ...this.metrics])) {
      const hashed = this.guarded(
        path,
        () => hashPath(resolve(this.root, path)) ?? void this.notice(`${path} was not written`),
      );
      if (!hashed) continue;
      const written = [...(hashed.files ?? [])]
        .map(([name, file]) => ({ path: join(path, name), ...file }))
        .filter((file) => this.wrote(file.path));
      const unchanged = hashed.files ? written.length === 0 : !this.wrote(path);
      named.push({ path, digest: hashed.digest, size: hashed.size, ...(unchanged && { unchanged }) });
      for (const file of written) inside.push(file);
    }
    let room = ROOM_FOR_FILES;
    const listed = inside.filter((file) => (room -= JSON.stringify(file).length) > 0);
    if (listed.length < inside.length) {
      this.notice(`${inside.length - listed.length} output files are recorded only by the hash of their folder`);
    }
    return [...named, ...listed];
  }

  /**
   * Copies the metrics files into `folder`, and gives those that the run wrote first. `mayBeOld` says whether a file
   * that was named, but that the run did not write, can still be its result.
   */
  saveMetrics(folder: string, mayBeOld: (path: string) => boolean): MetricsFile[] {
    const paths = new Set(this.metrics.flatMap((named) => this.metricsAt(named, mayBeOld)));
    const saved = [...paths].flatMap((path, index) => {
      const [file, copy] = [resolve(this.root, path), join(folder, `metrics-${index}`)];
      const source = this.guarded(path, () => {
        if (statSync(file).size > LIMITS.kept)
          throw new Error(`it is larger than the limit of ${sizeInWords(LIMITS.kept)}`);
        return ifPossible(() => (copyFileSync(file, copy, constants.COPYFILE_FICLONE), copy)) ?? file;
      });
      return source ? { path, source, asFound: !this.wrote(path) } : [];
    });
    return saved.sort((a, b) => Number(a.asFound) - Number(b.asFound));
  }

  private metricsAt(named: string, mayBeOld: (path: string) => boolean): string[] {
    const files = this.filesAt(named);
    if (files[0] !== named) {
      const fresh = files.filter(
        (file) => METRICS_FILE.test(file) && !SETTINGS_FILE.test(basename(file)) && this.wrote(file),
      );
      if (fresh.length === 0 && files.length > 0) this.notice(`the run wrote no metrics file in ${named}`);
      // Series before summaries, which repeat their last points. Other plots, such as a ROC curve, are not series.
      const rank = (file: string) => Number(!/\.[ct]sv$/i.test(file));
      return fresh
        .filter((file) => !/\/plots\/(?!metrics\/)/.test(file.slice(named.length)))
        .sort((a, b) => rank(a) - rank(b));
    }
    if (this.wrote(named)) return files;
    const usable = mayBeOld(named);
    this.notice(
      `${named} was not written by this run, ${usable ? 'so its values are marked "as found"' : 'so it was not read'}`,
    );
    return usable ? files : [];
  }

  private filesAt(path: string): string[] {
    const stats = ifPossible(() => statSync(resolve(this.root, path)));
    if (!stats?.isDirectory()) return stats?.isFile() ? [path] : [];
    return (ifPossible(() => filesUnder(resolve(this.root, path))) ?? []).map((name) => join(path, name));
  }

  /** Writing the same bytes again, or putting the modification time back, still moves the change time. */
  private signature(path: string): string | undefined {
    const stats = ifPossible(() => statSync(resolve(this.root, path), { bigint: true }));
    return stats && `${stats.ino} ${stats.size} ${stats.ctimeNs}`;
  }

  private wrote(path: string): boolean {
    return this.signature(path) !== this.before.get(path);
  }

  /** One unreadable file must not cost the rest of the record. */
  private guarded<T>(path: string, reading: () => T): T | undefined {
    try {
      return reading();
    } catch (error) {
      return void this.notice(`${path} was not read: ${messageOf(error)}`);
    }
  }
}
