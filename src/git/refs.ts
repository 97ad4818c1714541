import { IN_ENGLISH, type Place } from './process.js';
import { readLine, Resident } from './resident.js';

/** Makes git flush objects and refs to disk before it reports success. */
export const DURABLY = ['-c', 'core.fsync=committed,reference'];

/** Or git looks in six places, for every id, for a ref of that name. */
export const IDS_AS_GIVEN = ['-c', 'core.warnAmbiguousRefs=false'];

export interface RefUpdate {
  ref: string;
  /** Null deletes the ref. */
  to: string | null;
  /** What it must hold now; null if it must not exist. Left out, anything will do. */
  from?: string | null;
}

/** Moves refs, all or none, each only from its expected value. */
export class Refs {
  private readonly git: Resident;

  constructor(place: Place) {
    const args = [
      ...DURABLY,
      ...IDS_AS_GIVEN,
      'update-ref',
      '-m',
      'somatize',
      '--create-reflog',
      '--no-deref',
      '--stdin',
    ];
    // Detached, because git killed along with our process group would leave its lock behind.
    this.git = new Resident(place, args, { detached: true, env: IN_ENGLISH });
  }

  prepare(): void {
    this.git.start();
  }

  async update(updates: RefUpdate[]): Promise<void> {
    const lines = updates.map(({ ref, to, from }) => {
      if (from === null) return `create ${ref} ${to}\n`;
      return `${to === null ? `delete ${ref}` : `update ${ref} ${to}`}${from ? ` ${from}` : ''}\n`;
    });
    // Git aborts a transaction whose input ends before `commit`, so our death cannot leave half of one.
    await Promise.all([this.git.ask(`start\n${lines.join('')}commit\n`, readLine), this.git.ask('', readLine)]);
  }

  close(): void {
    this.git.close();
  }
}
