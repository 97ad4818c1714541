import { join } from 'node:path';
import { Refusal } from '../format/refusal.js';
import { shortId, someOf } from '../format/text.js';
import { changedFiles, checkBranchIsNew, checkOutAnew } from '../git/checkout.js';
import { replaceFile } from '../journal/files.js';
import { citedBy, COMMIT, commitsOf } from '../reasoning/citing.js';
import type { Investigation } from '../reasoning/investigation.js';
import type { Move } from '../reasoning/tables.js';
import { representative } from '../reasoning/spread.js';
import { readTrialsOf, type TrialRecord } from '../reasoning/trial.js';
import { whySilenced } from '../reasoning/withdrawal.js';
import { abandonment } from '../record/earlier.js';
import { citesNoCommit, commitLine, type CommitStanding, commitStandings } from './support/commit-report.js';
import { moveArgument, required, text } from './support/fields.js';
import { invocationInWords, keptInvocations, trialInvocations } from './support/invocations.js';
import { obtainCommit } from './support/obtain.js';
import { defineVerb } from './support/verb.js';
import { section } from './support/wording.js';

const MOST_COMMANDS = 5;

/** The commit cited by hand, or else that of the trial which stands for the rest. */
function commitFor(tree: Investigation, move: Move, trials: TrialRecord[]): string | undefined {
  const trial = representative(trials.filter(({ commit }) => commit));
  return (citedBy(tree, move, COMMIT).length === 0 && trial?.commit) || commitsOf(tree, move)[0];
}

function warningsFor(tree: Investigation, move: Move, { commit, verdict, doubt_from }: CommitStanding): string[] {
  const ended = abandonment(tree, move);
  const silenced = whySilenced(tree, move);
  return [
    ended && `this line was ${ended}`,
    silenced ? `it no longer counts: ${silenced}` : verdict === 'invalid' && `commit ${shortId(commit)} is invalid`,
    verdict !== 'invalid' &&
      doubt_from &&
      `the commit is doubted: it descends from ${shortId(doubt_from)}, which is invalid`,
  ].filter((warning) => typeof warning === 'string');
}

export default defineVerb({
  summary: 'Go back to an attempt by its name, on a new branch',
  details:
    'It checks out the commit that the attempt cites, prints its invocation and saves that under the git directory. It runs nothing, never moves an existing branch, and refuses while tracked files have changes.',
  examples: ['go at-2.0', 'go at-2.0 --branch at-2.0-again'],
  input: {
    name: required(moveArgument('an attempt, or a finding that cites a commit')),
    branch: text("the new branch; the move's name by default", { value: 'BRANCH', short: 'b' }),
  },
  async run(session, input) {
    const { repo } = session;
    const tree = await session.read();
    const move = session.move(tree, input.name);
    const trials = readTrialsOf(tree, move);
    const [name, commit] = [tree.nameOf(move), commitFor(tree, move, trials)];
    if (!commit) throw citesNoCommit(tree, move);
    if (!repo.workTree)
      throw new Refusal('no-work-tree', 'there is no working tree here to go in', 'Run it in a clone or a worktree.');
    const changed = await changedFiles(repo);
    if (changed.length > 0) {
      throw new Refusal('dirty', `there are uncommitted changes to ${someOf(changed)}`, 'Commit or stash them first.');
    }
    const branch = input.branch ?? name;
    await checkBranchIsNew(repo, branch);
    const target = await obtainCommit(session, tree, commit);
    const here = trials.filter((trial) => trial.commit === commit);
    const ranWith = [...(await keptInvocations(session, tree, move)), ...trialInvocations(here, MOST_COMMANDS)];
    const invocations = ranWith.map(({ bytes, ...invocation }, index) => {
      const saved = join(repo.gitDir, 'somatize', 'invocations', index === 0 ? name : `${name}+${index}`);
      if (bytes) replaceFile(saved, bytes);
      return { ...invocation, saved: bytes ? saved : null };
    });
    const standing = (await commitStandings(session, tree, [target]))[0]!;
    const remark = await checkOutAnew(repo, repo.workTree, branch, target);
    const warnings = warningsFor(tree, move, standing);
    const others = commitsOf(tree, move).filter((other) => other !== commit);
    if (others.length > 0) warnings.push(`${name} also cites ${someOf(others.map(shortId))}`);
    const lacking = here.at(-1)?.left_out.map(({ path }) => path) ?? [];
    if (lacking.length > 0) warnings.push(`it ran with files that the commit lacks: ${someOf(lacking)}`);
    if (remark) session.notice(remark);
    for (const warning of warnings) session.notice(`warning: ${warning}`);
    return { name, branch, ...standing, invocations, warnings };
  },
  text: (arrival, paint) => [
    `On the new branch ${paint.strong(arrival.branch)}, at ${commitLine(arrival, paint)}`,
    section(
      'It ran with',
      arrival.invocations.map((each) => [invocationInWords(each), each.saved && paint.faint(`saved as ${each.saved}`)]),
      paint,
    ),
  ],
});
