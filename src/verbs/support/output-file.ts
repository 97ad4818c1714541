import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { messageOf, Refusal } from '../../format/refusal.js';
import type { Session } from './session.js';

/** Writes where the user said, as a shell's `>` would: through a link, into a pipe, and keeping a file's mode. */
export function writeOutput(session: Session, file: string, content: string | Uint8Array): void {
  try {
    writeFileSync(resolve(session.cwd, file), content);
  } catch (error) {
    throw new Refusal('unwritable', `${file} cannot be written: ${messageOf(error)}`, 'Check the path.');
  }
}
