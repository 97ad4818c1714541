import { byText } from '../../format/text.js';

/** Something that is not the same on both sides. `null` stands where a side lacks it. */
export interface Change<Value = string> {
  name: string;
  before: Value | null;
  after: Value | null;
}

/** Everything that either side has, by name. */
export function sideBySide<Value>(
  before: Record<string, Value> = {},
  after: Record<string, Value> = {},
): Change<Value>[] {
  const [older, newer] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  const names = [...new Set([...older.keys(), ...newer.keys()])].sort(byText);
  return names.map((name) => ({ name, before: older.get(name) ?? null, after: newer.get(name) ?? null }));
}

export const changesBetween = (before?: Record<string, string>, after?: Record<string, string>): Change[] =>
  sideBySide(before, after).filter((change) => change.before !== change.after);

export const changeInWords = ({ name, before, after }: Change): string =>
  `${name}: ${before ?? 'unset'} → ${after ?? 'unset'}`;
