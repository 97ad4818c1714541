import { hookFaces } from './faces-hooks.js';
import { shellFaces } from './faces-shell.js';

/** A command that is not a verb: it has no result, and no place in the library. */
export interface Face {
  /** Left out for the commands that only other programs call. */
  summary?: string;
  /** Takes the words after its name, and gives the exit status. */
  load(): Promise<{ main(words: string[]): Promise<number> }>;
}

export const FACES: Record<string, Face> = {
  mcp: {
    summary: 'Serve the reasoning to a coding agent, over the Model Context Protocol',
    load: () => import('./mcp-command.js'),
  },
  ...hookFaces,
  ...shellFaces,
  help: { summary: 'Explain one command, with examples', load: () => import('./help-command.js') },
};
