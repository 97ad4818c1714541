import { createReadStream, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { tooLarge } from '../../format/limits.js';
import { ifPossible } from '../../format/possible.js';
import { messageOf, Refusal } from '../../format/refusal.js';
import type { Session } from './session.js';

export interface Wanted {
  /** A path from the session's folder. Nothing, or `-`, is standard input. */
  file: string | undefined;
  limit: number;
  /** What to do about a file past the limit. */
  hint: string;
}

export const nameOfInput = (file: string | undefined): string =>
  file === undefined || file === '-' ? 'standard input' : file;

/** A user's file, refused quickly if it is past the limit. */
export async function readBytes(session: Session, { file, limit, hint }: Wanted): Promise<Buffer> {
  const path = file === undefined || file === '-' ? undefined : resolve(session.cwd, file);
  const refusal = () => tooLarge(nameOfInput(file), limit, hint);
  try {
    const stats = path === undefined ? undefined : statSync(path);
    if (stats && stats.size > limit) throw refusal();
    if (stats?.isFile()) return readFileSync(path!);
    const stream = path === undefined ? session.options.terminal?.streams.stdin : createReadStream(path);
    if (!stream) throw new Refusal('bad-input', 'there is nothing to read', 'Name a file.');
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      if ((size += chunk.length) > limit) throw refusal();
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal('unreadable', `${nameOfInput(file)} cannot be read: ${messageOf(error)}`, 'Check the path.');
  }
}

/** Nothing if the bytes are not UTF-8. A byte order mark is dropped. */
export const decoded = (bytes: Uint8Array): string | undefined =>
  ifPossible(() => new TextDecoder('utf-8', { fatal: true }).decode(bytes));

export async function readText(session: Session, wanted: Wanted): Promise<string> {
  const text = decoded(await readBytes(session, wanted));
  if (text !== undefined) return text;
  throw new Refusal('not-utf-8', `${nameOfInput(wanted.file)} is not UTF-8 text`, 'Save it as UTF-8.');
}
