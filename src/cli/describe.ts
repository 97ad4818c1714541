import { VERSION } from '../journal/build.js';
import { SECTIONS } from '../tui/keys.js';
import { type Field, labelOf } from '../verbs/support/fields.js';
import { aboutVerb } from '../verbs/support/verb.js';
import { everyCommand, ownFlagsOf } from './commands.js';
import { ABOUT, FIRST_STEPS } from './help.js';
import { COMMON, flagInWords, meaningOf, usageOf } from './options.js';
import { print } from './output.js';

const isArgument = ({ positional, trailing, libraryOnly }: Field) => (positional || trailing) && !libraryOnly;

const inputOf = ([key, field]: [string, Field]) => ({
  label: isArgument(field) ? labelOf(key, field) : flagInWords(key, field),
  meaning: meaningOf(field),
});

/** Prints every declaration as JSON. The manual page and the reference pages are made from it. */
export async function main(): Promise<number> {
  const groups = (await everyCommand()).map(({ heading, verbs }) => ({
    heading,
    commands: verbs.map(({ name, verb }) => ({
      name,
      usage: usageOf(name, verb),
      about: aboutVerb(verb),
      inputs: [...Object.entries(verb.input).filter(([, field]) => isArgument(field)), ...ownFlagsOf(verb)].map(
        inputOf,
      ),
      examples: verb.examples,
    })),
  }));
  const common = Object.entries(COMMON).map(inputOf);
  print(JSON.stringify({ version: VERSION, about: ABOUT, firstSteps: FIRST_STEPS, common, groups, keys: SECTIONS }));
  return 0;
}
