import type { Fields } from '../../format/event.js';
import { originOf, stepIn } from '../carried.js';
import { fieldsIn } from '../current.js';
import { storedClaimOf } from '../../reasoning/claim.js';
import type { Investigation } from '../../reasoning/investigation.js';
import { NONE } from '../../reasoning/store/store.js';
import type { Move } from '../../reasoning/tables.js';

/** The fields of the HypGraph node behind a move that its text leaves out, such as limitations and predictions. */
export function importedFields(tree: Investigation, move: Move): Fields | undefined {
  const { log } = tree;
  const wording = tree.moves.wording.at(move);
  const { step: origin } = log.entry(wording).payload;
  // The step comes just before its translations.
  let event = origin === undefined ? NONE : wording;
  while (event !== NONE && log.kindOf(event) !== 'foreign') event = log.prev.at(event);
  const step = event === NONE ? undefined : stepIn(log.entry(event));
  const said = [tree.proseOf(move), storedClaimOf(tree, move).holds].join('\n');
  const isUnsaid = ([name, value]: [string, unknown]) =>
    typeof value === 'string'
      ? value.length < 10 || !said.includes(value.trim())
      : name !== 'values' && name !== 'measurements';
  return step && Object.fromEntries(Object.entries(fieldsIn(step.content ?? '')).filter(isUnsaid));
}

/** An imported node as it last stood. */
export interface KeptNode {
  code: string;
  type: string;
  who: string;
  when: string;
  withdrawn: string | null;
  fields: Fields;
}

/** The imported nodes with a code, such as a source's S1. Each investigation may have one. */
export function keptNodes({ log }: Investigation, code: string): KeptNode[] {
  const nodes = new Map<string | undefined, KeptNode>();
  for (const event of log.ofKind('foreign')) {
    const entry = log.entry(event);
    const { kind, by, at, payload = {}, origins, content = '', text = '' } = stepIn(entry) ?? {};
    const node = nodes.get(origins?.ref);
    if (node && kind === 'revise') node.fields = fieldsIn(content);
    if (node && kind === 'withdraw') node.withdrawn = text;
    if (typeof payload.code !== 'string' || payload.code.toLowerCase() !== code.toLowerCase()) continue;
    const type = typeof payload.type === 'string' ? payload.type : 'review';
    nodes.set(originOf(entry), {
      code: payload.code,
      type,
      who: by!,
      when: at!,
      withdrawn: null,
      fields: fieldsIn(content),
    });
  }
  return [...nodes.values()];
}
