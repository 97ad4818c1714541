import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

/** What the built command says of its own commands and keys. */
export function declarations() {
  const main = fileURLToPath(new URL('../../dist/cli/main.cjs', import.meta.url));
  const script = 'require(process.argv[1]).main(["__describe"]).then((status) => process.exit(status))';
  return JSON.parse(execFileSync(process.execPath, ['-e', script, main], { encoding: 'utf8' }));
}

export const BARE =
  'With no command it opens the TUI at a terminal, and prints the outline elsewhere. A command that takes text reads it from -m, from -F FILE, from standard input or from the git editor.';

export const EXIT_STATUS = [
  ['0', 'success'],
  ['1', '"no": diff found something, or verify or check failed'],
  ['2', 'a refusal, which changed nothing; its cause and the way out are on standard error'],
];
