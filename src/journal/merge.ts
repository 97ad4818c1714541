import { NOBODY } from '../format/commit.js';
import { seal } from '../format/event.js';
import { ERASE } from '../format/kinds.js';
import { Refusal } from '../format/refusal.js';
import { type ObjectFormat, Pack } from '../git/pack.js';
import type { Investigation } from '../reasoning/investigation.js';
import { NONE } from '../reasoning/store/store.js';
import type { Replayed } from './cache.js';
import type { Change } from './change.js';
import { Parcel } from './parcel.js';
import { type JournalSource, readBeyond, readWhole } from './reading.js';

export interface Merged {
  outcome: 'current' | 'advanced' | 'merged';
  /** The hashes of the events that were new here, not counting the merge's own. */
  added: string[];
}

export const holdsErasure = ({ ignored, log }: Investigation): boolean =>
  ignored.event.data.subarray(0, ignored.length).some((event) => log.entry(event).kind === ERASE);

export const cannotErase = (): Refusal =>
  new Refusal(
    'newer-format',
    'the journal asks for something to be erased, which this version cannot do',
    'Upgrade git-somatize.',
  );

async function adoption(source: JournalSource, theirs: string): Promise<Change<Merged>> {
  const { tree } = await readWhole(source, theirs);
  if (holdsErasure(tree)) throw cannotErase();
  const added = Array.from({ length: tree.log.length }, (_, event) => tree.log.hashOf(event));
  return { report: () => ({ outcome: 'advanced', added }), to: theirs, replayed: tree };
}

/** Checks the other tip's chain, and works out what taking it in would be. */
export async function prepareMerge(
  source: JournalSource,
  format: ObjectFormat,
  ours: Replayed,
  theirs: string,
): Promise<Change<Merged>> {
  const { tree, tip } = ours;
  if (!tip) return adoption(source, theirs);
  const read = theirs === tip ? undefined : await readBeyond(source, theirs, ours);
  if (!read?.commits) return { report: () => ({ outcome: 'current', added: [] }) };
  if (read.entries.some(({ kind }) => kind === ERASE) || holdsErasure(tree)) throw cannotErase();
  const entries = read.entries.filter(({ hash }) => tree.log.find(hash) === NONE);
  const added = entries.map(({ hash }) => hash);
  if (read.descends) return { report: () => ({ outcome: 'advanced', added }), to: theirs, entries };

  // Everything here depends on the two tips alone, so clones that merge the same tips make the same commit.
  const heads = [tree.head!, (await source.headOf(theirs))!];
  const timeOf = (head: string) =>
    entries.find(({ hash }) => hash === head)?.at ?? tree.log.timeOf(tree.log.find(head));
  const at = Math.max(...heads.map(timeOf));
  const merge = seal({ actor: NOBODY, at, kind: 'merge', ref: '', payload: {}, prev: [...new Set(heads)].sort() });
  const [pack, parcel] = [new Pack(format), new Parcel()];
  parcel.add(merge);
  const { tip: to } = parcel.packInto(pack, [tip, theirs].sort(), { person: NOBODY, at, subject: 'merge' });
  return { report: () => ({ outcome: 'merged', added }), pack, to, entries: [...entries, merge.entry] };
}
