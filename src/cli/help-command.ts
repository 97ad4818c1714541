import { declarationOf } from './commands.js';
import { generalHelp, verbHelp } from './help.js';
import { print } from './output.js';
import { unknownCommand } from './unknown.js';

export async function main(words: string[]): Promise<number> {
  const name = words.find((word) => !word.startsWith('-')) ?? 'help';
  const verb = await declarationOf(name);
  if (!verb) throw unknownCommand(name);
  print(await (name === 'help' ? generalHelp() : verbHelp(name, verb, process.stdout.columns || 100)));
  return 0;
}
