import { COURSES } from '../format/vocabulary.js';
import { watchPruning } from '../reasoning/consequences.js';
import { choice, moveList, required } from './support/fields.js';
import { badInput } from './support/input.js';
import { make, newMove, written, writtenLine } from './support/making.js';
import { defineWrite } from './support/verb.js';
import { pruningLines } from './support/wording.js';

export default defineWrite({
  summary: 'Decide to pursue or abandon a line',
  details:
    'The newest decision that covers a move rules it. Abandon and superseded fold the line with its reason, and delete nothing. --about names what is abandoned, not the work that showed it should be.',
  examples: ['decide abandon drop-ngrams --about ngrams --based-on no-gain -m "Twice the memory for no gain."'],
  input: {
    course: required(
      choice('what is done about it', COURSES, {
        positional: true,
        value: 'COURSE',
        otherwise: 'To judge the code itself, use: git somatize verdict',
      }),
    ),
    ...newMove('the reason'),
    about: moveList('the line that it is about'),
    basedOn: moveList('what it rests on; if that falls, status says so'),
  },
  plan(writing, input) {
    const { course, about, basedOn } = input;
    // A program may leave the scope out, and then means what the decision hangs under.
    if (about.length === 0 && (input.under.length === 0 || (writing.session.options.terminal && !writing.bulk))) {
      throw badInput('decide', 'decide needs --about: the line that it is about');
    }
    const pruning = writing.watch((tree) =>
      watchPruning(tree, 'makes', writing.moves(about.length > 0 ? about : input.under), course),
    );
    const move = make(writing, 'decision', input, {
      course,
      scope: writing.ids(about),
      based_on: writing.ids(basedOn),
    });
    return () => ({ ...written(writing.tree, move), course, ...pruning() });
  },
  text: (decision, paint) => [writtenLine(decision, paint), pruningLines(decision)],
});
