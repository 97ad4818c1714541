import { parse as parseToml } from 'smol-toml';
import { isCollection, parseDocument, type ScalarTag, visit } from 'yaml';
import { ifPossible } from '../../../format/possible.js';
import { entriesOf } from '../settings.js';

// DVC is Python, where 1 and 1.0 print differently. So here an integer is a bigint, and every number is a float.

/** Python's YAML reader takes `50_000` as a number. */
const GROUPED_NUMBER: ScalarTag = {
  tag: 'tag:yaml.org,2002:int',
  default: true,
  test: /^[-+]?(?=[\d.]*_)\d[\d_]*(?:\.[\d_]*)?(?:[eE][-+]?\d+)?$/,
  resolve: (text) => (/[.eE]/.test(text) ? Number : BigInt)(text.replaceAll('_', '')),
};

function parseYaml(text: string): unknown {
  const document = parseDocument(text, {
    intAsBigInt: true,
    merge: true,
    customTags: [GROUPED_NUMBER],
    uniqueKeys: false,
    logLevel: 'error',
  });
  for (const error of document.errors) throw error;
  visit(document, {
    Alias(_, { source }, path) {
      if (path.some((node) => isCollection(node) && node.anchor === source))
        throw new Error(`*${source} contains itself`);
    },
  });
  return document.toJS({ mapAsMap: true, maxAliasCount: 10_000 });
}

const PYTHON_TOKEN =
  /"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|#.*|\\\n|[-+]?[\w.]+(?:(?<=\de)[-+]\d+)?|\n[ \t]*|\S/g;
const AS_YAML: Record<string, string> = { None: 'null', '(': '[', ')': ']', ':': ': ' };
const LITERAL_TOKEN = /^(?:None|True|False|[[\]{}(),:]|[-+]?\.?\d[\w.+-]*|"(?!"")[^]*"|'(?!'')[^'\\]*')$/;

/** Python's statements as their tokens, each with its indentation. */
function statementsOf(source: string): { indent: number; tokens: string[] }[] {
  const statements = [{ indent: 0, tokens: [] as string[] }];
  let depth = 0;
  for (const [token] of source.matchAll(PYTHON_TOKEN)) {
    if (token[0] === '#' || token === '\\\n' || (token[0] === '\n' && depth > 0)) continue;
    if (token[0] === '\n') statements.push({ indent: token.length - 1, tokens: [] });
    else statements.at(-1)!.tokens.push(token);
    depth += Number('([{'.includes(token)) - Number(')]}'.includes(token));
  }
  return statements.filter(({ tokens }) => tokens.length > 0);
}

function literalOf(tokens: string[]): unknown {
  if (tokens.length === 0 || !tokens.every((token) => LITERAL_TOKEN.test(token))) return undefined;
  return ifPossible(() => parseYaml(tokens.map((token) => AS_YAML[token] ?? token).join('')));
}

/** Literals assigned at the top level, in a class, or to `self` in its `__init__`: all that DVC reads of Python. */
function parsePython(source: string): Map<string, unknown> {
  const top = { indent: -1, prefix: '', values: new Map<string, unknown>() };
  const blocks: (Omit<typeof top, 'values'> & Partial<typeof top>)[] = [top];
  for (const { indent, tokens } of statementsOf(source.replaceAll('\r\n', '\n'))) {
    while (blocks.at(-1)!.indent >= indent) blocks.pop();
    const { prefix, values } = blocks.at(-1)!;
    const [first = '', second = ''] = tokens;
    if (tokens.at(-1) === ':') {
      const inner = first === 'class' ? new Map<string, unknown>() : second === '__init__' ? values : undefined;
      if (first === 'class') values?.set(second, inner);
      blocks.push({ indent, prefix: first === 'def' ? 'self.' : '', values: inner });
    } else if (first.startsWith(prefix) && (second === '=' || second === ':')) {
      const value = literalOf(tokens.slice(tokens.indexOf('=') + 1));
      if (value !== undefined) values?.set(first.slice(prefix.length), value);
    }
  }
  return top.values;
}

/** A file of parameters, in the language that DVC takes its name to say. JSON is read as the YAML that it also is. */
export function parseParams(path: string, text: string): unknown {
  if (/\.toml$/i.test(path)) return parseToml(text, { integersAsBigInt: true });
  return (/\.py$/i.test(path) ? parsePython(text) : parseYaml(text)) ?? new Map();
}

export function fieldOf(mapping: unknown, key: string): unknown {
  if (Array.isArray(mapping)) return /^-?\d+$/.test(key) ? mapping.at(Number(key)) : undefined;
  if (mapping instanceof Map)
    return mapping.has(key) || !/^-?\d+$/.test(key) ? mapping.get(key) : mapping.get(BigInt(key));
  return entriesOf(mapping)?.find(([name]) => name === key)?.[1];
}

export const selected = (value: unknown, dotted: string): unknown => dotted.split('.').reduce(fieldOf, value);

export const listOf = (value: unknown): unknown[] =>
  Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];
