import { buffer } from 'node:stream/consumers';
import git, { type HttpClient } from 'isomorphic-git';
import web from 'isomorphic-git/http/web';
import { sizeInWords } from '../format/limits.js';
import { messageOf, Refusal } from '../format/refusal.js';
import { memoryFs } from './memory-fs.js';

export interface Login {
  username: string;
  password: string;
}

/** The objects that one ref reaches, fetched into memory with no git binary. */
export interface Fetched {
  /** Nothing if the remote lacks the ref. */
  tip: string | undefined;
  read(id: string): Promise<Uint8Array>;
  /** A blob by its path in a commit or a tree, if it is there. */
  blob(id: string, path: string): Promise<Uint8Array | undefined>;
}

const SILENCE = 30_000;
const MOST_FETCHED = 512 * 1024 * 1024;

/**
 * isomorphic-git fails on a remote whose HEAD names no branch, as after a push of `main` to one made with `master`. So
 * a list of refs that does not start with HEAD is given one, among the capabilities on its first line.
 */
async function* withHead(refs: AsyncIterable<Uint8Array>) {
  const head = 'symref=HEAD:refs/heads/unborn ';
  const listing = (await buffer(refs))
    .toString('latin1')
    .replace(
      /(?<=\n0000)([0-9a-f]{4})([0-9a-f]{40} refs\/[^\0\n]+\0)/,
      (_, length: string, first: string) =>
        (parseInt(length, 16) + head.length).toString(16).padStart(4, '0') + first + head,
    );
  yield Buffer.from(listing, 'latin1');
}

/** Gives up on a server that falls silent, or sends more than memory should hold. */
function guardedClient(): HttpClient & { signal: AbortSignal; done(): void } {
  const stopping = new AbortController();
  const timer = setTimeout(() => stopping.abort(new Error('it did not answer in time')), SILENCE);
  let size = 0;
  async function* counted(body: AsyncIterable<Uint8Array>, isLast: boolean) {
    for await (const chunk of body) {
      timer.refresh();
      if ((size += chunk.length) > MOST_FETCHED) {
        stopping.abort(new Error(`its journal is larger than ${sizeInWords(MOST_FETCHED)}, so clone it instead`));
      }
      yield chunk;
    }
    // What follows is work of our own, however long it takes.
    if (isLast) clearTimeout(timer);
  }
  return {
    signal: stopping.signal,
    done: () => clearTimeout(timer),
    async request(request) {
      const response = await web.request({ ...request, signal: stopping.signal });
      const isPack = request.method === 'POST';
      const body = counted(response.body!, isPack);
      return { ...response, body: isPack ? body : withHead(body) };
    },
  };
}

function refusalFor(url: string, error: unknown): Refusal {
  const { data, cause } = error as { data?: { statusCode?: number }; cause?: unknown };
  if ([401, 403].includes(data?.statusCode ?? 0)) {
    const hint = 'Give a token that may read it: in SOMATIZE_TOKEN for the command, or as `token` in the library.';
    return new Refusal('not-authorised', `${url} wants a token, or refused the one given`, hint);
  }
  if (/40 character|[0-9a-f]{64}/.test(messageOf(error))) {
    return new Refusal('remote-failed', `${url} is a SHA-256 repository, which only git can read`, 'Clone it instead.');
  }
  const reason = messageOf(cause ?? error).split('\n')[0];
  return new Refusal('remote-failed', `${url}: ${reason}`, 'Give the URL that git clone would take.');
}

export async function fetchOverHttp(url: string, ref: string, login: Login | undefined): Promise<Fetched> {
  const store = { fs: memoryFs(), gitdir: '/git', cache: {} };
  const http = guardedClient();
  let tip;
  try {
    await git.init({ ...store, bare: true });
    const wanted = { url, ref, remoteRef: ref, singleBranch: true };
    tip = (await git.fetch({ ...store, ...wanted, http, onAuth: () => login })).fetchHead ?? undefined;
  } catch (error) {
    if (!(error instanceof git.Errors.NotFoundError && error.data.what === ref)) {
      throw refusalFor(url, http.signal.reason ?? error);
    }
  } finally {
    http.done();
  }
  return {
    tip,
    read: async (oid) => (await git.readObject({ ...store, oid, format: 'content' })).object as Uint8Array,
    blob: (oid, filepath) =>
      git.readBlob({ ...store, oid, filepath }).then(
        ({ blob }) => blob,
        () => undefined,
      ),
  };
}
