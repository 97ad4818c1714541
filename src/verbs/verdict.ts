import { shortId } from '../format/text.js';
import { VERDICTS } from '../format/vocabulary.js';
import { verdictOn } from '../reasoning/commits.js';
import { watchBlast } from '../reasoning/consequences.js';
import { commitMeant, relativeInWords, relativesOf } from './support/commit-report.js';
import { choice, message, required, revisionArgument } from './support/fields.js';
import { defineWrite } from './support/verb.js';
import { blastLines, indented } from './support/wording.js';
import { optionalText } from './support/writing.js';

export default defineWrite({
  summary: 'Judge a commit invalid or sound, and see what that moves',
  details:
    'What was measured on an invalid commit stops counting, and standings move back on their own. Later commits inherit doubt, but withdraw nothing, until one is judged sound. Cited commits with the same content, snapshots of it or what it was rewritten from, get the same verdict.',
  examples: ['verdict invalid at-2.0 -m "The test split leaked."', 'verdict sound HEAD -m "The split is fixed."'],
  input: {
    verdict: required(
      choice('the verdict', VERDICTS, {
        positional: true,
        value: 'VERDICT',
        otherwise: 'Whether a line is promising, a dead end or superseded is a decision: git somatize decide',
      }),
    ),
    rev: revisionArgument("a revision, or an attempt's name for its commit; HEAD by default"),
    message: message('why', () => false),
  },
  async plan(writing, { verdict, rev, message }) {
    const { session, tree, draft } = writing;
    const commit = await commitMeant(session, tree, rev);
    const relatives = await relativesOf(session, tree, commit);
    const twins = relatives.filter(({ same }) => same);
    const blast = writing.watch(watchBlast);
    for (const ref of [commit, ...twins.map((twin) => twin.commit)]) {
      draft.add({ kind: 'verdict', ref, payload: { verdict }, body: optionalText(message) });
    }
    draft.subject = `verdict ${verdict} ${shortId(commit)}`;
    const others = relatives.filter((other) => !other.same && (verdictOn(tree, other.commit) ?? 'sound') !== verdict);
    return async () => ({ commit, verdict, twins, others, blast_radius: await blast() });
  },
  text: ({ commit, verdict, twins, others, blast_radius }, paint) => [
    `${paint.attempt(shortId(commit))} is ${paint.strong(verdict)}`,
    indented(twins.map((twin) => `so is ${relativeInWords(twin)}`)),
    blastLines(blast_radius, paint),
    indented(
      others.map((other) => [
        `not judged: ${relativeInWords(other)}`,
        indented(`git somatize verdict ${verdict} ${other.commit.slice(0, 12)}`),
      ]),
    ),
  ],
});
