import parser from 'yargs-parser/browser';
import { firstLine } from '../format/text.js';
import { didYouMean, nearMisses } from '../reasoning/lookup.js';
import { type Field, kebab } from '../verbs/support/fields.js';
import { badInput } from '../verbs/support/input.js';
import type { Verb } from '../verbs/support/verb.js';
import { argumentsOf, flagsOf } from './options.js';

// Every convenience that would change what was typed is off: 0.10 is a name, and "- first" is a message.
const AS_TYPED = {
  'boolean-negation': false,
  'camel-case-expansion': false,
  'dot-notation': false,
  'greedy-arrays': false,
  'nargs-eats-options': true,
  'parse-numbers': false,
  'parse-positional-numbers': false,
  'populate--': true,
  'short-option-groups': false,
  'strip-aliased': true,
  'unknown-options-as-args': true,
};

function valueOf(name: string, key: string, field: Field, typed: unknown): unknown {
  if (field.form === 'flag') return true;
  const values = [typed].flat().map(String);
  if (field.form === 'list') return values;
  // As in git commit, each -m is a paragraph.
  if (field.prose) return values.join('\n\n');
  if (values.length > 1) throw badInput(name, `--${kebab(key)} is given twice`);
  return field.form === 'number' ? (values[0]!.trim() === '' ? NaN : Number(values[0])) : values[0];
}

function inOurWords(complaint: string): string {
  const [, lacking, key] = /^(?:(Not enough arguments following)|Argument unexpected for): (.+)/.exec(complaint) ?? [];
  return key ? `${key.length > 1 ? '--' : '-'}${key} ${lacking ? 'needs a' : 'takes no'} value` : complaint;
}

/** A verb's command line as named inputs. */
export function parseArguments(name: string, verb: Verb, words: string[]): Record<string, unknown> {
  const flags = flagsOf(verb);
  const longs = (wanted: (field: Field) => boolean) =>
    flags.filter(([, field]) => wanted(field)).map(([key]) => kebab(key));
  const { argv, error } = parser.detailed(words, {
    string: longs(({ form }) => form !== 'flag'),
    boolean: longs(({ form }) => form === 'flag'),
    narg: Object.fromEntries(flags.map(([key, { form }]) => [kebab(key), form === 'flag' ? 0 : 1])),
    alias: Object.fromEntries(
      flags.map(([key, { short, also = [] }]) => [kebab(key), short ? [short, ...also] : also]),
    ),
    configuration: AS_TYPED,
  });
  const { _: loose, '--': afterDashes = [], ...named } = argv;
  if (named.help) return { help: true };
  if (error) throw badInput(name, inOurWords(error.message));

  const trailing = Object.keys(verb.input).find((key) => verb.input[key]!.trailing);
  const misplaced = trailing && !words.includes('--') ? 'Put the command after --' : undefined;
  const unknown = (word: string) => {
    const near = nearMisses(
      word.split('=')[0]!,
      longs(() => true).map((long) => `--${long}`),
    );
    return badInput(
      name,
      `${name} has no option ${firstLine(word.split('=')[0]!)}`,
      [didYouMean(near), misplaced].filter(Boolean).join('\n') || undefined,
    );
  };
  const plain: string[] = [];
  for (const word of loose.map(String)) {
    // Git lets a value touch its short flag: -m"text".
    const touching = /^-\w./s.test(word) && flags.find(([, { short, form }]) => short === word[1] && form !== 'flag');
    if (touching) named[kebab(touching[0])] = [named[kebab(touching[0])] ?? [], word.slice(2)].flat();
    // A sentence may start with a dash: "-5% loss is fine".
    else if (/^(?:-[^\s-]\S*$|--[^\s=]+(?:=|$))/.test(word)) throw unknown(word);
    else plain.push(word);
  }

  const input: Record<string, unknown> = {};
  for (const [long, typed] of Object.entries(named)) {
    const [key, field] = flags.find(([each]) => kebab(each) === long) ?? [];
    if (!key) throw unknown(`--${long}`);
    input[key] = valueOf(name, key, field!, typed);
  }
  if (trailing) input[trailing] = afterDashes;
  else plain.push(...afterDashes.map(String));
  for (const [key, { form }] of argumentsOf(verb)) input[key] = form === 'list' ? plain.splice(0) : plain.shift();
  if (plain.length > 0) {
    const hint = misplaced ?? `Text with spaces needs quotes. See: git somatize ${name} -h`;
    throw badInput(name, `${name} does not expect ${JSON.stringify(firstLine(plain[0]!))}`, hint);
  }
  return input;
}
