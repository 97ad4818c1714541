import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { type Field, kebab } from '../verbs/support/fields.js';
import { aboutVerb, type Verb } from '../verbs/support/verb.js';

/** Few, since every tool's description costs an agent room. None reads a file, runs a program or reaches a remote. */
export const TOOL_NAMES = [
  'brief',
  'search',
  'status',
  'moves',
  'show',
  'ask',
  'suppose',
  'tried',
  'found',
  'decide',
  'says',
  'verdict',
  'take',
  'release',
  'order',
];

/** The session refuses the first in any case, and taking another's lease is for a person to do. */
export const WITHHELD = ['unchecked', 'force'];

const TYPES = {
  text: { type: 'string' },
  list: { type: 'array', items: { type: 'string' } },
  flag: { type: 'boolean' },
  number: { type: 'number' },
  data: {},
};

const propertyOf = ({ form, help, choices }: Field) => ({
  ...TYPES[form],
  description: help,
  ...(choices && { enum: choices }),
});

export const onlyReads = (verb: Verb): boolean => !verb.plan;

export function toolFor(name: string, verb: Verb): Tool {
  const fields = Object.entries(verb.input).filter(([key, field]) => !field.libraryOnly && !WITHHELD.includes(key));
  const page = { type: 'integer', minimum: 1, description: 'which page of a long reply; 1 by default' };
  return {
    name,
    description: aboutVerb(verb),
    inputSchema: {
      type: 'object',
      properties: {
        ...Object.fromEntries(fields.map(([key, field]) => [kebab(key), propertyOf(field)])),
        ...(onlyReads(verb) && { page }),
      },
      required: fields.filter(([, field]) => field.required).map(([key]) => kebab(key)),
      additionalProperties: false,
    },
    annotations: { readOnlyHint: onlyReads(verb), destructiveHint: false, openWorldHint: false },
  };
}
