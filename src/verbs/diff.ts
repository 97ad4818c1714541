import type { Paint } from '../drawing/paint.js';
import { columns } from '../drawing/plot/fit.js';
import { SEPARATOR } from '../drawing/words.js';
import { counted, someOf } from '../format/text.js';
import type { FileChange } from '../git/trees.js';
import { ARTIFACT, citedBy } from '../reasoning/citing.js';
import type { Change } from '../record/diff/changes.js';
import { Prober } from '../record/probe/prober.js';
import { citesNoCommit, commitLine, commitStandings, moveOrCommit } from './support/commit-report.js';
import { compareSides, type Comparison, filesBetween, type Side, sideOf } from './support/comparing/comparison.js';
import {
  fileInWords,
  hasMoved,
  measuredInWords,
  movementOf,
  nodeLines,
  oneLine,
  settingsInWords,
} from './support/comparing/lines.js';
import { flag, moveArgument, required } from './support/fields.js';
import { obtainCommit } from './support/obtain.js';
import { defineVerb, type Lines } from './support/verb.js';
import { section } from './support/wording.js';

const MOST_FILES = 40;

const differs = (comparison: Comparison): boolean =>
  comparison.nodes.length + comparison.arguments.length + comparison.environment.length > 0 ||
  comparison.values.some(hasMoved);

function fileLines(files: FileChange[], paint: Paint): Lines {
  const counts = ({ added, removed }: FileChange) => (added === null ? 'binary' : `+${added} -${removed}`);
  const shown = files.slice(0, MOST_FILES);
  return [
    columns(shown.map((file) => [fileInWords(file), counts(file)])),
    files.length > shown.length && paint.faint(`and ${files.length - shown.length} more (--json lists them)`),
  ];
}

const changeLines = (changes: Change[]): Lines =>
  columns(changes.map((change) => [oneLine(change.name), ...settingsInWords(change).toSpliced(1, 0, '→')]));

export default defineVerb({
  summary: 'Compare two attempts or commits: code, arguments, environment and values',
  details:
    'It says what the edit did to each node: a stage of a DVC project, what the command in git config somatize.probe prints, or else a file. The exit status is 1 if a node has a finding, or an argument, the environment or a value differs.',
  examples: ['diff at-1.0 at-2.0', 'diff HEAD~1', 'diff main..fix --patch'],
  input: {
    a: required(moveArgument('the older side, or both as A..B', { value: 'MOVE|REV', also: ['before'] })),
    b: moveArgument('the newer side; HEAD by default', { value: 'MOVE|REV', also: ['after'] }),
    patch: flag("add git's patch of the code", { short: 'p' }),
    files: flag('use no probe: each file is a node'),
  },
  async run(session, { a, b, patch, files }) {
    const { repo } = session;
    const tree = await session.read();
    const named = b === undefined ? (/^(.*?[^.]|)\.\.(?!\.)(.*)$/.exec(a)?.slice(1) ?? [a, '']) : [a, b];
    const sides = (await Promise.all(
      named.map(async (name) => sideOf(tree, await moveOrCommit(session, tree, name || 'HEAD'))),
    )) as [Side, Side];
    for (const side of sides) {
      if (side.commit) side.commit = await obtainCommit(session, tree, side.commit);
      else if (side.trials.length + citedBy(tree, side.move!, ARTIFACT).length === 0)
        throw citesNoCommit(tree, side.move!);
      else side.warnings.push(`${tree.nameOf(side.move!)} cites no commit, so no code was compared`);
    }
    const commits = sides.flatMap(({ commit }) => commit ?? []);
    const comparison = await compareSides(
      session,
      tree,
      sides,
      files ? undefined : new Prober(repo, { runsCommand: true }),
      await filesBetween(session, sides, true),
    );
    const standings = await commitStandings(session, tree, commits);
    const [before, after] = sides.map(({ move, commit, trials }) => ({
      move: move === undefined ? null : tree.nameOf(move),
      commit: standings.find((standing) => standing.commit === commit) ?? null,
      trials: trials.length,
    }));
    const patched = patch && commits.length === 2 && { patch: await repo.text(['diff-tree', '-p', '-M', ...commits]) };
    return { before: before!, after: after!, ...comparison, ...patched };
  },
  status: (comparison) => (differs(comparison) ? 1 : 0),
  text(diff, paint) {
    const { before, after, probe, nodes, files, values, not_comparable, warnings } = diff;
    const heading = (sign: string, { move, commit, trials }: typeof before) =>
      `${sign} ${[move && paint.strong(move), commit && commitLine(commit, paint), trials > 0 && counted(trials, 'trial')].filter(Boolean).join(SEPARATOR)}`;
    const untouched = probe !== 'files' && files.length > 0 && 'no node is affected';
    const rows = values.map((value) => [
      oneLine(value.name),
      measuredInWords(value.before),
      '→',
      measuredInWords(value.after),
      movementOf(value),
    ]);
    return [
      heading('-', before),
      heading('+', after),
      section('Code', fileLines(files, paint), paint),
      section(
        probe === 'dvc' ? 'Stages' : 'Nodes',
        probe !== 'files' && (nodes.length > 0 ? nodes.map((node) => nodeLines(node, paint)) : untouched),
        paint,
      ),
      section('Arguments', changeLines(diff.arguments), paint),
      section('Environment', changeLines(diff.environment), paint),
      section('Values', columns(rows), paint),
      (warnings.length > 0 || (probe !== 'files' && not_comparable.length > 0) || !differs(diff)) && '',
      probe !== 'files' &&
        not_comparable.length > 0 &&
        `not comparable across the edit: ${someOf(not_comparable.map((name) => oneLine(name)))}`,
      warnings.map((warning) => `${paint.alarm('warning')}: ${oneLine(warning, 300)}`),
      !differs(diff) &&
        (files.length > 0 ? 'nothing that bears on the results differs' : 'nothing that is recorded of both differs'),
      diff.patch ? ['', diff.patch] : undefined,
    ];
  },
});
