import { LIMITS, sizeInWords } from '../../format/limits.js';
import { messageOf } from '../../format/refusal.js';
import { firstLine } from '../../format/text.js';
import { type Fact, parsePythonJson } from '../../reasoning/facts/fact.js';
import { nestedFacts } from './nested.js';

/** Each costs about half a kilobyte while the file is read. */
const MOST_CELLS = 2_000_000;

function hasTooManyCells(text: string): boolean {
  const separator = /[,;\t|\n]/g;
  let cells = 0;
  while (cells <= MOST_CELLS && separator.test(text)) cells++;
  return cells > MOST_CELLS;
}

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

async function factsIn(path: string, text: string, problem: (what: string) => void): Promise<Fact[]> {
  if (text.includes('\0')) throw new Error('it is not UTF-8 text; save it as that');
  if (hasTooManyCells(text)) throw new Error('it has over two million cells; report so long a series as facts');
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

/** What a metrics file measured, as facts in its own order. Trouble is reported, since the trial is over by now. */
export async function parseMetrics(path: string, bytes: Uint8Array): Promise<{ facts: Fact[]; notices: string[] }> {
  const notices: string[] = [];
  try {
    const facts = await factsIn(path, new TextDecoder().decode(bytes), (what) => notices.push(`${path}: ${what}`));
    if (facts.length === 0 && notices.length === 0) throw new Error('it holds no named numbers');
    const prefix = prefixOf(path);
    for (const fact of facts) fact.fact = prefix + fact.fact;
    return { facts, notices };
  } catch (error) {
    return { facts: [], notices: [`${path} was not read: ${firstLine(messageOf(error), 200)}`] };
  }
}
