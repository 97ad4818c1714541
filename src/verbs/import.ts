import { Refusal } from '../format/refusal.js';
import { counted, firstLine, shortId, someOf } from '../format/text.js';
import { presentCommits } from '../git/revisions.js';
import { citedCommits } from '../reasoning/commits.js';
import { sealedWork } from '../reasoning/orders.js';
import { trustOptions, verifyFile } from './support/bundle-file.js';
import { required, text } from './support/fields.js';
import { nameOfInput } from './support/files.js';
import { defineVerb } from './support/verb.js';
import { indented } from './support/wording.js';

export default defineVerb({
  summary: 'Bring in a HypGraph bundle',
  details:
    'It is verified first. Moves are named by their codes, such as cl1, and keep their authors and times. What has no counterpart here is listed, and kept for export. What the journal has already is skipped.',
  examples: ['import study.bundle.json', 'import study.bundle.json --tree study --head 43e3f1c35f0986ad'],
  input: {
    bundle: required(
      text('a hypgraph/1-bundle file, or - for standard input', { positional: true, value: 'FILE', also: ['file'] }),
    ),
    ...trustOptions,
  },
  async run(session, { bundle, ...trust }) {
    const { report, record } = await verifyFile(session, bundle, trust);
    if (!record || !report.ok) {
      throw new Refusal(
        'broken-bundle',
        `${nameOfInput(bundle)} does not verify: ${report.problem}`,
        'Ask its publisher for a sound copy.',
        report,
      );
    }
    const { importRecord } = await import('../hypgraph/import/import.js');
    return session.write(async (writing) => {
      const { tree, draft } = writing;
      if (tree.sealed) throw sealedWork();
      const mentioned = tree.commits.length;
      const imported = importRecord(draft, record);
      draft.subject = `import ${shortId(report.head)}`;
      for (const commit of await presentCommits(session.repo, citedCommits(tree, mentioned))) writing.pin(commit);
      return { head: report.head, coverage: report.coverage, warning: report.warning ?? null, ...imported };
    });
  },
  text({ added, known, moves, trials, no_counterpart, renamed, reviewers, redacted, coverage, warning }, paint) {
    if (added === 0) return `nothing to import: the journal has all ${counted(known, 'event')} of the bundle`;
    const listed = (items: string[]) => someOf(items.map((item) => firstLine(item)));
    return [
      `imported ${counted(added, 'event')}${known > 0 ? ` (${known} more were here already)` : ''}: ${counted(moves.length, 'move')}, ${counted(trials, 'trial')}`,
      indented([
        moves.length > 0 && someOf(moves),
        renamed.length > 0 &&
          `renamed, as their names were taken: ${listed(renamed.map(({ from, to }) => `${from} → ${to}`))}`,
        reviewers && `reviews now count only from: ${listed(reviewers) || 'anyone'} (git somatize policy changes that)`,
        redacted.length > 0 && paint.alarm(`redacted: ${someOf(redacted)}`),
        coverage === 'partial' && 'the chain does not vouch for all of the bundle; verify says for what',
        warning && `warning: ${warning}`,
      ]),
      no_counterpart.length > 0 && 'no counterpart here, and kept in the journal (show CODE prints a node):',
      indented(no_counterpart.map(({ what, items }) => `${firstLine(what)}: ${listed(items)}`)),
    ];
  },
});
