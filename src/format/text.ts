// Control codes other than tab and newline, and the marks that reorder what a reader sees.
// eslint-disable-next-line no-control-regex
const UNSAFE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

export const asEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** A stranger's text with its control codes written out, so that a terminal shows them instead of obeying. */
export const harmless = (text: string): string => (text.search(UNSAFE) < 0 ? text : text.replace(UNSAFE, asEscape));

/** The same JSON value, spelled so that it can be printed to a terminal. */
export const harmlessJson = (value: unknown): string => harmless(JSON.stringify(value));

/** A copy of plain data with every string and key made harmless. */
export function harmlessData<T>(value: T): T {
  if (typeof value === 'string') return harmless(value) as T;
  if (Array.isArray(value)) return value.map(harmlessData) as T;
  if (typeof value !== 'object' || value === null) return value;
  const keys = Object.keys(value);
  const copy = { ...value } as Record<string, unknown>;
  for (const key of keys) copy[key] = harmlessData(copy[key]);
  if (keys.join().search(UNSAFE) < 0) return copy as T;
  return Object.fromEntries(keys.map((key) => [harmless(key), copy[key]])) as T;
}

const LINE = 64;

/** The first line, cut after `most` characters. A cut never parts a character from its accents or joiners. */
export function firstLine(text: string, most = LINE): string {
  const end = text.indexOf('\n');
  const line = end < 0 ? text : text.slice(0, end);
  if (line.length <= most) return line;
  // Starting a segmenter costs as much as a whole command, and Latin text does not need one.
  if (!/[^\t -\u02ff\u2010-\u2027]/.test(line.slice(0, most + 1))) return `${line.slice(0, most)}…`;
  let kept = 0;
  for (const { index } of charactersOf(line.slice(0, most * 16))) {
    if (kept++ === most) return `${line.slice(0, index)}…`;
  }
  return line.length > most * 16 ? `${line.slice(0, most * 16).toWellFormed()}…` : line;
}

/** The first line, harmless. Most are plain ASCII, and one look settles both. */
export function harmlessLine(text: string): string {
  if (/[^ -~]/.test(text.slice(0, LINE + 1))) return harmless(firstLine(text));
  return text.length > LINE ? `${text.slice(0, LINE)}…` : text;
}

let segmenter: Intl.Segmenter | undefined;
export const charactersOf = (text: string): Intl.Segments => (segmenter ??= new Intl.Segmenter()).segment(text);

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count} ${count === 1 ? noun : plural}`;

/** A list in words, cut short if that saves more than one. */
export const someOf = (names: string[], most = 12): string =>
  names.length > most + 1 ? `${names.slice(0, most).join(', ')} and ${names.length - most} more` : names.join(', ');

export const shortId = (id: string): string => id.slice(0, 8);

/** One word of a POSIX shell command, for commands that are printed to be pasted. */
export const shellWord = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** The order of UTF-16 units: the same on every machine, unlike a locale's. */
export const byText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);
