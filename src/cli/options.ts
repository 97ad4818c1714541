import { type Field, type Fields, flag, kebab, labelOf, text } from '../verbs/support/fields.js';
import type { Verb } from '../verbs/support/verb.js';

/** What every command takes. */
export const COMMON = {
  json: flag('print the result as JSON'),
  tree: text('use a named tree', { value: 'NAME' }),
  as: text("act as this author, not as git's", { value: 'NAME' }),
  help: flag('show this help', { short: 'h' }),
};

/** The options that the command adds to a verb's own. */
export function commandOptions(verb: Verb): Fields {
  const hasProse = Object.values(verb.input).some(({ prose }) => prose);
  return {
    ...(hasProse && { file: text('take the text from a file; - is standard input', { short: 'F', value: 'FILE' }) }),
    ...(verb.cutsLists && { all: flag('do not cut long lists short') }),
    ...(verb.journalOnly && { from: text('read the journal at an HTTP(S) URL, with no clone', { value: 'URL' }) }),
    ...COMMON,
  };
}

const offered = (fields: Fields) => Object.entries(fields).filter(([, field]) => !field.libraryOnly);

export const argumentsOf = ({ input }: Verb): [string, Field][] =>
  offered(input).filter(([, field]) => field.positional);

/** Every flag of a verb's command, its own first. */
export const flagsOf = (verb: Verb): [string, Field][] =>
  offered({ ...verb.input, ...commandOptions(verb) }).filter(([, field]) => !field.positional && !field.trailing);

export const flagInWords = (key: string, { short, form, value = 'VALUE' }: Field): string =>
  `${short ? `-${short}, ` : ''}--${kebab(key)}${form === 'flag' ? '' : ` ${value}`}`;

export const meaningOf = ({ help, choices, form, positional, trailing }: Field): string =>
  `${help}${choices ? ` (${choices.join(', ')})` : ''}${form === 'list' && !positional && !trailing ? '; repeat for several' : ''}`;

export function usageOf(name: string, verb: Verb): string {
  const word = ([key, field]: [string, Field]) => {
    const label = field.choices && field.choices.length <= 4 ? field.choices.join('|') : labelOf(key, field);
    const many = field.form === 'list' ? `${label}...` : label;
    return field.required ? many : `[${many}]`;
  };
  const needed = flagsOf(verb).filter(([, field]) => field.required);
  const trailing = offered(verb.input).filter(([, field]) => field.trailing);
  return [
    `git somatize ${name}`,
    ...argumentsOf(verb).map(word),
    ...needed.map(([key, field]) => flagInWords(key, field)),
    '[OPTIONS]',
    ...trailing.map((entry) => `-- ${word(entry)}`),
  ].join(' ');
}
