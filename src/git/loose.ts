import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { NewObject } from './pack.js';
import type { Place } from './process.js';
import { DURABLY } from './refs.js';
import { readLine, Resident } from './resident.js';

/** Stores objects through processes that stay, one for each type: starting git costs more than a small write does. */
export class LooseObjects {
  private readonly writers = new Map<string, Resident>();

  /** Git takes each object from a file, which is made in `folder`. */
  constructor(
    private readonly place: Place,
    private readonly folder: string,
  ) {}

  async store({ type, id, bytes }: NewObject): Promise<void> {
    const args = [...DURABLY, 'hash-object', '-w', '-t', type, '--no-filters', '--stdin-paths'];
    if (!this.writers.has(type)) this.writers.set(type, new Resident(this.place, args));
    const path = join(this.folder, `tmp_obj_${Math.random().toString(36).slice(2)}`);
    try {
      writeFileSync(path, bytes, { flag: 'wx' });
      const stored = await this.writers.get(type)!.ask(`${path}\n`, readLine);
      if (stored !== id) throw new Error(`git stored ${stored} in place of ${id}`);
    } finally {
      rmSync(path, { force: true });
    }
  }

  close(): void {
    for (const writer of this.writers.values()) writer.close();
  }
}
