import { defineVerb, type Verb } from '../verbs/support/verb.js';
import { parseArguments } from './arguments.js';
import { sessionOptions } from './command.js';
import { FACES } from './faces.js';

export const declared = defineVerb({
  summary: FACES.mcp!.summary!,
  details:
    'It speaks over standard input and output, runs no programs and sends nothing to a remote. --as is the author of what it writes.',
  examples: ['mcp --as coding-agent'],
  input: {},
  run: async () => {},
});

export async function main(words: string[]): Promise<number> {
  const input = parseArguments('mcp', declared as Verb, words);
  if (input.help) return (await import('./help-command.js')).main(['mcp']);
  const { as, tree } = sessionOptions(input);
  await (await import('../mcp/server.js')).serve({ as, tree });
  return 0;
}
