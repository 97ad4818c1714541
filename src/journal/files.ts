import {
  accessSync,
  closeSync,
  constants,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { crc32 } from 'node:zlib';
import { ifPossible } from '../format/possible.js';

export const TEMPORARY = '.tmp';

/** Writes a file that is known to be open, or gives what to write there. */
type Filler = (descriptor: number) => Uint8Array | void;

/** Replaces a file in one step, so that a reader sees all of the old one or all of the new. */
export function replaceFile(path: string, content: string | Uint8Array | Filler): void {
  const temporary = `${path}.${process.pid}-${Math.random().toString(36).slice(2)}${TEMPORARY}`;
  mkdirSync(dirname(path), { recursive: true });
  const descriptor = openSync(temporary, 'wx');
  try {
    writeFileSync(descriptor, (typeof content === 'function' ? content(descriptor) : content) ?? '');
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  } finally {
    closeSync(descriptor);
  }
}

/** For a few bytes of fixed length. Ext4 flushes a file that is renamed over another, which costs half a write. */
export function overwriteFile(path: string, content: string): void {
  mkdirSync(dirname(path), { recursive: true });
  const descriptor = openSync(path, constants.O_WRONLY | constants.O_CREAT);
  try {
    writeFileSync(descriptor, content);
  } finally {
    closeSync(descriptor);
  }
}

const checksummed = (json: string): string => `${crc32(json)}\n${json}`;

export const saveChecksummed = (path: string, value: unknown): void =>
  replaceFile(path, checksummed(JSON.stringify(value)));

/** What `saveChecksummed` left there, unless that is absent or damaged. */
export function loadChecksummed<T>(path: string): T | undefined {
  const text = ifPossible(() => readFileSync(path, 'utf8')) ?? '';
  const json = text.slice(text.indexOf('\n') + 1);
  return text === checksummed(json) ? (JSON.parse(json) as T) : undefined;
}

const allows = (mode: number) => (path: string) => ifPossible(() => (accessSync(path, mode), true)) ?? false;

export const isWritable = allows(constants.W_OK);
export const isExecutable = allows(constants.X_OK);
