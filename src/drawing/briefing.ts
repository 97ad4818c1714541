import { counted } from '../format/text.js';

export interface Topic {
  heading: string;
  count: number;
  /** Its items from the most important down. Only those that may fit are asked for. */
  item(index: number): string;
}

export interface Briefed {
  heading: string;
  items: string[];
  /** How many did not fit. */
  omitted: number;
}

const leftOut = (omitted: number) => (omitted > 0 ? `\n  … ${counted(omitted, 'more', 'more')}` : '');

export const briefingText = (topics: Briefed[]): string =>
  topics
    .map(
      ({ heading, items, omitted }) => `${heading}\n${items.map((item) => `  ${item}`).join('\n')}${leftOut(omitted)}`,
    )
    .join('\n\n');

/**
 * As much of the topics as fits in `room` characters, the last newline included. They take an item each in turn, so a
 * long list cannot crowd out the rest, and the earlier topics are served first.
 */
export function fitBriefing(topics: Topic[], room: number): Briefed[] {
  const chosen = topics.map((): string[] => []);
  let open = topics.flatMap(({ count }, index) => (count > 0 ? [index] : []));
  while (open.length > 0) {
    open = open.filter((index) => {
      const [{ heading, count, item }, items] = [topics[index]!, chosen[index]!];
      const frame = items.length === 0 ? heading.length + 2 + leftOut(count - 1).length : 0;
      let text = item(items.length);
      // Half of the first item is better than nothing at all.
      const spare = room - frame - 3;
      if (text.length > spare && spare > 8 && chosen.every((each) => each.length === 0))
        text = `${text.slice(0, spare - 1).toWellFormed()}…`;
      if (text.length > spare) return false;
      room = spare - text.length;
      return items.push(text) < count;
    });
  }
  return topics
    .map(({ heading, count }, index) => ({ heading, items: chosen[index]!, omitted: count - chosen[index]!.length }))
    .filter(({ items }) => items.length > 0);
}
