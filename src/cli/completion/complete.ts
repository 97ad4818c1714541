import { firstLine, harmless } from '../../format/text.js';
import { type Field, kebab } from '../../verbs/support/fields.js';
import { declarationOf, everyCommand } from '../commands.js';
import { argumentsOf, COMMON, flagsOf } from '../options.js';
import { print } from '../output.js';
import { FILES, type Offer, valuesFor } from './values.js';

type Input = [key: string, field: Field];

const flagNamed = (flags: Input[], word: string) =>
  flags.find(([key, { short }]) => word === `--${kebab(key)}` || (short && word === `-${short}`));

/** Tells the words already typed apart: the arguments, the tree, and a flag that still waits for its value. */
function read(words: string[], flags: Input[]) {
  const given: string[] = [];
  let [waiting, tree]: [Input?, string?] = [];
  for (const word of words) {
    if (waiting?.[0] === 'tree') tree = word;
    if (word.startsWith('--tree=')) tree = word.slice('--tree='.length);
    const flag: Input | undefined = waiting ? undefined : flagNamed(flags, word);
    if (!waiting && !word.startsWith('-')) given.push(word);
    waiting = flag?.[1].form === 'flag' ? undefined : flag;
  }
  return { given, waiting, tree };
}

const commandOffers = async (): Promise<Offer[]> =>
  (await everyCommand()).flatMap(({ verbs }) => verbs.map(({ name, verb }): Offer => [name, verb.summary]));

/** What may stand in place of `typed`, after the words before it. */
async function offersFor(before: string[], typed: string): Promise<Offer[]> {
  const [name] = read(before, Object.entries(COMMON)).given;
  const verb = name === undefined ? undefined : await declarationOf(name);
  if (name !== undefined && !verb) return [];
  if (before.includes('--')) return [FILES];
  const flags = verb ? flagsOf(verb) : Object.entries(COMMON);
  const { given, waiting, tree } = read(before, flags);
  if (waiting) return valuesFor(waiting, typed, tree);

  const [, long, value] = /^(--[^=]+)=(.*)$/.exec(typed) ?? [];
  const joined = long && flagNamed(flags, long);
  if (joined) {
    const values = await valuesFor(joined, value!, tree);
    return values.map((offer) => (offer === FILES ? offer : [`${long}=${offer[0]}`, offer[1]]));
  }

  const flagOffers = flags.map(([key, { help }]): Offer => [`--${kebab(key)}`, help]);
  if (typed.startsWith('-')) return flagOffers;
  if (!verb || (name === 'help' && given.length === 1)) return commandOffers();
  const taken = argumentsOf(verb);
  const argument = taken[given.length - 1] ?? (taken.at(-1)?.[1].form === 'list' ? taken.at(-1) : undefined);
  return argument ? valuesFor(argument, typed, tree) : flagOffers;
}

/** Takes the words after `git somatize`, of which the last is being typed. */
export async function main(words: string[]): Promise<number> {
  const typed = words.at(-1) ?? '';
  const offers = await offersFor(words.slice(0, -1), typed);
  const lines = offers
    .filter((offer) => offer === FILES || offer[0].startsWith(typed))
    .map(([word, meaning]) => harmless(`${word}\t${firstLine(meaning).replaceAll('\t', ' ')}`).trimEnd());
  print(lines.join('\n'));
  return 0;
}
