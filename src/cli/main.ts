import { VERSION } from '../journal/build.js';
import { loadVerb } from '../verbs/registry.js';
import { runCommand } from './command.js';
import { FACES } from './faces.js';
import { fail, print } from './output.js';
import { unknownCommand } from './unknown.js';

const TAKES_VALUE = ['--tree', '--as', '--from'];

/** Options may stand before the command as well as after it. */
function splitCommand(words: string[]): { name: string | undefined; rest: string[] } {
  let at = 0;
  while (words[at]?.startsWith('-')) at += TAKES_VALUE.includes(words[at]!) ? 2 : 1;
  return { name: words[at], rest: words.toSpliced(at, 1) };
}

async function dispatch(words: string[]): Promise<number> {
  const { name, rest } = splitCommand(words);
  if (name === undefined) {
    if (!rest.includes('--version')) return (await import('./bare.js')).main(rest);
    print(`git-somatize ${VERSION}`);
    return 0;
  }
  if (Object.hasOwn(FACES, name)) return (await FACES[name]!.load()).main(rest);
  const verb = await loadVerb(name);
  if (!verb) throw unknownCommand(name);
  return runCommand(name, verb, rest);
}

/** Runs `git somatize` with the words after it, and gives the exit status. */
export async function main(words: string[]): Promise<number> {
  const ours = words.includes('--') ? words.slice(0, words.indexOf('--')) : words;
  return dispatch(words).catch((error) => fail(error, ours.includes('--json')));
}
