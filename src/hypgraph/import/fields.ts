import type { Fields } from '../../format/event.js';
import { stepIn } from '../carried.js';
import { fieldsIn } from '../current.js';
import type { Investigation } from '../../reasoning/investigation.js';
import { NONE } from '../../reasoning/store/store.js';
import type { Move } from '../../reasoning/tables.js';

/** The fields of the HypGraph node behind a move that its text leaves out, such as scope and limitations. */
export function importedFields(tree: Investigation, move: Move): Fields | undefined {
  const { log } = tree;
  const wording = tree.moves.wording.at(move);
  const { step: origin } = log.entry(wording).payload;
  // The step comes just before its translations.
  let event = origin === undefined ? NONE : wording;
  while (event !== NONE && log.kindOf(event) !== 'foreign') event = log.prev.at(event);
  const step = event === NONE ? undefined : stepIn(log.entry(event));
  const isUnsaid = ([, value]: [string, unknown]) =>
    typeof value !== 'string' || value.length < 10 || !tree.proseOf(move).includes(value.trim());
  return step && Object.fromEntries(Object.entries(fieldsIn(step.content ?? '')).filter(isUnsaid));
}
