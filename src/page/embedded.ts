import { sha256 } from '#sha256';
import * as v from 'valibot';
import { Chain, lacksBody } from '../format/chain.js';
import { Refusal } from '../format/refusal.js';
import type { Investigation } from '../reasoning/investigation.js';
import { keptBy } from '../reasoning/lookup.js';
import { replay } from '../reasoning/replay.js';
import { NONE } from '../reasoning/store/store.js';

// It has no field that goes unchecked, so no byte of it can change unnoticed.
const EMBEDDED = v.strictObject({
  tip: v.nullable(v.string()),
  commits: v.array(
    v.strictObject({ id: v.string(), parents: v.array(v.string()), head: v.string(), events: v.string() }),
  ),
  /** Kept values that the page shows, each after its digest. */
  kept: v.array(v.strictTuple([v.string(), v.string()])),
});

/** A journal as a page carries it. */
export type Embedded = v.InferOutput<typeof EMBEDDED>;

/** What a page is told beside its journal. No hash covers these. */
export interface Setting {
  title: string;
  /** When it was drawn. */
  now: number;
  allLines: boolean;
  stale: [commit: string, nodes: string[]][];
}

export interface Verified {
  tree: Investigation;
  kept: Map<string, string>;
  /** How many events lack the body that they name. */
  absent: number;
}

const broken = (problem: string) => new Refusal('broken-chain', `the journal is broken: ${problem}`, '');

function parsed(json: string): Embedded {
  try {
    return v.parse(EMBEDDED, JSON.parse(json));
  } catch {
    throw broken('it is not in the form in which it was written');
  }
}

/** Whether there is one tip, which all other commits lead to. Its head then vouches for every event. */
function endsAtTip({ tip, commits }: Embedded): boolean {
  const followed = new Set(commits.flatMap(({ parents }) => parents));
  const ends = commits.filter(({ id }) => !followed.has(id));
  const distinct = new Set(commits.map(({ id }) => id)).size === commits.length;
  return distinct && ends.length === Number(tip !== null) && ends.every(({ id }) => id === tip);
}

/** The investigation that an embedded journal tells of, if every hash in it holds. */
export function verified(json: string): Verified {
  const journal = parsed(json);
  const [chain, encoder] = [new Chain(), new TextEncoder()];
  for (const commit of journal.commits) chain.add({ ...commit, subject: '', events: encoder.encode(commit.events) });
  const entries = chain.finish();
  if (!endsAtTip(journal)) throw broken('a commit was added to it or taken from it');
  const tree = replay(entries);
  for (const [digest, text] of journal.kept) {
    if (keptBy(tree, digest) === NONE || sha256(text) !== digest) throw broken('a kept value was changed');
  }
  return { tree, kept: new Map(journal.kept), absent: entries.filter(lacksBody).length };
}
