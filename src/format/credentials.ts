// Every pattern here starts at a fixed word and never rescans what it passed, so the cost is linear in the text.

// `matchAll` copies its pattern, which costs more than finding nothing in a short text.
const matchesOf = (pattern: RegExp, text: string) => (text.search(pattern) < 0 ? [] : text.matchAll(pattern));

/** What stands where a credential was. */
export const REDACTED = '[redacted]';

/** A stretch of text that must not be stored, and what it is, in words. */
interface Span {
  start: number;
  end: number;
  kind: string;
}

/** Issuers mark their credentials with a prefix so that they can be recognised. */
const SHAPES: [kind: string, pattern: string][] = [
  ['a GitHub token', 'gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\\w{30,}'],
  ['a GitLab token', 'gl(?:pat|dt|rt|ptt)-[\\w-]{20,}'],
  ['an AWS access key', '(?:AKIA|ASIA)[A-Z0-9]{16}\\b'],
  ['a Google credential', 'AIza[\\w-]{35}|ya29\\.[\\w-]{30,}|GOCSPX-[\\w-]{28}'],
  ['a Hugging Face token', 'hf_[A-Za-z0-9]{30,}'],
  ['a Slack credential', 'xox[abeprs]-\\d[A-Za-z0-9-]{9,}|hooks\\.slack\\.com/services/T\\w{8,12}/B\\w{8,12}/\\w{20,}'],
  ['a package registry token', 'npm_[A-Za-z0-9]{36}|pypi-Ag[\\w-]{40,}|dckr_pat_[\\w-]{20,}'],
  // Unlike a key, `sk-learn-compatible-wrapper` has no long unbroken run.
  ['an API key', 'sk-[\\w-]{0,40}?[A-Za-z0-9]{20}[\\w-]*|sk-(?:ant|proj)-[\\w-]{32,}|[sr]k_(?:live|test)_\\w{16,}'],
  [
    'an API key',
    '(?:gsk_|xai-|r8_|pplx-)[A-Za-z0-9]{32,}|wandb_v1_\\w{30,}|dapi[0-9a-f]{32}|SG\\.[\\w-]{22}\\.[\\w-]{43}',
  ],
  ['a JSON web token', 'eyJ[\\w-]{8,}\\.eyJ[\\w-]{8,}\\.[\\w-]*'],
];
const SHAPED = new RegExp(`(?<![\\w-])(?:-\\w)?(?:${SHAPES.map(([, pattern]) => `(${pattern})`).join('|')})`, 'g');

// The header alone, as in a note about key formats, is no key.
const PRIVATE_KEY =
  /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?=[^]{0,120}?[A-Za-z0-9+/]{16})[^]*?(?:-----END [A-Z0-9 ]{1,40}-----|$)/g;
// A password may hold a slash, as base 64 does, but a port and a path are none. Nor is a container image's tag.
const URL_USER = /:\/\/([^\s/"'<>]+|[\w.-]+:(?!\d+\/)[\w+=/-]{1,200})@(?!sha256:)/g;
const SCHEME_AND_TOKEN = /\b(?:Bearer|Basic) +([\w.~+/=-]{8,})/g;
const NAME_ENDING =
  /(?:pass(?:word|wd|phrase)?|pwd|secret|token|key|auth(?:orization)?|credentials?|cookie|sig(?:nature)?|pat)(?:\\?["'])?([ \t]{0,8}[:=][ \t]{0,8}|[ \t]{1,8})(?:(?:Bearer|Basic|Token) +)?/gi;
const VALUE = /\\"((?:[^"\\\n])*)|"((?:[^"\\\n]|\\.){0,4096})|'([^'\n]*)|([^\s"']+)/y;
const QUERY_VALUE = /([^\s"'&#]+)/y;
const REST_OF_LINE = /([^\r\n"']+)/y;

/** `${token}`, `<your key>`, `****`, `true`: these stand for a secret, or say that there is one. */
const STAND_IN =
  /^(?:\$[({].*|\$[a-z_]{0,40}(?:pass|pw|secret|token|key|auth)[a-z_]{0,40}|%\w+%|<(?:.*>|[a-z_ -]*)|\{(?:["'{].*|[\w. :-]*\}|[a-z_:]*)|\[.*\]|[*x.…]+|true|false|yes|no|on|off|none|null|required|optional|(?:os\.|process\.)(?:get)?env.*)[,;.)}]*$/i;
/** In capitals, since a password may well begin with a dollar sign. */
const VARIABLE = /^\$[A-Z_][A-Z0-9_]*[,;.)}]*$/;
const standsIn = (value: string): boolean => STAND_IN.test(value) || VARIABLE.test(value);

/** Words before `token` in machine learning and parsing, where a token is a piece of text. */
const OF_TEXT =
  /^(?:pad|padding|eos|bos|eot|unk|oov|sep|cls|class|mask|blank|start|end|stop|max|min|num|n|per|special|first|last|next|new|top|image|prompt|placeholder|target)$/;
const OF_SECRET_KEYS =
  /^(?:api|access|secret|private|licen[cs]e|account|subscription|encryption|signing|master|auth|app|client|wandb|openai)$/;

/** Too irregular to be a word, a number or a path. */
const looksRandom = (value: string): boolean =>
  value.length >= 16 &&
  /^[\w+/=.~%-]+$/.test(value) &&
  !/^[/.~]|\.[a-z]{2,5}$/.test(value) &&
  (value.slice(0, 256).match(/[A-Za-z]\d|\d[A-Za-z]|[a-z][A-Z]{2}/g)?.length ?? 0) >= 3 &&
  /[A-Za-z0-9]{10}/.test(value);

const looksLikePassword = (value: string): boolean => /^(?=.*\d)(?=.*[a-z])\S{6,200}$/i.test(value);

/** `sure` for `DB_PASSWORD` or `--api-key`; `maybe` for `--key` or `sig`, where the value has to decide. */
function secrecyOf(name: string): 'sure' | 'maybe' | undefined {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  const [last = '', before = ''] = words?.reverse() ?? [];
  if (before === 'no' || before === 'ask') return undefined;
  if (/(?:password|passwd|passphrase|secret|(?:api|access|secret)key|(?:auth|access|api)token)$/.test(last))
    return 'sure';
  if (last === 'token') return OF_TEXT.test(before) ? undefined : 'sure';
  if (last === 'key')
    return OF_SECRET_KEYS.test(before) ? 'sure' : before === '' || !/[a-z]/.test(name) ? 'maybe' : undefined;
  if (last === 'pass' || last === 'pwd')
    return /^(?:db|mysql|pg|smtp|ssh|admin|user|redis|proxy)$/.test(before) ? 'sure' : 'maybe';
  if (last === 'authorization' || last === 'cookie') return 'sure';
  return /^(?:auth|credentials?|sig|signature|pat)$/.test(last) ? 'maybe' : undefined;
}

/** Whether a setting of this name and value is a secret: `--api-key abc` is, `--max-tokens 512` is not. */
export function isSecretSetting(name: string, value: string): boolean {
  const secrecy = secrecyOf(name);
  if (secrecy === undefined || value === '' || standsIn(value)) return false;
  if (secrecy === 'sure')
    return !(/(?<!(?:auth|access|api)[_-]?)token$/i.test(name) && /^-?\d{1,7}[,;.]?$/.test(value));
  if (/auth$/i.test(name) && /^[\w.@-]+:[^/]/.test(value)) return true;
  // `pwd` may be a folder, and `--pass` a count or a stage.
  if (/^-*pwd$/i.test(name)) return !/^(?:[/.~`]|\w:[\\/])/.test(value);
  return looksRandom(value) || (/^--pass$/.test(name) && looksLikePassword(value));
}

/** In prose, a name is not enough: `password: see the vault` gives nothing away. */
const givesAway = (name: string, value: string): boolean =>
  secrecyOf(name) === 'sure' &&
  (looksRandom(value.replace(/[,;.)]$/, '')) || (/pass|pwd/i.test(name) && looksLikePassword(value)));

function* settings(text: string, prose: boolean): Generator<Span> {
  const endings = new RegExp(NAME_ENDING);
  for (let found; (found = endings.exec(text));) {
    // A bare `key` gives nothing away, and a run's facts can hold a million of them.
    if (prose && found[0].startsWith('key') && text[found.index - 1] === '"') continue;
    const before = text.slice(Math.max(0, found.index - 64), found.index);
    const [, lead = '', prefix = ''] = /(^|\n[ \t]*|[^\w.-])([\w.-]*)$/.exec(before) ?? [];
    const name = prefix + (/^\w+/.exec(found[0])?.[0] ?? '');
    const separator = found[1]?.trim();
    const start = endings.lastIndex;
    // Without `=` or `:`, only a flag has a value, and the next flag is not it.
    if (!secrecyOf(name) || (!separator && (!name.startsWith('-') || text[start] === '-'))) continue;
    const wholeLine = !prose && separator === ':' && /^(?:\n|$)/.test(lead) && !/["']/.test(text[start] ?? '');
    const pattern = lead === '?' || lead === '&' ? QUERY_VALUE : wholeLine ? REST_OF_LINE : VALUE;
    pattern.lastIndex = start;
    const value = pattern.exec(text)?.slice(1).find(Boolean);
    if (value === undefined) continue;
    const end = (endings.lastIndex = pattern.lastIndex);
    const isCode = found[1] === ' = ' && /^[\w.]+[([]|^(?:self|args|config)\./.test(text.slice(start, start + 64));
    if (!isCode && isSecretSetting(name, value) && (!prose || givesAway(name, value))) {
      yield { start: end - value.length, end, kind: `the value of ${name}` };
    }
  }
}

function* spans(text: string, prose: boolean): Generator<Span> {
  const last = (found: RegExpExecArray, part: string, kind: string, after = 0): Span => {
    const end = found.index + found[0].length - after;
    return { start: end - part.length, end, kind };
  };
  for (const found of matchesOf(SHAPED, text)) {
    const shape = found.findIndex((group, index) => index > 0 && group !== undefined);
    yield last(found, found[shape] ?? '', SHAPES[shape - 1]?.[0] ?? '');
  }
  if (text.includes('PRIVATE KEY')) {
    for (const found of text.matchAll(PRIVATE_KEY)) yield last(found, found[0], 'a private key');
  }
  for (const found of text.includes('://') ? text.matchAll(URL_USER) : []) {
    const user = found[1] ?? '';
    const password = /:(.+)/.exec(user)?.[1];
    if (password === undefined) {
      if (looksRandom(user)) yield last(found, user, 'a token in a URL', 1);
    } else if (!standsIn(password) && !/^\d+[?#]/.test(password) && !(prose && /^pass(?:word)?$/i.test(password))) {
      yield last(found, password, 'a password in a URL', 1);
    }
  }
  for (const found of matchesOf(SCHEME_AND_TOKEN, text)) {
    if (looksRandom(found[1] ?? '')) yield last(found, found[1] ?? '', 'an authorization token');
  }
  yield* settings(text, prose);
}

/** Every credential in prose has one of these. Most notes have none, and are spared compiling the patterns above. */
const CLUE = /\S{15}|:\/\/|pass|pwd/i;

/** The kind of the first recognisable credential in somebody's prose, such as "a GitHub token". Never the secret. */
export function findCredential(text: string): string | undefined {
  for (const { kind } of CLUE.test(text) ? spans(text, true) : []) return kind;
  return undefined;
}

/** A command line, settings file or URL with its credentials taken out, and what those were. */
export function redactText(text: string): { text: string; redacted: string[] } {
  const kinds = new Set<string>();
  let clean = '';
  let done = 0;
  for (const { start, end, kind } of [...spans(text, false)].sort((a, b) => a.start - b.start)) {
    if (start >= done) {
      clean += text.slice(done, start) + REDACTED;
      kinds.add(kind);
    }
    done = Math.max(done, end);
  }
  return { text: clean + text.slice(done), redacted: [...kinds] };
}
