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
  completion: {
    summary: 'Print the completion script for bash, zsh or fish',
    load: () => import('./completion/command.js'),
  },
  help: { summary: 'Explain one command, with examples', load: () => import('./help-command.js') },
  // For the hooks, for the completion scripts, and for the build, which makes the manual.
  hook: { load: () => import('./hooks/main.js') },
  __complete: { load: () => import('./completion/complete.js') },
  __describe: { load: () => import('./describe.js') },
};

/** Those that a person would type. */
export const FACE_NAMES = Object.keys(FACES).filter((name) => FACES[name]!.summary);
