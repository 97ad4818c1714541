import type { Face } from './faces.js';

export const shellFaces: Record<string, Face> = {
  completion: {
    summary: 'Print the completion script for bash, zsh or fish',
    load: () => import('./completion/command.js'),
  },
  // The completion scripts call this one, and the build makes the manual from the next.
  __complete: { load: () => import('./completion/complete.js') },
  __describe: { load: () => import('./describe.js') },
};
