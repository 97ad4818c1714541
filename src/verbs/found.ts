import { trialId } from '../reasoning/citing.js';
import { claimFieldsOf } from '../reasoning/claim.js';
import { resolveTrial } from '../reasoning/lookup.js';
import { claimLines } from './support/claim-lines.js';
import { claimOptions, declared, judge } from './support/evidence/declaring.js';
import { trialsBehind } from './support/evidence/trials.js';
import { list, moveList } from './support/fields.js';
import { badInput } from './support/input.js';
import { make, newMove, wordingOf, written, writtenLine } from './support/making.js';
import { edgeOptions, refuseInconclusiveVerdict, said, saidLine, say } from './support/saying.js';
import { defineWrite } from './support/verb.js';
import { indented } from './support/wording.js';

const VERBS = ['answers', 'validates', 'refutes'] as const;

export default defineWrite({
  summary: 'Record a finding: what the evidence says',
  details:
    'A finding moves a standing only through what it answers, validates or refutes. Where a trial with values stands behind it, it is refused if it says more than they show.',
  examples: [
    'found short-lost --under at-2.0 --validates too-strict -m "Recall is 0.31 on short documents."',
    'found --under @ --refutes too-strict --about long-documents "Long documents are unaffected."',
  ],
  input: {
    ...newMove('what the evidence says'),
    in: list("the trial it was seen in; by default, its attempt's", { value: 'TRIAL' }),
    answers: moveList('a question that it answers'),
    validates: moveList('a hypothesis that it validates'),
    refutes: moveList('a hypothesis that it refutes'),
    ...edgeOptions,
    ...claimOptions,
  },
  async plan(writing, input) {
    const { tree } = writing;
    // Every name is resolved before the finding exists, while @ still means the move before it.
    const edges = VERBS.flatMap((verb) => writing.moves(input[verb]).map((to) => ({ verb, to })));
    const how = { partly: input.partly, about: writing.ids(input.about) ?? [] };
    if (edges.length === 0 && (how.partly || how.about.length > 0)) {
      throw badInput(
        'found',
        '--partly and --about qualify an edge, and there is none',
        'Add --answers, --validates or --refutes.',
      );
    }
    const trials =
      input.in.length > 0
        ? input.in.map((trial) => resolveTrial(tree, trial))
        : writing.moves(input.under).flatMap((parent) => trialsBehind(tree, parent));
    const cites = [...new Set(trials)].map((trial) => ({ what: 'trial' as const, id: trialId(tree, trial) }));
    const { name, prose } = wordingOf(tree, 'finding', input);
    const { payload, claim } = await judge(
      writing,
      { statement: prose, trials, declared: declared('found', input) },
      input.unchecked,
    );
    const more = { cites: cites.length > 0 ? cites : undefined, ...payload };
    const move = make(writing, 'finding', { name, message: prose, under: input.under }, more, claim && { claim });
    const links = edges.map(({ verb, to }) => say(writing, move, verb, to, how));
    refuseInconclusiveVerdict(tree, move, input.kind);
    return () => ({
      ...written(tree, move),
      ...claimFieldsOf(tree, move),
      cites,
      says: links.map((link) => said(tree, link)),
    });
  },
  text: (finding, paint) => [
    writtenLine(finding, paint),
    indented([claimLines(finding, paint), finding.says.map((edge) => saidLine(edge, paint))]),
  ],
});
