import type { EventKind } from '../../../format/kinds.js';
import type { MoveKind } from '../../../format/vocabulary.js';

/** The verbs that write, each with the kind of move it makes or else of event it adds. */
export const WRITES = new Map<string, MoveKind | EventKind | undefined>([
  ['ask', 'question'],
  ['suppose', 'hypothesis'],
  ['tried', 'attempt'],
  ['found', 'finding'],
  ['decide', 'decision'],
  ['combines', 'says'],
  ['run', 'trial'],
  ['rerun', 'trial'],
  ['import', 'foreign'],
  ['apply', undefined],
  ...(['hang', 'says', 'cite', 'retract', 'reword', 'rename', 'withdraw', 'restore'] as const).map(same),
  ...(['note', 'verdict', 'keep', 'unpin', 'review', 'policy', 'take', 'release', 'order'] as const).map(same),
]);

function same(kind: EventKind): [string, EventKind] {
  return [kind, kind];
}

/** The refusals that a rule makes. The rest, such as a lock or an unreadable file, say nothing of the writer. */
const CODES = {
  claim: ['claim-refused'],
  shape: ['bad-input', 'bad-name', 'bad-citation', 'empty-text', 'too-large', 'credential', 'senseless-event'],
  link: [
    ...['wrong-pairing', 'cycle', 'no-commit', 'ambiguous-name', 'ambiguous-id'],
    ...['move', 'edge', 'trial', 'digest', 'revision', 'order'].map((what) => `unknown-${what}`),
  ],
  rule: ['name-taken', 'own-move', 'closed-tree', 'must-be-checked', 'sealed', 'taken', 'not-withdrawn', 'not-pinned'],
};

export type RefusalType = keyof typeof CODES;
export const REFUSAL_TYPES = Object.keys(CODES) as RefusalType[];

export const typeOf = (code: string): RefusalType | undefined =>
  REFUSAL_TYPES.find((type) => CODES[type].includes(code));
