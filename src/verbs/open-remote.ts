import type { UrlOptions } from '../sharing/url.js';
import { type Tree, treeFor } from './library.js';
import { type OpenOptions, Session } from './support/session.js';

export type RemoteOptions = UrlOptions & Pick<OpenOptions, 'as' | 'now' | 'onNotice'>;

/** Reads the journal at an HTTP(S) URL into memory, with no clone and no git. Verbs that need a repository refuse. */
export const openRemote = async (url: string, options: RemoteOptions = {}): Promise<Tree> =>
  treeFor(await Session.openUrl(url, options));
