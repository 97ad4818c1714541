import { TRIAL_STATES } from '../format/vocabulary.js';
import { trialId, trialsOf } from '../reasoning/citing.js';
import type { Investigation } from '../reasoning/investigation.js';
import { resolveTrial } from '../reasoning/lookup.js';
import { NONE } from '../reasoning/store/store.js';
import { ATTEMPT, type Move, type Trial } from '../reasoning/tables.js';
import { trialCause } from '../reasoning/withdrawal.js';
import { list, moveList } from './support/fields.js';
import { badInput } from './support/input.js';
import { make, newMove, written, writtenLine } from './support/making.js';
import { edgeOptions, said, saidLine, say } from './support/saying.js';
import { defineWrite } from './support/verb.js';
import { indented } from './support/wording.js';

const VERBS = ['answers', 'validates', 'refutes'] as const;

/**
 * What a finding written under an attempt was read from: the finished trials that stand. Failing those it cites what
 * there is, so that it cannot borrow the standing of a later trial.
 */
function trialsBehind(tree: Investigation, parent: Move): Trial[] {
  const all = tree.moves.kind.at(parent) === ATTEMPT ? trialsOf(tree, parent) : [];
  const standing = all.filter((trial) => trialCause(tree, trial) === NONE);
  const done = standing.filter((trial) => TRIAL_STATES[tree.trials.state.at(trial)] === 'done');
  return [done, standing].find((trials) => trials.length > 0) ?? all;
}

export default defineWrite({
  summary: 'Record a finding: what the evidence says',
  details: 'A finding moves a standing only through what it answers, validates or refutes.',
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
  },
  plan(writing, input) {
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
    const move = make(writing, 'finding', input, { cites: cites.length > 0 ? cites : undefined });
    const links = edges.map(({ verb, to }) => say(writing, move, verb, to, how));
    return () => ({ ...written(tree, move), cites, says: links.map((link) => said(tree, link)) });
  },
  text: (finding, paint) => [writtenLine(finding, paint), indented(finding.says.map((edge) => saidLine(edge, paint)))],
});
