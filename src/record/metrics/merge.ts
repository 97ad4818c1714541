import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { type Fact, lineOf, valueOf } from '../../reasoning/facts/fact.js';
import type { MetricsFile } from '../products.js';
import type { Tally } from '../tally.js';
import { parseMetrics } from './parse.js';

const LINES_A_BLOCK = 1000;

function* blocksOf(facts: Iterable<Fact>, names: Set<string>): Generator<string> {
  const lines: string[] = [];
  for (const fact of names.size > 0 ? facts : []) {
    if (names.has(fact.fact) && lines.push(lineOf(fact)) === LINES_A_BLOCK) yield lines.splice(0).join('\n');
  }
  if (lines.length > 0) yield lines.join('\n');
}

/** What a metrics file adds to the tally so far: the names, and their facts in blocks of lines. */
export async function additionsFrom(
  { path, source, asFound }: MetricsFile,
  tally: Tally,
  notice: (text: string) => void,
): Promise<{ names: Set<string>; blocks: Iterable<string> }> {
  const { facts, last, notices } = await parseMetrics(path, () => readFileSync(source));
  notices.forEach((each) => notice(each));
  const names = new Set<string>();
  for (const [name, fact] of last) {
    const known = tally.valueNamed(name);
    // A file that ends on the known value would double its curve, and an old file never outranks the run itself.
    if (known !== undefined && (asFound || isDeepStrictEqual(known, valueOf(fact)))) continue;
    if (known !== undefined) notice(`${name} was reported twice, with different values; the one in ${path} counts`);
    names.add(name);
  }
  return { names, blocks: blocksOf(facts, names) };
}
