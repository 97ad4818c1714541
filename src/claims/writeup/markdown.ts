import MarkdownIt, { type StateInline, type Token } from 'markdown-it';

/** A paragraph, a heading or a table's row, as plain text. */
export interface Passage {
  /** Each newline stands for one of the file's. */
  text: string;
  line: number;
  /** Somebody else's words, whose wording is not the writer's claim. */
  quoted: boolean;
}

interface Document {
  passages: Passage[];
  answers: { json: string; line: number }[];
}

const CITATION = /\[\[[^[\]\n]*\]\]/y;

/** Takes `[[name]]` as it stands, before it can be read as a link or as emphasis. */
function citation(state: StateInline, silent: boolean): boolean {
  CITATION.lastIndex = state.pos;
  const [cited] = CITATION.exec(state.src) ?? [];
  if (!cited || state.pos + cited.length > state.posMax) return false;
  if (!silent) state.pending += cited;
  state.pos += cited.length;
  return true;
}

function parser() {
  const markdown = new MarkdownIt({ html: true });
  markdown.inline.ruler.before('link', 'citation', citation);
  // The parser gives lines only for blocks, so each inline token notes how far reading had got.
  markdown.inline.State = class extends markdown.inline.State {
    override push(...made: Parameters<StateInline['push']>) {
      return Object.assign(super.push(...made), { meta: { offset: this.pos } });
    }
    override pushPending() {
      return Object.assign(super.pushPending(), { meta: { offset: this.pos } });
    }
  };
  return markdown;
}

const onlyNewlines = (text: string): string => text.replace(/[^\n]+/g, '');
/** Stands where code or a link was, so that the words on either side stay apart. */
const BLANK = '`…`';
const FOOTNOTE = /\[\^[\w-]+\]:?/g;

function plainText({ children, content }: Token): string {
  let [text, read, hidden] = ['', 0, 0];
  for (const token of children ?? []) {
    const offset = Math.max(read, Number(token.meta?.offset ?? 0));
    text += onlyNewlines(content.slice(read, offset));
    read = offset;
    if (/^(link|s)_/.test(token.type)) hidden += token.nesting;
    if (/^(code_inline|link_open|image)$/.test(token.type)) text += BLANK;
    else if (token.type === 'text' && hidden === 0) text += token.content.replace(FOOTNOTE, '').replaceAll('\n', ' ');
  }
  return text;
}

const FRONT_MATTER = /^---[ \t]*\n[\w-]+:[^]*?\n(?:---|\.\.\.)[ \t]*(?=\n|$)/;
const MARKUP = /<!--[^]*?(?:-->|$)|<(script|style|pre|code)\b[^]*?(?:<\/\1>|$)|<[^<>]*>/gi;

export function readMarkdown(markdown: string): Document {
  const source = markdown
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .replace(FRONT_MATTER, onlyNewlines);
  const { passages, answers }: Document = { passages: [], answers: [] };
  let [line, quotes, inside] = [1, 0, ''];
  let row: Passage | undefined;
  const add = (text: string) => passages[passages.push({ text, line, quoted: quotes > 0 }) - 1];
  for (const token of parser().parse(source, {})) {
    const { type, content } = token;
    if (token.map) line = token.map[0] + 1;
    if (type.startsWith('blockquote')) quotes += token.nesting;
    else if (type.startsWith('tr_')) row = type === 'tr_open' ? add('') : undefined;
    else if (type === 'fence' && token.info.trim() === 'answers') answers.push({ json: content, line });
    else if (type === 'html_block') add(content.replace(MARKUP, (markup) => ` ${onlyNewlines(markup)}`));
    else if (type !== 'inline') inside = type;
    else if (row) row.text += `${plainText(token)} ; `;
    else if (inside === 'heading_open') add(plainText(token).replace(/^[\d.]+ /, ''));
    else if (!content.startsWith('$$')) add(plainText(token));
  }
  return { passages, answers };
}
