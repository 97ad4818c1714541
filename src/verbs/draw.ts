import { extname } from 'node:path';
import { Refusal } from '../format/refusal.js';
import { firstLine } from '../format/text.js';
import { flag, moveArgument, text } from './support/fields.js';
import { writeOutput } from './support/output-file.js';
import type { Session } from './support/session.js';
import { defineVerb } from './support/verb.js';
import { viewOf } from './support/view.js';

const FORMATS = new Map<string, 'svg' | 'html'>([
  ['.svg', 'svg'],
  ['.html', 'html'],
  ['.htm', 'html'],
]);

const NAME_A_FILE = 'Give -o FILE.svg for a picture, or -o FILE.html for a page.';

function formatOf({ options: { terminal } }: Session, file: string | undefined): 'svg' | 'html' {
  if (file === undefined && terminal?.streams.stdout.isTTY && !terminal.json) {
    throw new Refusal('bad-input', 'a terminal cannot show the figure', NAME_A_FILE);
  }
  const format = file === undefined ? 'svg' : FORMATS.get(extname(file).toLowerCase());
  if (format) return format;
  throw new Refusal('bad-input', `${firstLine(file!, 200)} ends in neither .svg nor .html`, NAME_A_FILE);
}

export default defineVerb({
  summary: 'Draw the reasoning as a picture, or as a page to send',
  details:
    'FILE.svg is a picture of the moves. FILE.html is one file that opens offline, with search, trials and a slider through history. It holds the whole journal, earlier wordings included, and checks its hashes in the browser. Without -o, the SVG goes to standard output.',
  examples: ['draw -o tree.html', 'draw -o tree.svg', 'draw why-recall --all-lines -o recall.svg'],
  input: {
    name: moveArgument('draw only this move and what is beneath it (SVG only)'),
    output: text('the file to write: FILE.svg or FILE.html', { short: 'o', value: 'FILE' }),
    allLines: flag('unfold the abandoned lines'),
    title: text("the heading; the repository's folder, the tree or the move by default", { value: 'TEXT' }),
  },
  journalOnly: true,
  async run(session, input) {
    const file = input.output === '-' ? undefined : input.output;
    const format = formatOf(session, file);
    if (format === 'html' && input.name !== undefined) {
      throw new Refusal(
        'bad-input',
        'a page holds the whole journal, since only the whole can be verified, so it cannot be limited to one move',
        'Leave the move out, or draw it with -o FILE.svg.',
      );
    }
    const tree = await session.read();
    const view = await viewOf(session, tree, input);
    const content =
      format === 'html'
        ? await (await import('./support/page.js')).pageOf(session, tree, view)
        : (await import('../drawing/dag/svg.js')).dagSvg(tree, view);
    if (file !== undefined) writeOutput(session, file, content);
    return { format, file: file ?? null, head: tree.head ?? null, svg: file === undefined ? content : null };
  },
  text: ({ format, file, svg }) =>
    svg?.trimEnd() ?? `wrote ${file}${format === 'html' ? ', which holds the whole journal and its history' : ''}`,
});
