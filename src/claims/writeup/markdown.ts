import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';

/** A paragraph, a heading or a table's row, as plain text. */
export interface Passage {
  /** Each newline stands for one of the file's. */
  text: string;
  line: number;
  /** Somebody else's words, whose wording is not the writer's claim. */
  quoted: boolean;
}

export interface Document {
  passages: Passage[];
  answers: { json: string; line: number }[];
}

const onlyNewlines = (text: string): string => text.replace(/[^\n]+/g, '');
/** Stands where code or a link was, so that the words on either side stay apart. */
const BLANK = '`…`';

/** Depth first, without recursion. `visit` says whether to go inside. */
function walk<State>(root: Nodes, start: State, visit: (node: Nodes, state: State) => State | undefined): void {
  const open: [Nodes, State][] = [[root, start]];
  for (let next = open.pop(); next; next = open.pop()) {
    const [node, state] = next;
    const inner = visit(node, state);
    if (inner !== undefined && 'children' in node)
      for (const child of node.children.toReversed()) open.push([child, inner]);
  }
}

function plainText(block: Nodes, source: string): string {
  const pieces: string[] = [];
  walk(block, true, (node) => {
    const written = () => source.slice(node.position?.start.offset ?? 0, node.position?.end.offset ?? 0);
    if (node.type === 'text') pieces.push(node.value);
    // A cited name may look like emphasis, or like a link that is defined elsewhere.
    else if (pieces.at(-1)?.endsWith('[') && /^(emphasis|strong|linkReference)$/.test(node.type))
      pieces.push(written());
    else if (node.type === 'break') pieces.push('\n');
    else if (node.type === 'tableCell') return pieces.push(pieces.length ? ' ; ' : '') > 0;
    else if (/^(html|delete|footnoteReference)$/.test(node.type)) pieces.push(onlyNewlines(written()));
    else if (/^(inlineCode|link|image)/.test(node.type)) pieces.push(BLANK + onlyNewlines(written()));
    else return true;
    return undefined;
  });
  return pieces.join('');
}

const FRONT_MATTER = /^---\n[\w-]+:[^]*?\n(?:---|\.\.\.)(?=\n|$)/;
const MARKUP = /<!--[^]*?(?:-->|$)|<(script|style|pre|code)\b[^]*?(?:<\/\1>|$)|<[^<>]*>/gi;

export function readMarkdown(markdown: string): Document {
  const source = markdown
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .replace(FRONT_MATTER, onlyNewlines);
  const found: Document = { passages: [], answers: [] };
  walk(fromMarkdown(source, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }), false, (node, quoted) => {
    const line = node.position?.start.line ?? 1;
    const add = (text: string) => void (text.startsWith('$$') || found.passages.push({ text, line, quoted }));
    if (node.type === 'code' && node.lang === 'answers') found.answers.push({ json: node.value, line });
    if (node.type === 'html') return add(node.value.replace(MARKUP, (markup) => ` ${onlyNewlines(markup)}`));
    if (node.type === 'heading') return add(plainText(node, source).replace(/^[\d.]+ /, ''));
    if (node.type === 'paragraph' || node.type === 'tableRow') return add(plainText(node, source));
    return quoted || node.type === 'blockquote';
  });
  return found;
}
