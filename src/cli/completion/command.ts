import { choice, required } from '../../verbs/support/fields.js';
import { parseInput } from '../../verbs/support/input.js';
import { defineVerb, type Verb } from '../../verbs/support/verb.js';
import { parseArguments } from '../arguments.js';
import { FACES } from '../faces.js';
import { print } from '../output.js';
import { SCRIPTS } from './scripts.js';

export const declared = defineVerb({
  summary: FACES.completion!.summary!,
  details:
    "It completes commands, flags, choices, move names and revisions, after git-somatize and after git somatize. Bash needs git's own completion, and loads the file through bash-completion; without that, source it from .bashrc. For zsh, the folder must be in fpath before compinit runs. The script asks the program each time, so it needs no update.",
  examples: [
    'completion bash > ~/.local/share/bash-completion/completions/git-somatize',
    'completion zsh > ~/.zfunc/_git-somatize',
    'completion fish > ~/.config/fish/conf.d/git-somatize.fish',
  ],
  input: { shell: required(choice('the shell', ['bash', 'zsh', 'fish'], { positional: true, value: 'SHELL' })) },
  run: async () => {},
});

export async function main(words: string[]): Promise<number> {
  const { help, shell } = parseArguments('completion', declared as Verb, words);
  if (help) return (await import('../help-command.js')).main(['completion']);
  print(SCRIPTS[parseInput('completion', declared.input, { shell }).shell]);
  return 0;
}
