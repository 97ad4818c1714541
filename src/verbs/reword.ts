import { COURSES } from '../format/vocabulary.js';
import { watchPruning } from '../reasoning/consequences.js';
import { choice, message, moveArgument, moveList, required } from './support/fields.js';
import { badInput } from './support/input.js';
import { written, writtenLine } from './support/making.js';
import { defineWrite } from './support/verb.js';
import { pruningLines } from './support/wording.js';
import { optionalText } from './support/writing.js';

export default defineWrite({
  summary: "Change a move's text, scope or course",
  details:
    'What is not given stays as it is, and so do the id, the name and the edges. Earlier wordings stay in the history.',
  examples: [
    'reword too-strict -m "The threshold drops documents under 40 words."',
    'reword drop-ngrams --about trigrams',
  ],
  input: {
    name: required(moveArgument('the move')),
    message: message('the new text', ({ about, course }) => about === undefined && course === undefined),
    about: moveList('the new scope'),
    course: choice("a decision's new course", COURSES, { value: 'COURSE' }),
  },
  async draftOfProse(session, { name }) {
    const tree = await session.read();
    return tree.proseOf(session.move(tree, String(name)));
  },
  plan(writing, { name, message, about, course }) {
    const { tree, draft } = writing;
    const move = writing.move(name);
    const [scope, body] = [writing.ids(about), optionalText(message)];
    if (!scope && !body && !course) throw badInput('reword', 'reword needs -m, --about or --course');
    const pruning = scope || course ? writing.watch(watchPruning) : () => ({ pruned: [], revived: [] });
    draft.add({ kind: 'reword', ref: tree.idOf(move), payload: { scope, course }, body });
    draft.subject = `reword ${tree.nameOf(move)}`;
    return () => ({ ...written(tree, move), ...pruning() });
  },
  text: (move, paint) => [writtenLine(move, paint), pruningLines(move)],
});
