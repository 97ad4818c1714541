import { sha256 as digest } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

const encoder = new TextEncoder();
const scratch = new Uint8Array(1 << 16);

// A page hashes every line of its journal, and an array for each costs a tenth of its start.
const bytesOf = (text: string): Uint8Array =>
  text.length * 3 > scratch.length
    ? encoder.encode(text)
    : scratch.subarray(0, encoder.encodeInto(text, scratch).written);

/** Lower-case hex. Import it as `#sha256`, which picks the native implementation under Node. */
export const sha256 = (data: string | Uint8Array): string =>
  bytesToHex(digest(typeof data === 'string' ? bytesOf(data) : data));
