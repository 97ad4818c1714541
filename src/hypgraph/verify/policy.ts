import { isDeepStrictEqual } from 'node:util';
import type { Fields } from '../../format/event.js';
import { type BundlePolicy, DEFAULT_POLICY } from '../bundle.js';
import { Fault, fieldsAt, quoted } from './fault.js';

const comparable = (field: string, value: unknown): unknown =>
  field === 'reviewers' && Array.isArray(value) ? new Set(value) : value;

const inWords = (value: unknown): string =>
  Array.isArray(value) ? `[${value.slice(0, 20).map(quoted).join(', ')}]` : quoted(value);

/** The policy that the bundle states, with defaults filled in. The chain does not cover it, so it is never trusted. */
export function statedPolicy(bundle: Fields, trusted: Partial<BundlePolicy>): Fields {
  const given = fieldsAt(bundle.policy ?? {}, 'policy');
  const stated: Fields = {
    ...DEFAULT_POLICY,
    ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null)),
  };
  for (const [field, value] of Object.entries(trusted)) {
    if (isDeepStrictEqual(comparable(field, stated[field]), comparable(field, value))) continue;
    throw new Fault(`the bundle's policy has ${inWords(stated[field])} as ${field}, and yours has ${inWords(value)}`);
  }
  return stated;
}
