import { LIMITS, sizeInWords } from '../../format/limits.js';
import { messageOf } from '../../format/refusal.js';
import { firstLine, someOf } from '../../format/text.js';
import { type Fact, parsePythonJson } from '../../reasoning/facts/fact.js';
import { checkCells, isGap } from './cells.js';
import { nestedFacts } from './nested.js';

function jsonLines(text: string, problem: (what: string) => void): unknown[] {
  let unread = 0;
  return text.split('\n').flatMap((line, index) => {
    try {
      return line.trim() ? [parsePythonJson(line)] : [];
    } catch {
      if (unread++ === 0) problem(`lines that are not JSON were skipped, first at line ${index + 1}`);
      return [];
    }
  });
}

async function factsIn(path: string, text: string, problem: (what: string) => void): Promise<Iterable<Fact>> {
  if (text.includes('\0')) throw new Error('it is not UTF-8 text; save it as that');
  checkCells(text);
  if (/\.ya?ml$/i.test(path)) {
    // The parser needs about a second and 100 MB for each megabyte.
    if (text.length > LIMITS.line)
      throw new Error(`YAML may be ${sizeInWords(LIMITS.line)}; use CSV or JSON for a long series`);
    const { parse } = await import('yaml');
    return nestedFacts(parse(text, { logLevel: 'error', merge: true, uniqueKeys: false }));
  }
  if (/\.(?:jsonl|ndjson)$/i.test(path)) return nestedFacts(jsonLines(text, problem));
  if (/\.json$/i.test(path) || /^\s*\{/.test(text)) return nestedFacts(parsePythonJson(text));
  return (await import('./table.js')).tableFacts(text, problem);
}

/** DVCLive writes the series `train/loss` to `plots/metrics/train/loss.tsv`, under the header `loss`. */
const prefixOf = (path: string): string =>
  /(?:^|\/)plots\/metrics\/(.*\/)[^/]+\.tsv$/.exec(path)?.[1]?.replaceAll('/', '.') ?? '';

export interface Metrics {
  /** In the file's own order. They can be gone through once. */
  facts: Iterable<Fact>;
  /** The last fact of each name. */
  last: Map<string, Fact>;
  notices: string[];
}

function* measurements(facts: Iterable<Fact>, prefix: string, gap?: (name: string) => void): Generator<Fact> {
  for (const fact of facts) {
    if (isGap(fact)) gap?.(prefix + fact.fact);
    else yield prefix ? { ...fact, fact: prefix + fact.fact } : fact;
  }
}

const listed = (names: string[]): string =>
  someOf(
    names.map((name) => firstLine(name)),
    5,
  );

/** What a metrics file measured. Trouble is reported, since the trial is over by now. */
export async function parseMetrics(path: string, read: () => Uint8Array): Promise<Metrics> {
  const notices: string[] = [];
  const last = new Map<string, Fact>();
  const problem = (what: string) => notices.push(`${path}: ${what}`);
  try {
    const facts = await factsIn(path, new TextDecoder().decode(read()), problem);
    const endInGap = new Set<string>();
    for (const fact of measurements(facts, prefixOf(path), (name) => endInGap.add(name))) {
      last.set(fact.fact, fact);
      endInGap.delete(fact.fact);
    }
    const [stopped, absent] = [true, false].map((had) => [...endInGap].filter((name) => last.has(name) === had));
    if (absent!.length > 0) problem(`no value for ${listed(absent!)}: null, n/a or empty`);
    if (stopped!.length > 0)
      problem(`the last of ${listed(stopped!)} is null, n/a or empty, so an earlier number counts`);
    if (last.size === 0 && notices.length === 0) throw new Error('it holds no named numbers');
    return { facts: measurements(facts, prefixOf(path)), last, notices };
  } catch (error) {
    return { facts: [], last: new Map(), notices: [`${path} was not read: ${firstLine(messageOf(error), 200)}`] };
  }
}
