import { sha256 } from '#sha256';
import type { View } from '../../drawing/account.js';
import { usualCurves } from '../../drawing/plot/trial-progress.js';
import { counted } from '../../format/text.js';
import { readKept } from '../../journal/reader.js';
import { readBeyond } from '../../journal/reading.js';
import { pageHtml } from '../../page/document.js';
import type { Embedded } from '../../page/embedded.js';
import { ARTIFACT } from '../../reasoning/citing.js';
import { type Series, SeriesReader } from '../../reasoning/facts/reader.js';
import type { Investigation } from '../../reasoning/investigation.js';
import { keptBy } from '../../reasoning/lookup.js';
import { sealedWork } from '../../reasoning/orders.js';
import { NONE } from '../../reasoning/store/store.js';
import { endOf } from '../../reasoning/trial.js';
import type { Session } from './session.js';

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** In bytes. A page hashes all that it holds before it shows anything. */
const MOST_KEPT = 4 * 1024 * 1024;
/** An invocation is short. A longer value that a move cites is data, which nobody meant to send with a page. */
const MOST_IN_INVOCATION = 16 * 1024;

/** The journal's commits, from git's objects. A broken chain is refused here, before anyone is sent it. */
async function commitsOf({ reader }: Session): Promise<Pick<Embedded, 'tip' | 'commits'>> {
  const tip = await reader.tip();
  if (tip === undefined) return { tip: null, commits: [] };
  return reader.whole(tip, async () => {
    const commits: Embedded['commits'] = [];
    const source = Object.create(reader.source) as typeof reader.source;
    source.commits = (from, base, take) =>
      reader.source.commits(from, base, (commit) => {
        take(commit);
        commits.push({
          id: commit.id,
          parents: commit.parents,
          head: commit.head!,
          events: utf8.decode(commit.events),
        });
      });
    await readBeyond(source, tip);
    return { tip, commits };
  });
}

/** The kept values that a trial's usual curves are read from. */
function curveDigests(series: Series | undefined): string[] {
  if (!series?.curves.length) return [];
  const reader = new SeriesReader(series, async () => []);
  const needsFacts = usualCurves([series]).some((name) => reader.curveCosts(name) === 'fetched');
  return [...series.summaries, ...(needsFacts ? series.chunks.map(({ digest }) => digest) : [])];
}

/** The invocations, then the trials' series from the newest, as far as there is room. */
async function keptFor(session: Session, tree: Investigation): Promise<Embedded['kept']> {
  const { citations, labels, log, trials } = tree;
  const sizeOf = (digest: string) =>
    keptBy(tree, digest) === NONE ? Infinity : log.payloadOf<'keep'>(keptBy(tree, digest)).size;
  const invocations = citations.what
    .rowsWith(ARTIFACT)
    .map((row) => labels.word.at(citations.target.at(row)))
    .filter((digest) => sizeOf(digest) <= MOST_IN_INVOCATION);
  const kept = new Map<string, string>();
  let [room, omitted] = [MOST_KEPT, 0];
  const curves = Array.from({ length: trials.length }, (_, trial) => curveDigests(endOf(tree, trial).series));
  for (const digests of [...invocations.map((digest) => [digest]), ...curves.reverse()]) {
    const wanted = digests.filter((digest) => !kept.has(digest));
    if (wanted.reduce((sum, digest) => sum + sizeOf(digest), 0) > room) {
      omitted++;
      continue;
    }
    for (const digest of wanted) {
      const bytes = await readKept(session.reader.source, tree, digest);
      const text = utf8.decode(bytes);
      room -= bytes?.length ?? 0;
      if (sha256(text) === digest) kept.set(digest, text);
    }
  }
  if (omitted > 0) session.notice(`the page has no room for the curves or invocations of ${counted(omitted, 'trial')}`);
  return [...kept];
}

/** The page to send to someone. It holds the whole journal, so a seat with a blind order may not make one. */
export async function pageOf(session: Session, tree: Investigation, view: View): Promise<string> {
  if (tree.sealed) throw sealedWork();
  const journal = { ...(await commitsOf(session)), kept: await keptFor(session, tree) };
  return pageHtml(journal, { title: view.title, now: view.now, allLines: !!view.allLines, stale: [...view.stale] });
}
