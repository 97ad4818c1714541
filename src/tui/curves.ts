import type { Paint } from '../drawing/paint.js';
import { briefNumber } from '../drawing/plot/numbers.js';
import { sparkline } from '../drawing/plot/sparkline.js';
import { usualCurves } from '../drawing/plot/trial-progress.js';
import { firstLine, shortId } from '../format/text.js';
import { readKept } from '../journal/reader.js';
import { SeriesReader } from '../reasoning/facts/reader.js';
import type { Investigation } from '../reasoning/investigation.js';
import type { TrialRecord } from '../reasoning/trial.js';
import type { Session } from '../verbs/support/session.js';
import type { Lines } from '../verbs/support/verb.js';
import { section } from '../verbs/support/wording.js';
import { oneLine, pad, widthOf } from './screen/cells.js';

const CELLS = 24;

/** Reading more than this would hold up the keys that follow. */
const MOST_FACTS = 20_000;

/** A small curve for each series of the newest trial that reported any. */
export async function curveLines(session: Session, tree: Investigation, trials: TrialRecord[], paint: Paint) {
  const trial = trials.findLast(({ series }) => series?.curves.length);
  if (!trial?.series) return undefined;
  const heading = `Curves of trial ${shortId(trial.id)}`;
  const instead = (why: string) =>
    section(heading, paint.faint(`${why}: git somatize plot ${shortId(trial.id)}`), paint);
  if (trial.series.facts > MOST_FACTS) return instead('too long to draw here');
  // Not through the session, whose reads may renumber the moves in the middle of a key.
  const kept = async (digest: string) =>
    (await readKept(session.reader.source, tree, digest)) ?? Promise.reject(new Error('not kept'));
  const reader = new SeriesReader(trial.series, (digests) => Promise.all(digests.map(kept)));
  const names = usualCurves([trial.series]);
  const labels = names.map((name) => oneLine(firstLine(name, 16)));
  const curves = await Promise.all(names.map((name) => reader.curve(name))).catch(() => undefined);
  if (!curves) return instead('they could not be read');
  const lines = curves.map(({ y }, at): Lines => {
    const label = pad(labels[at]!, Math.max(...labels.map(widthOf)));
    return (
      y.length > 0 && `${label} ${paint.attempt(sparkline(y, CELLS))} ${briefNumber(y[0]!)} → ${briefNumber(y.at(-1)!)}`
    );
  });
  return section(heading, lines, paint);
}
