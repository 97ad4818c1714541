import { Refusal } from './refusal.js';

const KiB = 1024;
const MiB = 1024 * KiB;

/** In bytes. */
export const LIMITS = {
  text: 64 * KiB,
  kept: 16 * MiB,
  line: MiB,
  /** Forges refuse large blobs, so a large write is several commits. */
  commit: 8 * MiB,
  /** An `apply` file or a bundle. */
  input: 256 * MiB,
} as const;

export const sizeInWords = (bytes: number): string => (bytes >= MiB ? `${bytes / MiB} MiB` : `${bytes / KiB} KiB`);

export const tooLarge = (what: string, limit: number, hint: string): Refusal =>
  new Refusal('too-large', `${what} is larger than the limit of ${sizeInWords(limit)}`, hint);

/** Whether the text is longer than `limit` as UTF-8. A UTF-16 unit takes one to three bytes, so few need encoding. */
export const exceeds = (text: string, limit: number): boolean =>
  text.length > limit || (text.length * 3 > limit && new TextEncoder().encode(text).length > limit);
