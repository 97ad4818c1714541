import type { Paint } from '../../drawing/paint.js';
import { SEPARATOR } from '../../drawing/words.js';
import type { Fields } from '../../format/event.js';
import type { Payload } from '../../format/kinds.js';
import { nameFrom, nameProblem } from '../../format/names.js';
import { Refusal } from '../../format/refusal.js';
import { firstLine } from '../../format/text.js';
import type { MoveKind } from '../../format/vocabulary.js';
import type { Investigation } from '../../reasoning/investigation.js';
import type { Move } from '../../reasoning/tables.js';
import { message, moveList, text } from './fields.js';
import { proseFrom, refuseCredential, type Writing } from './writing.js';

/** A lone argument with a space in it is the text. */
export const isSentence = (name: unknown): name is string => typeof name === 'string' && /\S\s+\S/.test(name);

/** The input that every verb which makes a move has. */
export const newMove = (what: string) => ({
  name: text('its name, or its text, from which a name is made', { positional: true, value: 'NAME' }),
  message: message(what, ({ name }) => !isSentence(name)),
  under: moveList('what it hangs under'),
});

export interface NewMove {
  name: string | undefined;
  message: string | undefined;
  under: string[];
}

export function checkedName(typed: string): string {
  const name = typed.trim().normalize('NFC');
  refuseCredential(name);
  const problem = nameProblem(name);
  if (!problem) return name;
  throw new Refusal(
    'bad-name',
    `${JSON.stringify(firstLine(name))} cannot be a name: ${problem}`,
    'A name is 1 to 80 letters, digits, ".", "_" and "-". Give the text with -m.',
  );
}

/** A free name made from a text. Numbered ones are probed by halves, so a thousand alike cost no more than ten. */
export function freeName(tree: Investigation, prose: string, kind: MoveKind): string {
  // A sealed move may have the plain name, and the seat can neither see that nor be told.
  const stem = nameFrom(prose, kind) + (tree.sealed ? `-${tree.head!.slice(0, 4)}` : '');
  const numbered = (count: number) => (count === 1 ? stem : `${stem}-${count}`);
  const isTaken = (count: number) => tree.named(numbered(count), 1).length > 0;
  let [taken, free] = [0, 1];
  while (isTaken(free)) [taken, free] = [free, free * 2];
  while (free - taken > 1) {
    const middle = (taken + free) >>> 1;
    if (isTaken(middle)) taken = middle;
    else free = middle;
  }
  return numbered(free);
}

/** The name and the prose, from whichever of them was given. */
export function wordingOf(tree: Investigation, kind: MoveKind, { name, message }: Omit<NewMove, 'under'>) {
  const lone = message === undefined && isSentence(name);
  const given = lone || name === undefined ? undefined : checkedName(name);
  const prose = proseFrom(lone ? name : message);
  return { name: given ?? freeName(tree, prose, kind), prose };
}

const VERB_FOR = { question: 'ask', hypothesis: 'suppose', attempt: 'tried', finding: 'found', decision: 'decide' };

type More = Omit<Payload<'move'>, 'kind' | 'name' | 'under'>;

export function make(writing: Writing, kind: MoveKind, input: NewMove, more?: More, body?: Fields): Move {
  const { tree, draft } = writing;
  const { name, prose } = wordingOf(tree, kind, input);
  const payload = { kind, name, under: writing.ids(input.under), ...more };
  writing.latest = tree.log.hashOf(draft.add({ kind: 'move', payload, body: { text: prose, ...body } }));
  draft.subject = `${VERB_FOR[kind]} ${name}`;
  return tree.moves.length - 1;
}

/** Hangs a move under those of the named moves that it is not under yet. */
export function hangAlso(writing: Writing, move: Move, under: string[]): void {
  const { tree, draft } = writing;
  const parents = tree.targetsOf(move, 'under');
  for (const parent of writing.moves(under).filter((each) => !parents.includes(each))) {
    draft.add({ kind: 'hang', ref: tree.idOf(move), payload: { under: tree.idOf(parent) } });
  }
}

/** The move that a write made or changed, as stored. */
export interface Written {
  name: string;
  id: string;
  kind: MoveKind;
  prose: string;
}

export const written = (tree: Investigation, move: Move): Written => ({
  name: tree.nameOf(move),
  id: tree.idOf(move),
  kind: tree.kindOf(move),
  prose: tree.proseOf(move),
});

export const writtenLine = ({ name, kind, prose }: Written, paint: Paint): string =>
  [paint.strong(name), paint[kind](kind), firstLine(prose)].join(SEPARATOR);
