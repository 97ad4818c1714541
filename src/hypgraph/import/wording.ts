import { type Fields, isFields } from '../../format/event.js';
import { LIMITS } from '../../format/limits.js';
import { storedValue } from '../../reasoning/facts/fact.js';
import { cut, titleOf } from '../bundle.js';
import { itemsIn, type Survey, textIn } from './survey.js';

/** The body of an event that has only text to give. A character may take four bytes. */
export const withText = (text: unknown): { text: string } | undefined =>
  textIn(text) ? { text: cut(textIn(text), LIMITS.text / 4) } : undefined;

export const measurementsIn = ({ measurements }: Fields): Fields[] => itemsIn(measurements).filter(isFields);

/** A claim's measurements, or a result's own values, as a finding's. */
function boundValues(survey: Survey, body: Fields) {
  const measured = measurementsIn(body).map((each): [string, unknown] => {
    const { values } = survey.bodyOf(textIn(each.result));
    return [textIn(each.name) || textIn(each.key), (isFields(values) ? values[textIn(each.key)] : undefined) ?? each];
  });
  return [...measured, ...(isFields(body.values) ? Object.entries(body.values) : [])].flatMap(([key, given]) => {
    const value = storedValue(given);
    if (value === undefined || typeof value === 'string') return [];
    return { key, value: typeof value === 'object' && 'value' in value ? value.value : value };
  });
}

/** The body of the event that makes or rewords a node's move. */
export function wordingOf(survey: Survey, node: string, body: Fields): Fields {
  const { type, code } = survey.tables.nodes.get(node)!;
  const wording = withText(`${titleOf(body).trim() || textIn(code) || node}\n\n${textIn(body.reasons)}`);
  if (type !== 'claim' && type !== 'result') return { ...wording };
  const declared = type === 'claim' && { kind: body.kind, holds: body.scope, exposure: body.exposure };
  return { ...wording, claim: { ...declared, values: boundValues(survey, body) } };
}
