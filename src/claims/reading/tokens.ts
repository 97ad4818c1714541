export interface Token {
  /** `opaque` is what is neither wording nor a figure: code, a URL, a date, a version, a cited move. */
  kind: 'word' | 'number' | 'mark' | 'opaque';
  /** In lower case, with one kind of apostrophe and of hyphen. */
  text: string;
  start: number;
  end: number;
  /** No space comes before it. */
  glued: boolean;
  /** Letters that touch a number's digits: the `ms` of `45ms`. */
  suffix: string;
}

// Ranges stand in for \p{L}, which takes longer to compile than a whole check takes to run. Scripts that put no
// space before a number are kept apart, so that their digits do not read as part of a name.
const LETTER = 'A-Za-z_\\u00b5\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u0dff\\u1e00-\\u1fff';
const UNSPACED = '[\\u0e00-\\u1dff\\u3040-\\ud7af]+';
const WORD_PART = `[${LETTER}\\d]`;

const OPAQUE = [
  /`[^`\n]*`|https?:\/\/\S*[^\s.,;:)]|\[\[[^[\]\n]*\]\]|(?<!\S)--[a-z][\w-]*/,
  /\d{4}-\d\d-\d\d(?:T[\d:]+(?:\.\d+)?(?:Z|[-+][\d:]+)?)?|\d\d?\/\d\d?\/\d{2,4}|\d\d?(?::\d\d)+(?!\d)/,
  /\d+(?:\.[\dx]+){2,}\w*|\d+\.x\b|[#§]\d+(?:\.\d+)*|["“'‘]\d+["”'’]/,
  // References to the literature.
  /ar[Xx]iv: ?\d{4}\.\d{4,5}(?:v\d+)?|10\.\d{4,9}\/\S*[^\s.,;:)]|\bpp\. ?\d+[-–]\d+|\[\d{1,3}\]/,
  // The line of `train.py:42`.
  /(?<=\.[a-z]{1,4}):\d+(?:[-:]\d+)?(?![.,]?\d)/,
];
const DIGITS =
  /0,\d\d+(?![\d,])|(?<![\d,])\d\d?,\d\d?(?=\s?%)|(?:\d{1,3}(?:[,_\u00a0\u2009\u202f]\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\w.)])\.\d+/;
const EXPONENT = /[eE][-+−]?\d+|(?: ?[×x*·] ?10)?(?:\^[{(]?[-+−]?\d+[})]?|⁻?[⁰¹²³⁴-⁹]+)/;

// Each alternative that fails leaves its characters to one that takes them all, so the scan is linear.
const TOKEN = new RegExp(
  [
    `(${OPAQUE.map(({ source }) => source).join('|')})`,
    `((?:${DIGITS.source})(?:${EXPONENT.source})?)(${WORD_PART}*)`,
    `([${LETTER}]${WORD_PART}*(?:[-‐‑'’@./]${WORD_PART}+)*|${UNSPACED})`,
    '[<>!]=|--+|\\n[ \\t\\r]*(?:\\n|[-*] )|\\S',
  ].join('|'),
  'g',
);

const folded = (word: string): string => word.toLowerCase().replace(/[’‐‑]/g, (mark) => (mark === '’' ? "'" : '-'));

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  for (const { 0: whole, 1: opaque, 2: number, 3: suffix = '', 4: word, index: start } of text.matchAll(TOKEN)) {
    tokens.push({
      kind: opaque ? 'opaque' : number ? 'number' : word ? 'word' : 'mark',
      text: number ?? (whole[0] === '\n' ? '\n' : folded(whole)),
      start,
      end: start + whole.length,
      glued: tokens.at(-1)?.end === start,
      suffix,
    });
  }
  return tokens;
}
