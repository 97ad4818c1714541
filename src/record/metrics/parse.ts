import { messageOf } from '../../format/refusal.js';
import { firstLine } from '../../format/text.js';
import { type Fact, parsePythonJson } from '../../reasoning/facts/fact.js';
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

async function factsIn(path: string, text: string, problem: (what: string) => void): Promise<Fact[]> {
  if (text.includes('\0')) throw new Error('it is not UTF-8 text; save it as that');
  if (/\.ya?ml$/i.test(path)) {
    const { parse } = await import('yaml');
    return nestedFacts(parse(text, { logLevel: 'error', merge: true }));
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
