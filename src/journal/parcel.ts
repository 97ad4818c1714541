import { commitMessage, EVENTS_FILE, KEPT_FOLDER } from '../format/commit.js';
import type { Sealed } from '../format/event.js';
import { LIMITS } from '../format/limits.js';
import type { Pack } from '../git/pack.js';

export interface Authorship {
  /** `Name <email>` */
  person: string;
  at: number;
  subject: string;
}

/** What one commit will carry. */
class Load {
  lines = Buffer.allocUnsafe(0);
  written = 0;
  /** Of the lines and the kept values together. */
  size = 0;
  head = '';
  readonly kept = new Map<string, Uint8Array>();
}

/** The events of one write, as bytes, divided among as few commits as the size limit allows. */
export class Parcel {
  /** How many events. */
  length = 0;
  private readonly loads: Load[] = [];

  /** `bytes` are those that a `keep` event brings. */
  add({ entry, lines }: Sealed, bytes?: Uint8Array): void {
    const length = Buffer.byteLength(lines);
    const size = length + (bytes?.length ?? 0);
    let load = this.loads.at(-1);
    if (!load || load.size + size > LIMITS.commit) this.loads.push((load = new Load()));
    if (load.written + length > load.lines.length) {
      load.lines = Buffer.concat([load.lines], Math.min(LIMITS.commit, 4 * (load.written + length)));
    }
    load.written += load.lines.write(lines, load.written);
    load.size += size;
    load.head = entry.hash;
    if (bytes) load.kept.set(entry.ref, bytes);
    this.length++;
  }

  /** Adds the commits to a pack. Gives the last, and the one that carries each kept digest. */
  packInto(pack: Pack, parents: string[], { person, at, subject }: Authorship) {
    const carriers = new Map<string, string>();
    for (const { lines, written, kept, head } of this.loads.splice(0)) {
      const files = new Map([[EVENTS_FILE, pack.add('blob', lines.subarray(0, written))]]);
      const blobs = new Map([...kept].map(([digest, bytes]) => [digest, pack.add('blob', bytes)]));
      if (blobs.size > 0) files.set(`${KEPT_FOLDER}/`, pack.addTree(blobs));
      parents = [pack.addCommit(pack.addTree(files), parents, person, at, commitMessage(subject, head))];
      for (const digest of kept.keys()) carriers.set(digest, parents[0]!);
    }
    return { tip: parents[0]!, carriers };
  }
}
