import { counted, harmless } from '../format/text.js';
import { readKept } from '../journal/reader.js';
import type { Investigation } from '../reasoning/investigation.js';
import { sealedWork } from '../reasoning/orders.js';
import { choice, flag, moveArgument, type Parsed, text } from './support/fields.js';
import { badInput } from './support/input.js';
import { writeOutput } from './support/output-file.js';
import type { Session } from './support/session.js';
import { defineVerb } from './support/verb.js';

const FORMATS = ['hypgraph', 'markdown', 'mermaid'] as const;
type Format = (typeof FORMATS)[number];

const BY_EXTENSION: Record<string, Format> = { json: 'hypgraph', md: 'markdown', mmd: 'mermaid' };

/** A kept value up to this size, such as an invocation or an environment, travels in a bundle. */
const MOST_CARRIED = 64 * 1024;

const input = {
  name: moveArgument('only this move and what is beneath it; not for a bundle'),
  format: choice("what to write; by default, what the file's extension says: .json, .md or .mmd", FORMATS),
  output: text('the file to write, instead of standard output', { short: 'o', value: 'FILE' }),
  allLines: flag('in a flowchart, draw abandoned lines too'),
};

async function bundleOf(session: Session, tree: Investigation) {
  if (tree.sealed) throw sealedWork();
  const { log, labels } = tree;
  const all = new Map(
    log.ofKind('keep').map((event) => [labels.word.at(log.subject.at(event)), log.payloadOf<'keep'>(event).size]),
  );
  const kept = new Map<string, Uint8Array>();
  for (const [digest, size] of all) {
    const bytes = size <= MOST_CARRIED && (await readKept(session.reader.source, tree, digest));
    if (bytes && bytes.length <= MOST_CARRIED) kept.set(digest, bytes);
  }
  const { bytes, head } = (await import('../hypgraph/export/export.js')).exportBundle(tree, kept);
  if (all.size > kept.size)
    session.notice(
      `${counted(all.size - kept.size, 'kept value')} over 64 KiB or absent: the bundle has only the digest`,
    );
  return { content: bytes, head };
}

async function exported(session: Session, { name, format: given, output, allLines }: Parsed<typeof input>) {
  const format = given ?? Object.entries(BY_EXTENSION).find(([extension]) => output?.endsWith(`.${extension}`))?.[1];
  if (!format) throw badInput('export', `export needs --format: ${FORMATS.join(', ')}`);
  if (format === 'hypgraph' && name !== undefined)
    throw badInput('export', 'a bundle holds a whole tree, so it takes no move');
  const tree = await session.read();
  const written = async (): Promise<{ content: string | Buffer; head?: string }> => {
    if (format === 'hypgraph') return bundleOf(session, tree);
    const view = await (await import('./support/view.js')).viewOf(session, tree, { name, allLines });
    const write =
      format === 'markdown'
        ? (await import('../drawing/markdown.js')).markdownReport
        : (await import('../drawing/mermaid.js')).mermaidGraph;
    return { content: write(tree, view) };
  };
  const { content, head } = await written();
  const file = output === '-' ? undefined : output;
  if (file !== undefined) writeOutput(session, file, content);
  return { format, ...(head && { head }), ...(file === undefined ? { content: content.toString() } : { file }) };
}

export default defineVerb({
  summary: 'Write the reasoning as a HypGraph bundle, a Markdown report or a Mermaid flowchart',
  details:
    "A bundle carries the whole journal, with authors' emails, notes and invocations, so that import gives it back. The same journal always gives the same bundle: publish its head.",
  examples: [
    'export --format hypgraph -o study.bundle.json',
    'export why-recall --format markdown',
    'export -o tree.mmd',
  ],
  input,
  journalOnly: true,
  run: exported,
  async print(session, given) {
    const result = await exported(session, given);
    return 'content' in result
      ? result.content
      : harmless(`wrote ${result.file}${result.head ? `, head ${result.head}` : ''}`);
  },
});
