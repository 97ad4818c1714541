import { commitMessage, EVENTS_FILE, KEPT_FOLDER } from '../format/commit.js';
import { LIMITS } from '../format/limits.js';
import type { Pack } from '../git/pack.js';
import type { Drafted } from './draft.js';

export interface Authorship {
  /** `Name <email>` */
  person: string;
  at: number;
  subject: string;
}

function* batchesOf(events: Drafted[]): Generator<Drafted[]> {
  let [batch, size]: [Drafted[], number] = [[], 0];
  for (const event of events) {
    const more = Buffer.byteLength(event.lines) + (event.bytes?.length ?? 0);
    if (batch.length > 0 && size + more > LIMITS.commit) {
      yield batch;
      [batch, size] = [[], 0];
    }
    batch.push(event);
    size += more;
  }
  yield batch;
}

/** Adds the commits that carry the events, marks each entry with its commit, and gives the last commit. */
export function packEvents(
  pack: Pack,
  events: Drafted[],
  parents: string[],
  { person, at, subject }: Authorship,
): string {
  for (const batch of batchesOf(events)) {
    const files = new Map([[EVENTS_FILE, pack.add('blob', batch.map(({ lines }) => lines).join(''))]]);
    const kept = new Map<string, string>();
    for (const { entry, bytes } of batch) if (bytes) kept.set(entry.ref, pack.add('blob', bytes));
    if (kept.size > 0) files.set(`${KEPT_FOLDER}/`, pack.addTree(kept));
    const commit = pack.addCommit(
      pack.addTree(files),
      parents,
      person,
      at,
      commitMessage(subject, batch.at(-1)!.entry.hash),
    );
    for (const { entry } of batch) entry.commit = commit;
    parents = [commit];
  }
  return parents[0]!;
}
