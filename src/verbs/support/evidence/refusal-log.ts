// Refused findings, one JSON line each. The log stays in this clone: refused text was never meant to be shared.
import { sha256 } from '#sha256';
import { appendFileSync, closeSync, fstatSync, mkdirSync, openSync, readSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Claim, Problem } from '../../../claims/claim.js';
import { ifPossible } from '../../../journal/files.js';
import { fileNameOf } from '../../../journal/refs.js';
import type { Session } from '../session.js';

export const FIRST_PREV = '0'.repeat(64);
const LONGEST_STATEMENT = 1500;

/** A line is its entry's JSON with one more key at the end, the hash of that JSON. */
export const HASH_AT_END = /,"hash":"([0-9a-f]{64})"\}$/;

export interface Refused {
  at: number;
  author: string;
  op: 'create' | 'revise';
  /** The id of the finding that was being reworded. */
  node: string | null;
  name: string;
  statement: string;
  problems: Problem[];
  /** All that the rules were given, so that they can be run again. */
  claim: Claim | undefined;
}

export const refusalLogOf = ({ repo, journal }: Session): string =>
  join(repo.commonDir, 'somatize', `refusals-${fileNameOf(journal.ref)}.jsonl`);

function tailOf(descriptor: number): string {
  const { size } = fstatSync(descriptor);
  const tail = Buffer.alloc(Math.min(size, 80));
  readSync(descriptor, tail, 0, tail.length, size - tail.length);
  return tail.toString();
}

/**
 * One append, and no lock: two writers at once both follow the same line, which the chain allows. A log that cannot be
 * written must not hide the refusal itself.
 */
export function logRefusal(session: Session, { at, statement, problems, claim, ...who }: Refused): void {
  const path = refusalLogOf(session);
  ifPossible(() => {
    mkdirSync(dirname(path), { recursive: true });
    const descriptor = openSync(path, 'a+');
    try {
      const tail = tailOf(descriptor);
      const entry = JSON.stringify({
        at: new Date(at).toISOString(),
        ...who,
        statement: statement.slice(0, LONGEST_STATEMENT).toWellFormed(),
        codes: problems.map(({ code }) => code).sort(),
        detail: { problems, claim },
        prev: HASH_AT_END.exec(tail.trimEnd())?.[1] ?? FIRST_PREV,
      });
      const afterTornLine = tail === '' || tail.endsWith('\n') ? '' : '\n';
      appendFileSync(descriptor, `${afterTornLine}${entry.slice(0, -1)},"hash":"${sha256(entry)}"}\n`);
    } finally {
      closeSync(descriptor);
    }
  });
}
