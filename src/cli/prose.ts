import { isatty } from 'node:tty';
import { LIMITS } from '../format/limits.js';
import type { Refusal } from '../format/refusal.js';
import { editText } from '../git/editor.js';
import { readText } from '../verbs/support/files.js';
import { badInput } from '../verbs/support/input.js';
import type { Session } from '../verbs/support/session.js';
import type { Verb } from '../verbs/support/verb.js';
import { textTooLarge } from '../verbs/support/writing.js';

export interface Prose {
  key: string;
  text: string;
  /** Where the editor left it. */
  savedAs?: string;
}

/** The text that -m did not give: from -F, from standard input, or from git's editor. */
export async function gatherProse(
  session: Session,
  name: string,
  verb: Verb,
  input: Record<string, unknown>,
  file?: string,
): Promise<Prose | undefined> {
  const [key, field] = Object.entries(verb.input).find(([, { prose }]) => prose) ?? [];
  if (!key) return undefined;
  if (input[key] !== undefined) {
    if (file !== undefined) throw badInput(name, '-m and -F both give the text', 'Use one of them.');
    return undefined;
  }
  if (file === undefined && !field!.prose!(input)) return undefined;
  // Line ends and outer space are dropped before the text is measured, so the file may be somewhat larger.
  const read = (from: string | undefined) =>
    readText(session, { file: from, limit: 2 * LIMITS.text, hint: '' }).catch((error: Refusal) => {
      throw error.code === 'too-large' ? textTooLarge() : error;
    });
  if (file !== undefined) return { key, text: await read(file) };
  const piped = isatty(0) ? '' : await read(undefined);
  // With nobody at a terminal, only an editor that was asked for by name is started.
  if (piped.trim() !== '' || !(isatty(0) || session.env.GIT_EDITOR)) return { key, text: piped };
  const draft = (await verb.draftOfProse?.(session, input)) ?? '';
  return { key, ...(await editText(session.repo, draft, `git somatize ${name}: write ${field!.help}.`)) };
}
