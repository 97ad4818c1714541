import { Refusal } from '../format/refusal.js';
import moves from '../verbs/moves.js';
import type { Verb } from '../verbs/support/verb.js';
import { runCommand } from './command.js';

const help = async () => (await import('./help-command.js')).main([]);

/** `git somatize` with no command: the outline, or the help where there is no repository to read. */
export async function main(words: string[]): Promise<number> {
  if (words.includes('-h') || words.includes('--help')) return help();
  try {
    return await runCommand('moves', moves as Verb, words);
  } catch (error) {
    if (error instanceof Refusal && error.code === 'not-a-repository' && words.length === 0) return help();
    throw error;
  }
}
