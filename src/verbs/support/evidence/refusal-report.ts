import { sha256 } from '#sha256';
import { createReadStream, existsSync } from 'node:fs';
import { createInterface } from 'node:readline';
import * as v from 'valibot';
import { examineClaim } from '../../../claims/check.js';
import type { Claim } from '../../../claims/claim.js';
import { Statement } from '../../../claims/reading/statement.js';
import { foldName } from '../../../format/names.js';
import { ifPossible } from '../../../journal/files.js';
import type { Investigation } from '../../../reasoning/investigation.js';
import { FINDING, type Move } from '../../../reasoning/tables.js';
import { FIRST_PREV, HASH_AT_END } from './refusal-log.js';

const DAY = 24 * 3_600_000;
const LEAST_OVERLAP = 0.3;

const LINE = v.object({
  at: v.string(),
  author: v.string(),
  op: v.picklist(['create', 'revise']),
  node: v.nullable(v.string()),
  name: v.string(),
  statement: v.string(),
  codes: v.array(v.string()),
  detail: v.object({ claim: v.optional(v.unknown()) }),
  prev: v.string(),
  hash: v.string(),
});

export interface RefusalRow extends Omit<v.InferOutput<typeof LINE>, 'detail' | 'prev'> {
  /** `unchecked`: it was then recorded without its checks, which is no fix. */
  state: 'open' | 'fixed' | 'unchecked';
  /** The finding that was accepted in its place. */
  fixed_by: string | null;
  replay?: { outcome: 'same' | 'different' | 'accepted' | 'skipped'; codes: string[] };
}

function replayed(claim: unknown, before: string[]): RefusalRow['replay'] {
  const problems = claim === undefined ? undefined : ifPossible(() => examineClaim(claim as Claim).problems);
  if (!problems) return { outcome: 'skipped', codes: [] };
  const codes = problems.map(({ code }) => code).sort();
  return { outcome: codes.length === 0 ? 'accepted' : codes.join() === before.join() ? 'same' : 'different', codes };
}

/** The refusals in order, and the lines at which the chain does not hold. */
export async function readRefusals(path: string, replay: boolean): Promise<{ rows: RefusalRow[]; broken: number[] }> {
  const rows: RefusalRow[] = [];
  const broken: number[] = [];
  const seen = new Set([FIRST_PREV]);
  let number = 0;
  for await (const line of existsSync(path) ? createInterface(createReadStream(path)) : []) {
    number++;
    const read = v.safeParse(
      LINE,
      ifPossible(() => JSON.parse(line)),
    );
    if (!read.success) {
      if (line !== '') broken.push(number);
      continue;
    }
    const { detail, prev, ...row } = read.output;
    const whole = sha256(line.replace(HASH_AT_END, '}')) === row.hash;
    if (!whole || !seen.has(prev)) broken.push(number);
    seen.add(row.hash);
    if (whole)
      rows.push({
        ...row,
        state: 'open',
        fixed_by: null,
        replay: replay ? replayed(detail.claim, row.codes) : undefined,
      });
  }
  return { rows, broken };
}

const wordsOf = (statement: string): Set<string> => new Statement(statement).stemsIn();

function overlap(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((word) => b.has(word)).length;
  return shared / (a.size + b.size - shared);
}

interface Accepted {
  move: Move;
  event: number;
  at: number;
  words?: Set<string>;
}

/** Each wording of a finding by these authors, oldest first. */
function wordingsBy({ log, moves }: Investigation, authors: Set<string>): Map<string, Accepted[]> {
  const wordings = new Map([...authors].map((author): [string, Accepted[]] => [author, []]));
  for (const event of [...log.ofKind('move'), ...log.ofKind('reword')]) {
    const move = log.subject.at(event);
    if (moves.kind.at(move) === FINDING) wordings.get(log.actorOf(event))?.push({ move, event, at: log.timeOf(event) });
  }
  for (const list of wordings.values()) list.sort((a, b) => a.at - b.at);
  return wordings;
}

/** A refusal is fixed by its author's next finding within a day that says the same thing, or has the same name. */
export function markFixed(tree: Investigation, rows: RefusalRow[]): void {
  const wordings = wordingsBy(tree, new Set(rows.map(({ author }) => author)));
  for (const row of rows) {
    const [at, words] = [Date.parse(row.at), wordsOf(row.statement)];
    const isSame = (later: Accepted) =>
      row.node === null
        ? foldName(row.name) === foldName(tree.bareNameOf(later.move)) ||
          overlap(words, (later.words ??= wordsOf(tree.log.textOf(later.event)))) >= LEAST_OVERLAP
        : row.node === tree.idOf(later.move);
    const same = wordings.get(row.author)!.filter((later) => later.at >= at && later.at <= at + DAY && isSame(later));
    const [checked, unchecked] = ['checked', 'unchecked'].map((check) =>
      same.find(({ event }) => tree.log.payloadOf<'move'>(event).check === check),
    );
    const by = checked ?? unchecked;
    if (by) Object.assign(row, { state: checked ? 'fixed' : 'unchecked', fixed_by: tree.nameOf(by.move) });
  }
}

export interface Tally {
  refused: number;
  fixed: number;
  open: number;
  codes: Record<string, number>;
}

/** The commonest first. */
export function tallied(rows: RefusalRow[], keysOf: (row: RefusalRow) => string[]): [string, Tally][] {
  const tallies = new Map<string, Tally>();
  for (const row of rows) {
    for (const key of keysOf(row)) {
      const tally = tallies.get(key) ?? { refused: 0, fixed: 0, open: 0, codes: {} };
      tally.refused++;
      tally[row.state === 'fixed' ? 'fixed' : 'open']++;
      for (const code of row.codes) tally.codes[code] = (tally.codes[code] ?? 0) + 1;
      tallies.set(key, tally);
    }
  }
  return [...tallies].sort(([, a], [, b]) => b.refused - a.refused);
}
