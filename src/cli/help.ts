import yargs from 'yargs';
import { type Field, kebab, labelOf } from '../verbs/support/fields.js';
import { aboutVerb, type Verb } from '../verbs/support/verb.js';
import { everyCommand } from './commands.js';
import { argumentsOf, flagsOf, meaningOf, usageOf } from './options.js';

export const ABOUT = 'Version the reasoning of an investigation beside its code.';

export const FIRST_STEPS = [
  'ask why-recall -m "What holds recall at 0.61?"',
  'suppose too-strict --under why-recall -m "The threshold drops short documents."',
  'tried at-2.0 --under too-strict --cites HEAD -m "Threshold 2.0"',
  'found short-lost --under at-2.0 --validates too-strict -m "Short documents are lost."',
  'moves',
];

export async function generalHelp(): Promise<string> {
  const row = (name: string, summary: string) => `  ${name.padEnd(11)} ${summary}`;
  const groups = await everyCommand();
  return [
    `usage: git somatize COMMAND [--json] [--tree NAME] [--as NAME] [-h]\n\n${ABOUT}`,
    ...groups.map(({ heading, verbs }) =>
      [heading, ...verbs.map(({ name, verb }) => row(name, verb.summary))].join('\n'),
    ),
    ['Examples', ...FIRST_STEPS.map((step) => `  git somatize ${step}`)].join('\n'),
    'Exit status: 0 for success, 1 for "no", 2 for a refusal that changed nothing.',
  ].join('\n\n');
}

const described = (field: Field): string =>
  (field.form === 'flag' || field.positional ? '' : `${field.value ?? 'VALUE'}: `) + meaningOf(field);

export async function verbHelp(name: string, verb: Verb, columns: number): Promise<string> {
  const given = argumentsOf(verb).map(([key, field]) => `  ${labelOf(key, field).padEnd(10)} ${described(field)}`);
  const command = yargs([])
    .locale('en')
    .help(false)
    .version(false)
    .wrap(Math.min(columns, 100))
    .usage(
      [`usage: ${usageOf(name, verb)}`, aboutVerb(verb), given.length > 0 && `Arguments:\n${given.join('\n')}`]
        .filter(Boolean)
        .join('\n\n'),
    );
  for (const [key, field] of flagsOf(verb))
    command.option(kebab(key), { alias: field.short, describe: described(field) });
  // Examples are for pasting, so they are not wrapped.
  return [
    await command.getHelp(),
    ['Examples:', ...verb.examples.map((example) => `  git somatize ${example}`)].join('\n'),
  ].join('\n\n');
}
