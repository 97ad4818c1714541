import type { Repository } from '../git/repository.js';

const EVERY = 256;

export interface Growth {
  events: number;
  commits: number;
}

const passed = (before: number, after: number) => Math.floor(before / EVERY) < Math.floor(after / EVERY);

/** Git tidies up after its own commands, not after ours: loose objects slow reading, and loose pins slow every push. */
export async function tidyUp(repo: Repository, before: Growth, after: Growth): Promise<void> {
  // The write has succeeded, so nothing here may fail it.
  const run = (args: string[]) => repo.run(args, { detached: true }).catch(() => {});
  if (passed(before.commits, after.commits)) await run(['pack-refs', '--all']);
  if (passed(before.events, after.events) && repo.config.flag('maintenance.auto') !== false) {
    await run(['gc', '--auto', '--quiet']);
  }
}
