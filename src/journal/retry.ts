import { messageOf, Refusal } from '../format/refusal.js';

/** How long to keep losing races before giving up. */
const DEADLINE = 120_000;
/** How long a lock may stand with the ref not moving before it is reported. */
const STUCK_AFTER = 5000;
/** A failure that is neither a race nor a lock may still be passing, such as gc removing an empty folder. */
const MOST_MISHAPS = 3;
/** A pause lasts up to this many attempts: about as many writers as could be taking turns. */
const MOST_TURNS = 24;
const LONGEST_PAUSE = 3000;

// Not `performance`, which every write would then have to load.
const clock = (): number => Number(process.hrtime.bigint()) / 1e6;

/** Decides, after each failed ref update, whether to try again. */
export class Retry {
  private readonly began = clock();
  /** When the lock that is in the way was first met. */
  private lockedSince: number | undefined;
  private attemptBegan = this.began;
  private attempts = 0;
  private mishaps = 0;

  /** Pauses, or throws if another try is pointless. `moved` says whether someone else's write got in. */
  async after(error: unknown, moved: boolean): Promise<void> {
    const now = clock();
    const lock = /\.lock': File exists|cannot lock references|is locked/.test(messageOf(error));
    this.lockedSince = lock && !moved ? (this.lockedSince ?? now) : undefined;
    if (!moved && !lock && ++this.mishaps === MOST_MISHAPS) throw error;
    if (now - (this.lockedSince ?? now) > STUCK_AFTER) {
      throw new Refusal(
        'locked',
        `the journal is locked: ${messageOf(error).split('\n')[0]}`,
        'If no git process is running in this repository, one was killed there: remove that lock file, and try again.',
      );
    }
    if (now - this.began > DEADLINE) {
      throw new Refusal(
        'busy',
        'other writers kept changing the journal for two minutes',
        'Nothing was written. Try again.',
      );
    }
    // Random, so that writers who collided do not collide again, and in step with how slow the crowd has made an attempt.
    const turns = moved ? Math.min(MOST_TURNS, 3 * 2 ** this.attempts++) : 1;
    const pause = Math.random() * Math.min(LONGEST_PAUSE, turns * (now - this.attemptBegan));
    await new Promise((resolve) => setTimeout(resolve, pause));
    this.attemptBegan = clock();
  }
}
