import { counted, someOf } from '../format/text.js';
import type { BundleReport } from '../hypgraph/verify/verify.js';
import { verifyJournal } from '../journal/verify.js';
import { trustOptions, verifyFile } from './support/bundle-file.js';
import { text } from './support/fields.js';
import { badInput } from './support/input.js';
import { defineVerb, type Lines } from './support/verb.js';
import { indented } from './support/wording.js';

type JournalReport = Awaited<ReturnType<typeof verifyJournal>>;

const ANCHORED = 'it ends at the head given';

function journalLines({ head, checked = 0, commits = 0, absent = [], ignored, anchored }: JournalReport): Lines {
  return [
    head
      ? `ok: ${counted(checked, 'event')} in ${counted(commits, 'commit')}, head ${head}`
      : 'ok: the journal is empty',
    indented([
      anchored && ANCHORED,
      absent.length > 0 && `incomplete: the body or the bytes are absent for ${someOf(absent)}`,
      !!ignored && `${counted(ignored, 'event')} kept and ignored; status says why`,
    ]),
  ];
}

function bundleLines(report: Extract<BundleReport, { coverage: string }>): Lines {
  const { checked, nodes, edges, head, coverage, views, anchored, warning } = report;
  const unchecked = Object.entries(report.unchecked).map(([field, count]) => `${field} (${count})`);
  return [
    `ok: ${counted(checked, 'event')}, ${counted(nodes, 'node')}, ${counted(edges, 'edge')}, head ${head}`,
    indented([
      `coverage: ${coverage}${unchecked.length > 0 ? `; no event vouches for ${someOf(unchecked)}` : ''}`,
      `views: ${views}${views === 'none' ? '' : `; ${report.standing.note}`}`,
      warning && `warning: ${warning}`,
      anchored ? ANCHORED : 'it is consistent; only --head with a published hash shows that it was not rebuilt',
    ]),
  ];
}

export default defineVerb({
  summary: 'Check every hash of the journal, or of a HypGraph bundle',
  details:
    "It reads git's objects, never the cache, and names the first event that fails. Of a bundle it also checks every row and view against the events, and needs no repository. The exit status is 1 on a failure.",
  examples: ['verify', 'verify --head 43e3f1c35f0986ad', 'verify study.bundle.json --policy policy.json'],
  input: {
    bundle: text('a hypgraph/1-bundle file, or - for standard input', {
      positional: true,
      value: 'FILE',
      also: ['file'],
    }),
    ...trustOptions,
  },
  journalOnly: true,
  anywhere: ({ bundle }) => bundle !== undefined,
  async run(session, { bundle, ...trust }): Promise<JournalReport | BundleReport> {
    if (bundle !== undefined) return (await verifyFile(session, bundle, trust)).report;
    if (trust.policy !== undefined) throw badInput('verify', '--policy is for a bundle, and none is named');
    return verifyJournal(session.reader, trust.head);
  },
  status: ({ ok }) => (ok ? 0 : 1),
  text: (report, paint) =>
    !report.ok
      ? `${paint.alarm('failed')}: ${report.problem}`
      : 'coverage' in report
        ? bundleLines(report)
        : journalLines(report),
});
