import { COURSES, withArticle } from '../format/vocabulary.js';
import { trialId, trialsOf } from '../reasoning/citing.js';
import { claimFieldsOf, storedClaimOf } from '../reasoning/claim.js';
import { watchPruning } from '../reasoning/consequences.js';
import { rootsOf } from '../reasoning/courses.js';
import type { Move } from '../reasoning/tables.js';
import { claimLines } from './support/claim-lines.js';
import { type ClaimOptions, claimOptions, declared, declaresAnything, judge } from './support/evidence/declaring.js';
import { trialsBehind } from './support/evidence/trials.js';
import { choice, message, moveArgument, moveList, required } from './support/fields.js';
import { badInput } from './support/input.js';
import { written, writtenLine } from './support/making.js';
import { refuseInconclusiveVerdict } from './support/saying.js';
import { defineWrite } from './support/verb.js';
import { indented, pruningLines } from './support/wording.js';
import { optionalText, type Writing } from './support/writing.js';

/** A finding that was written before its attempt was run is held against, and cites, the trials there are now. */
async function checkedAgain(writing: Writing, move: Move, statement: string, options: ClaimOptions) {
  const { tree, draft } = writing;
  const cited = trialsOf(tree, move);
  const trials =
    cited.length > 0
      ? cited
      : [...new Set(tree.targetsOf(move, 'under').flatMap((parent) => trialsBehind(tree, parent)))];
  const { payload, claim } = await judge(
    writing,
    { statement, trials, declared: declared('reword', options, storedClaimOf(tree, move)) },
    options.unchecked,
  );
  for (const trial of cited.length === 0 && payload.check ? trials : []) {
    draft.add({ kind: 'cite', ref: tree.idOf(move), payload: { what: 'trial', id: trialId(tree, trial) } });
  }
  return { payload: { ...payload, check: payload.check ?? 'unverified' }, body: { text: statement, claim } };
}

export default defineWrite({
  summary: "Change a move's text, scope or course",
  details:
    'What is not given stays as it is, and so do the id, the name and the edges. Earlier wordings stay in the history. A finding is checked again.',
  examples: [
    'reword too-strict -m "The threshold drops documents under 40 words."',
    'reword drop-ngrams --about trigrams',
  ],
  input: {
    name: required(moveArgument('the move')),
    message: message(
      'the new text',
      (input) => input.about === undefined && input.course === undefined && !declaresAnything(input),
    ),
    about: moveList('the new scope'),
    course: choice("a decision's new course", COURSES, { value: 'COURSE' }),
    ...claimOptions,
  },
  async draftOfProse(session, { name }) {
    const tree = await session.read();
    return tree.proseOf(session.move(tree, String(name)));
  },
  async plan(writing, { name, message, about, course, ...options }) {
    const { tree, draft } = writing;
    const move = writing.move(name);
    const [scope, body] = [writing.ids(about), optionalText(message)];
    const [isFinding, declares] = [tree.kindOf(move) === 'finding', declaresAnything(options)];
    if (!scope && !body && !course && !declares) throw badInput('reword', 'reword needs -m, --about or --course');
    if (declares && !isFinding) {
      throw badInput(
        'reword',
        `${tree.nameOf(move)} is ${withArticle(tree.kindOf(move))}, and only a finding is checked`,
      );
    }
    const checked =
      isFinding && (body || declares)
        ? await checkedAgain(writing, move, body?.text ?? tree.proseOf(move), options)
        : undefined;
    const lines = (scope || course) && tree.courseOf(move) ? [...rootsOf(tree, move), ...writing.moves(about)] : [];
    const pruning = writing.watch(() => watchPruning(tree, 'rewords', lines, course ?? tree.courseOf(move)));
    draft.add({
      kind: 'reword',
      ref: tree.idOf(move),
      payload: { scope, course, ...checked?.payload },
      body: checked?.body ?? body,
    });
    refuseInconclusiveVerdict(tree, move, options.kind);
    draft.subject = `reword ${tree.nameOf(move)}`;
    return () => ({ ...written(tree, move), ...(checked && claimFieldsOf(tree, move)), ...pruning() });
  },
  text: (move, paint) => [writtenLine(move, paint), indented(claimLines(move, paint)), pruningLines(move)],
});
