import { type Content, Markup, markup } from '../drawing/markup.js';
import { MOST_LINES, progress } from '../drawing/plot/figures.js';
import { plotSvg } from '../drawing/plot/svg.js';
import { progressOf } from '../drawing/plot/trial-progress.js';
import { invocationOf, ownValueInWords, spreadInWords, stateInWords, tookInWords } from '../drawing/trial-words.js';
import { SEPARATOR } from '../drawing/words.js';
import { messageOf } from '../format/refusal.js';
import { shortId } from '../format/text.js';
import { SeriesReader } from '../reasoning/facts/reader.js';
import type { Investigation } from '../reasoning/investigation.js';
import { samplesAmong, spreadsOf } from '../reasoning/spread.js';
import type { Move } from '../reasoning/tables.js';
import { readTrialsOf, type TrialRecord } from '../reasoning/trial.js';
import { list, table } from './parts.js';

function trial(record: TrialRecord, open: boolean): Content {
  const { id, commit, argv, values, why, withdrawn } = record;
  const facts = [stateInWords(record), tookInWords(record), commit && `at ${shortId(commit)}`].filter(Boolean);
  return markup`<details ${open && 'open'}><summary><code>${shortId(id)}</code> ${facts.join(SEPARATOR)}</summary>${[
    withdrawn && markup`<p class="alarm">withdrawn (${withdrawn})</p>`,
    why && markup`<p class="prose">${why}</p>`,
    table(Object.entries(values).map(([name, value]) => [name, ownValueInWords(record, value, name)])),
    argv.length > 0 && markup`<pre>${invocationOf(record)}</pre>`,
  ]}</details>`;
}

/** What the move's trials measured, and each of them, newest first. `plotOf` fills the figure in. */
export function trials(tree: Investigation, move: Move): Content {
  const records = readTrialsOf(tree, move);
  const samples = samplesAmong(records).length;
  // A finding may cite the trials of several attempts, whose mean would mean nothing.
  const isSeeds = samples > 1 && records.every(({ attempt }) => attempt === records[0]!.attempt);
  const spreads = isSeeds ? Object.entries(spreadsOf(records)) : [];
  return (
    records.length > 0 && [
      spreads.length > 0 && markup`<p class="quiet">Mean and standard deviation of ${samples}</p>`,
      table(spreads.map(([name, spread]) => [name, spreadInWords(spread)])),
      markup`<figure id="plot"></figure>`,
      list(records.toReversed(), (record) => trial(record, records.length <= 2)),
    ]
  );
}

/** The curves of the move's newest trials, from the series that the page holds. */
export async function plotOf(
  tree: Investigation,
  move: Move,
  kept: Map<string, string>,
  width: number,
): Promise<Content> {
  const encoder = new TextEncoder();
  const fetch = async (digests: string[]) =>
    digests.map((digest) => {
      if (!kept.has(digest)) throw new Error(`they are not in this page; try git somatize plot ${tree.nameOf(move)}`);
      return encoder.encode(kept.get(digest));
    });
  const read = await Promise.allSettled(
    readTrialsOf(tree, move)
      .filter(({ series }) => series?.curves.length)
      .slice(-MOST_LINES)
      .map(({ id, series, withdrawn }) =>
        progressOf(shortId(id) + (withdrawn ? ' (withdrawn)' : ''), new SeriesReader(series, fetch)),
      ),
  );
  const figure = progress(
    '',
    read.flatMap((each) => (each.status === 'fulfilled' ? each.value : [])),
  );
  const failed = read.find((each) => each.status === 'rejected');
  return [
    figure.panels.length > 0 && new Markup(plotSvg(figure, width)),
    failed && markup`<p class="quiet">Some curves cannot be drawn: ${messageOf(failed.reason)}</p>`,
  ];
}
