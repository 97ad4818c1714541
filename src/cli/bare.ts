import { isatty } from 'node:tty';
import { NO_MOVES } from '../drawing/words.js';
import { Refusal } from '../format/refusal.js';
import moves from '../verbs/moves.js';
import type { Verb } from '../verbs/support/verb.js';
import { parseArguments } from './arguments.js';
import { runCommand, sessionOptions } from './command.js';
import { paintFor } from './output.js';

const help = async () => (await import('./help-command.js')).main([]);

/** With nothing to outline, whoever typed the bare command is new to it. */
const outlineOrHelp: typeof moves = {
  ...moves,
  async print(...asked) {
    const outline = await moves.print!(...asked);
    return outline === NO_MOVES ? `${outline}\n\n${await (await import('./help.js')).generalHelp()}` : outline;
  },
};

const isInteractive = () => isatty(0) && isatty(1) && process.env.TERM !== 'dumb';

async function show(words: string[]): Promise<number> {
  const { tree, as, ...others } = parseArguments('moves', moves as Verb, words);
  // Any other option, such as --json or --at, is one of the outline's.
  if (!isInteractive() || Object.values(others).some((value) => value !== undefined))
    return runCommand('moves', outlineOrHelp as Verb, words);
  const options = sessionOptions({ tree: tree as string | undefined, as: as as string | undefined });
  return (await import('../tui/main.js')).main(options, paintFor);
}

/** `git somatize` with no command: the TUI at a terminal, the outline elsewhere, the help outside a repository. */
export async function main(words: string[]): Promise<number> {
  if (words.includes('-h') || words.includes('--help')) return help();
  try {
    return await show(words);
  } catch (error) {
    if (error instanceof Refusal && error.code === 'not-a-repository' && words.length === 0) return help();
    throw error;
  }
}
