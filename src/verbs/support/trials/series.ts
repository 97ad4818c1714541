import { Refusal } from '../../../format/refusal.js';
import { shortId } from '../../../format/text.js';
import { readKept } from '../../../journal/reader.js';
import { trialWithId } from '../../../reasoning/citing.js';
import { SeriesReader } from '../../../reasoning/facts/reader.js';
import { NONE } from '../../../reasoning/store/store.js';
import { endOf } from '../../../reasoning/trial.js';
import { RunFolder } from '../../../record/run-folder.js';
import { Tally } from '../../../record/tally.js';
import type { Session } from '../session.js';

export async function keptValue(session: Session, digest: string): Promise<Uint8Array> {
  const { reader } = session;
  const [tree, tip] = [await session.read(), await reader.tip()];
  return reader.whole(tip!, async () => {
    const bytes = await readKept(reader.source, tree, digest);
    if (bytes) return bytes;
    throw new Refusal(
      'unknown-digest',
      `the value kept as ${shortId(digest)} is not in this journal`,
      'Fetch it with: git somatize pull',
    );
  });
}

/** The folder of a trial that runs in this repository, or whose end still waits there. */
export const folderOf = (session: Session, id: string): RunFolder | undefined =>
  session.repository && RunFolder.all(session.journal).find(({ notes }) => notes.trial === id);

/** A trial's facts: from the journal once it has ended, and until then from the file that it is writing. */
export async function seriesOf(session: Session, id: string): Promise<SeriesReader> {
  const folder = folderOf(session, id);
  const tally = new Tally(folder?.notes.summarising);
  for (const block of folder?.blocks(false) ?? []) tally.addLines(block);
  // Read last, since a folder is removed only after the journal has its facts.
  const tree = await session.read();
  const trial = trialWithId(tree, id);
  return tree.trials.outcome.at(trial) === NONE
    ? new SeriesReader(tally.end().series, async (digests) => digests.map((digest) => tally.kept.get(digest)!))
    : new SeriesReader(endOf(tree, trial).series, (digests) =>
        Promise.all(digests.map((digest) => keptValue(session, digest))),
      );
}
