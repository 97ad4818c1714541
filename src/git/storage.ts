import { unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ifPossible } from '../format/possible.js';
import { despiteGc } from './gc.js';
import type { NewObject, Pack } from './pack.js';
import { awaitingInput, gitFailed, IN_ENGLISH, type Place } from './process.js';
import { DURABLY } from './refs.js';
import { readLine, Resident } from './resident.js';

const [FEW, LARGE, MOST_PROCESSES] = [8, 1 << 20, 4];

const UNPACK = [...DURABLY, 'unpack-objects', '-q'];

/** Hands new objects to git. Starting git costs more than a small write does, so it is started early, or kept. */
export class Storage {
  private readonly writers = new Map<string, Resident>();
  private ready: ReturnType<typeof awaitingInput> | undefined;

  /** A program that makes `many` writes keeps a process for each type of object, and hands it files made in `folder`. */
  constructor(
    private readonly place: Place,
    private readonly folder: string,
    private readonly many: boolean,
  ) {}

  /** Lets git start up while the write is being drafted. */
  prepare(): void {
    if (!this.many) this.ready ??= this.startUnpacking();
  }

  /** The objects are on disk when this resolves. */
  async store(pack: Pack): Promise<void> {
    const objects = [...pack.objects.values()];
    const large = objects.filter(({ bytes }) => bytes.length >= LARGE);
    if (this.many && objects.length <= FEW && large.length === 0) return this.storeLoose(objects);
    // Compressing is most of a large write, and one git process does it on one core.
    const shares: NewObject[][] = [objects.filter(({ bytes }) => bytes.length < LARGE)];
    large.forEach((object, index) => (shares[index % MOST_PROCESSES] ??= []).push(object));
    await Promise.all(shares.map((share) => despiteGc(() => this.unpack(pack.bytes(share)))));
  }

  close(): void {
    this.ready?.().catch(() => {});
    this.ready = undefined;
    for (const writer of this.writers.values()) writer.close();
  }

  // Detached, since a Ctrl-C that is meant for a run must not stop the recording of its end.
  private startUnpacking() {
    return awaitingInput(this.place, UNPACK, { detached: true, env: IN_ENGLISH });
  }

  private async unpack(bytes: Uint8Array[]): Promise<void> {
    const run = this.ready ?? this.startUnpacking();
    this.ready = undefined;
    const { status, stderr } = await run(bytes);
    if (status !== 0) throw gitFailed(UNPACK, stderr);
  }

  private async storeLoose(objects: NewObject[]): Promise<void> {
    // Git prunes what a killed process leaves under this name.
    const paths = objects.map(() => join(this.folder, `tmp_obj_${Math.random().toString(36).slice(2)}`));
    try {
      objects.forEach(({ bytes }, index) => writeFileSync(paths[index]!, bytes, { flag: 'wx' }));
      await Promise.all(
        objects.map(async ({ type, id }, index) => {
          const stored = await despiteGc(() => this.writerOf(type).ask(`${paths[index]}\n`, readLine));
          if (stored !== id) throw new Error(`git stored ${stored} in place of ${id}`);
        }),
      );
    } finally {
      // Not before the ref is on its way. One may never have been made, or gc may be first.
      setImmediate(() => paths.forEach((path) => ifPossible(() => unlinkSync(path))));
    }
  }

  private writerOf(type: string): Resident {
    const args = [...DURABLY, 'hash-object', '-w', '-t', type, '--no-filters', '--stdin-paths'];
    if (!this.writers.has(type)) this.writers.set(type, new Resident(this.place, args, { env: IN_ENGLISH }));
    return this.writers.get(type)!;
  }
}
