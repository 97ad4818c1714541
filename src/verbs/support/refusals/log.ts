// Refused writes, one JSON line each. The log stays in this clone: refused text was never meant to be shared.
import { sha256 } from '#sha256';
import {
  appendFileSync,
  closeSync,
  createReadStream,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import * as v from 'valibot';
import { ifPossible } from '../../../format/possible.js';
import { fileNameOf } from '../../../journal/refs.js';
import type { Session } from '../session.js';
import { REFUSAL_TYPES } from './writes.js';

const FIRST_PREV = '0'.repeat(64);

/** A line is its entry's JSON with one more key at the end, the hash of that JSON. */
const HASH_AT_END = /,"hash":"([0-9a-f]{64})"\}$/;

const ENTRY = v.object({
  at: v.string(),
  author: v.string(),
  /** A line with neither of these two is a finding that the claim rules refused. */
  verb: v.optional(v.string()),
  type: v.optional(v.picklist(REFUSAL_TYPES), 'claim'),
  op: v.picklist(['create', 'revise']),
  /** The id of the move that it was about. */
  node: v.nullable(v.string()),
  name: v.string(),
  statement: v.string(),
  codes: v.array(v.string()),
  detail: v.object({
    problems: v.array(v.object({ code: v.string(), message: v.string(), fix: v.string() })),
    /** The journal's last event at the time, and what `@` meant. */
    head: v.optional(v.string()),
    latest: v.optional(v.string()),
    /** What a replay runs: the claim as its rules had it, or else the verb's input. */
    claim: v.optional(v.unknown()),
    input: v.optional(v.unknown()),
  }),
});
const LINE = v.object({ ...ENTRY.entries, prev: v.string(), hash: v.string() });

export type Entry = v.InferOutput<typeof ENTRY>;
export type Logged = Entry & { verb: string; hash: string };

export const refusalLogOf = ({ repo, journal }: Session): string =>
  join(repo.commonDir, 'somatize', `refusals-${fileNameOf(journal.ref)}.jsonl`);

function tailOf(descriptor: number): string {
  const { size } = fstatSync(descriptor);
  const tail = Buffer.alloc(Math.min(size, 80));
  readSync(descriptor, tail, 0, tail.length, size - tail.length);
  return tail.toString();
}

/** One append, and no lock: two writers at once both follow the same line, which the chain allows. */
export function append(path: string, entry: Entry): void {
  mkdirSync(dirname(path), { recursive: true });
  const descriptor = openSync(path, 'a+');
  try {
    const tail = tailOf(descriptor);
    const json = JSON.stringify({ ...entry, prev: HASH_AT_END.exec(tail.trimEnd())?.[1] ?? FIRST_PREV });
    const afterTornLine = tail === '' || tail.endsWith('\n') ? '' : '\n';
    appendFileSync(descriptor, `${afterTornLine}${json.slice(0, -1)},"hash":"${sha256(json)}"}\n`);
  } finally {
    closeSync(descriptor);
  }
}

/** The refusals in order, and the lines at which the chain does not hold. */
export async function readLog(path: string): Promise<{ logged: Logged[]; broken: number[] }> {
  const logged: Logged[] = [];
  const broken: number[] = [];
  const seen = new Set([FIRST_PREV]);
  let number = 0;
  for await (const line of existsSync(path) ? createInterface(createReadStream(path)) : []) {
    number++;
    const json = ifPossible(() => JSON.parse(line) as unknown);
    const read = v.safeParse(LINE, json);
    if (!read.success) {
      if (line !== '') broken.push(number);
      continue;
    }
    const { prev, ...entry } = read.output;
    const whole = sha256(line.replace(HASH_AT_END, '}')) === entry.hash;
    if (!whole || !seen.has(prev)) broken.push(number);
    seen.add(entry.hash);
    if (whole) logged.push({ ...entry, verb: entry.verb ?? (entry.op === 'revise' ? 'reword' : 'found') });
  }
  return { logged, broken };
}
