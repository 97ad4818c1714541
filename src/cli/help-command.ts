import { loadVerb } from '../verbs/registry.js';
import { FACES } from './faces.js';
import { generalHelp, verbHelp } from './help.js';
import { print } from './output.js';
import { unknownCommand } from './unknown.js';

export async function main(words: string[]): Promise<number> {
  const name = words.find((word) => !word.startsWith('-'));
  const verb = name === undefined ? undefined : await loadVerb(name);
  if (verb) print(await verbHelp(name!, verb, process.stdout.columns || 100));
  else if (name === undefined || name === 'help') print(await generalHelp());
  else if (Object.hasOwn(FACES, name)) return (await FACES[name]!.load()).main(['-h']);
  else throw unknownCommand(name);
  return 0;
}
