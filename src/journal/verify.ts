import type { Break } from '../format/chain.js';
import { Refusal } from '../format/refusal.js';
import { counted } from '../format/text.js';
import { Investigation } from '../reasoning/investigation.js';
import { type JournalReader, readKept } from './reader.js';
import { readWhole } from './reading.js';

export interface JournalVerdict {
  ok: boolean;
  /** On failure, what is wrong and where. */
  problem?: string;
  broken_at?: Break;
  head?: string | null;
  /** How many events were hashed. */
  checked?: number;
  commits?: number;
  /** False when a body or a kept value is absent. The chain holds all the same. */
  complete?: boolean;
  /** The events whose body is absent, and the digests whose bytes are. */
  absent?: string[];
  /** Events that are in the chain, and that this version cannot make sense of. */
  ignored?: number;
  /** Whether the chain ends at the head that was given. */
  anchored?: boolean;
}

function anchorProblem({ log, head }: Investigation, anchor: string): string | undefined {
  if (head?.startsWith(anchor)) return undefined;
  for (let event = log.length - 1; event >= 0; event--) {
    if (!log.hashOf(event).startsWith(anchor)) continue;
    return `the journal passes through ${anchor}, and ends ${counted(log.length - 1 - event, 'event')} later`;
  }
  return `the journal does not hold the head ${anchor}`;
}

async function verifyChain(journal: JournalReader, anchor: string | undefined): Promise<JournalVerdict> {
  const tip = await journal.tip();
  const read = tip === undefined ? undefined : await journal.whole(tip, () => readWhole(journal.source, tip));
  const tree = read?.tree ?? new Investigation();
  const absent = read?.bodiless ?? [];
  for (const label of tree.log.subjectsOf('keep')) {
    const digest = tree.labels.word.at(label);
    if (!(await readKept(journal.source, tree, digest))) absent.push(digest);
  }
  const problem = anchor && anchorProblem(tree, anchor);
  return {
    ok: !problem,
    ...(problem && { problem }),
    head: tree.head ?? null,
    checked: tree.log.length,
    commits: read?.commits ?? 0,
    complete: absent.length === 0,
    absent,
    ignored: tree.ignored.length,
    ...(anchor && { anchored: !problem }),
  };
}

/** Checks every hash from git's objects, never from the cache. `head` is a published head, or 16 digits or more of it. */
export async function verifyJournal(journal: JournalReader, head?: string): Promise<JournalVerdict> {
  const anchor = head?.trim().toLowerCase();
  if (anchor !== undefined && !/^[0-9a-f]{16,64}$/.test(anchor)) {
    throw new Refusal('bad-input', '--head needs 16 to 64 hexadecimal digits', 'Give what git somatize head printed.');
  }
  try {
    return await verifyChain(journal, anchor);
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== 'broken-chain') throw error;
    return { ok: false, problem: error.message, broken_at: error.details as Break };
  }
}
