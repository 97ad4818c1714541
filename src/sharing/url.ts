import { unescape } from 'node:querystring';
import { brokenChain } from '../format/chain.js';
import { COMMIT_LIMIT, contentOf, EVENTS_FILE, KEPT_FOLDER, parseCommit } from '../format/commit.js';
import { LIMITS } from '../format/limits.js';
import { Refusal } from '../format/refusal.js';
import { type Fetched, fetchOverHttp, type Login } from '../git/over-http.js';
import type { JournalReader } from '../journal/reader.js';
import { type JournalSource, readWhole } from '../journal/reading.js';
import { treeRef } from '../journal/refs.js';
import type { Investigation } from '../reasoning/investigation.js';

export interface UrlOptions {
  tree?: string;
  /** Sent as the password if the server asks for one. */
  token?: string;
  /** The name that goes with the token, for a server that minds. */
  username?: string;
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** The URL without its credentials, which must never reach a message, and the credentials. */
function parse(typed: string, { token, username }: UrlOptions): { url: string; login: Login | undefined } {
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw new Refusal(
      'bad-input',
      'a journal is read from an http:// or https:// URL',
      'For any other, use git clone.',
    );
  }
  const [name, password] = [url.username, url.password].map((part) => unescape(part));
  const given = name ? { username: name, password: password || (token ?? '') } : undefined;
  const login = given ?? (token ? { username: username ?? 'x-access-token', password: token } : undefined);
  if (token && url.protocol === 'http:' && !LOOPBACK.test(url.hostname)) {
    throw new Refusal('bad-input', 'a token is not sent over plain HTTP', 'Use an https:// URL.');
  }
  return { url: url.origin + url.pathname.replace(/\/+$/, ''), login };
}

function sourceIn({ read, blob }: Fetched): JournalSource {
  const commitAt = async (id: string) => {
    const raw = await read(id).catch(() => undefined);
    if (!raw || raw.length > COMMIT_LIMIT) throw brokenChain({ commit: id }, `it is ${raw ? 'too large' : 'missing'}`);
    const text = Buffer.from(raw).toString();
    return { ...parseCommit(id, text), content: contentOf(text) };
  };
  return {
    // A journal from a URL is read once and whole, so there is never a base.
    async commits(tip, _, take) {
      const reached = new Set([tip]);
      for (const id of reached) {
        const commit = await commitAt(id);
        const events = await blob(commit.content, EVENTS_FILE);
        if (events && events.length > LIMITS.commit) throw brokenChain({ commit: id }, `${EVENTS_FILE} is too large`);
        take({ ...commit, events });
        for (const parent of commit.parents) reached.add(parent);
      }
    },
    headOf: async (id) => (await commitAt(id)).head,
    async kept(commit, digest, most) {
      const bytes = await blob(commit, `${KEPT_FOLDER}/${digest}`);
      return bytes && bytes.length <= most ? bytes : undefined;
    },
  };
}

/** The journal at a URL, as it is now. Nothing is written to disk, and git is not needed. */
export async function journalAt(typed: string, options: UrlOptions): Promise<JournalReader> {
  const { url, login } = parse(typed, options);
  const ref = treeRef(options.tree);
  const fetched = await fetchOverHttp(url, ref, login);
  const { tip } = fetched;
  if (!tip)
    throw new Refusal('no-journal', `${url} has no ${ref}`, 'Check the URL, and that the reasoning was pushed.');
  const source = sourceIn(fetched);
  let tree: Promise<Investigation> | undefined;
  return {
    source,
    tip: async () => tip,
    read: () => (tree ??= readWhole(source, tip).then((whole) => whole.tree)),
    whole: (_, reading) => reading(),
    close: async () => {},
  };
}
