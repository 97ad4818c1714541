import { writeSync } from 'node:fs';
import { isatty } from 'node:tty';
import { COLOURED, type Paint, PLAIN } from '../drawing/paint.js';
import { messageOf, Refusal } from '../format/refusal.js';
import { harmless, harmlessJson } from '../format/text.js';
import type { Config } from '../git/config.js';
import type { Output } from '../verbs/support/verb.js';

/** Writes all of it before returning, so that exiting cannot cut it short. A reader that has gone is no error. */
function writeAll(descriptor: 1 | 2, output: string | Uint8Array): void {
  const bytes = typeof output === 'string' ? Buffer.from(output.endsWith('\n') ? output : `${output}\n`) : output;
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EPIPE' || (descriptor === 2 && code !== 'EAGAIN')) return;
      if (code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** Text gets a final newline. It must already be harmless. */
export function print(output: Output): void {
  for (const piece of typeof output === 'string' ? [output] : output) if (piece.length > 0) writeAll(1, piece);
}

export const notice = (text: string): void => writeAll(2, harmless(text));

/** Tells of a failure, and gives its exit status. */
export function fail(error: unknown, json: boolean): number {
  const isSystem = error instanceof Error && 'syscall' in error;
  const refusal =
    error instanceof Refusal
      ? error
      : isSystem
        ? new Refusal('system', error.message, 'Mend that, and try again.')
        : new Refusal(
            'internal',
            `git-somatize itself failed: ${messageOf(error)}`,
            'Please report it. SOMATIZE_DEBUG=1 shows where.',
          );
  if (process.env.SOMATIZE_DEBUG && error instanceof Error) notice(error.stack ?? '');
  const { code, message, hint, details } = refusal;
  notice([`error: ${message}`, ...hint.split('\n').map((line) => `hint: ${line}`)].join('\n'));
  if (json && !isSystem) print(harmlessJson({ error: { code, message, hint, details } }));
  return 2;
}

/** Colour as git would have it. */
export function paintFor(config: Config | undefined): Paint {
  const setting = config?.get('color.somatize') ?? config?.get('color.ui') ?? 'auto';
  if (setting === 'always') return COLOURED;
  const wanted = !/^(never|false|no|off|0)$/.test(setting) && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  return wanted && isatty(1) ? COLOURED : PLAIN;
}
