import type { Paint } from '../../drawing/paint.js';
import { counted, firstLine, shortId } from '../../format/text.js';
import { DEFAULT_TREE } from '../../journal/refs.js';
import type { Count } from '../../sharing/events.js';
import type { Received } from '../../sharing/receiving.js';
import type { Pushed } from './exchange.js';
import type { Lines } from './verb.js';
import { indented } from './wording.js';

export const amountOf = ({ events, moves }: Count): string =>
  [moves > 0 && counted(moves, 'move'), events > moves && counted(events - moves, moves > 0 ? 'other event' : 'event')]
    .filter(Boolean)
    .join(' and ');

export const ofTree = (tree: string): string => (tree === DEFAULT_TREE ? '' : ` in the tree ${tree}`);

export function receivedLines({ remote, trees }: Received): Lines {
  const changed = trees.filter(({ outcome, events }) => outcome !== 'current' && events !== 0);
  if (changed.length === 0) return `nothing new from ${remote}`;
  return changed.map(({ tree, events, moves }) =>
    events === null || moves === null
      ? `merged from ${remote}${ofTree(tree)}`
      : `received ${amountOf({ events, moves })} from ${remote}${ofTree(tree)}`,
  );
}

export function sentLines({ remote, trees, pins }: Pushed, paint: Paint, dry: boolean) {
  const [sent, removed] = dry ? ['would send', 'would remove'] : ['sent', 'removed'];
  const changed = trees.filter(({ events }) => events > 0);
  const listed = (commits: typeof pins.held) =>
    indented(commits.map(({ commit, subject }) => `${paint.attempt(shortId(commit))} ${firstLine(subject)}`));
  return [
    changed.length === 0 && `nothing new for ${remote} in the journal`,
    changed.map(({ tree, ...count }) => `${sent} ${amountOf(count)} to ${remote}${ofTree(tree)}`),
    indented([
      pins.published.length > 0 && `${sent} ${counted(pins.published.length, 'pin')} of code that it has`,
      pins.removed.length > 0 && `${removed} ${counted(pins.removed.length, 'pin')}`,
      pins.unpublished.length > 0 && [`${sent} this code, which is on none of its branches:`, listed(pins.unpublished)],
      pins.trouble !== null && paint.alarm(`pins were not sent (${pins.trouble})`),
      pins.held.length > 0 &&
        paint.faint(
          `${counted(pins.held.length, 'pin')} held back; see which with: git somatize push --pins --dry-run`,
        ),
    ]),
  ];
}
