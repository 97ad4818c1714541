import { gantt, machines, MOST_LINES, progress, spent } from '../../../drawing/plot/figures.js';
import type { Figure } from '../../../drawing/plot/model.js';
import { progressOf, usualCurves } from '../../../drawing/plot/trial-progress.js';
import { stateInWords } from '../../../drawing/trial-words.js';
import { SEPARATOR } from '../../../drawing/words.js';
import { Refusal } from '../../../format/refusal.js';
import { counted, firstLine, shortId, someOf } from '../../../format/text.js';
import { valueNames } from '../../../reasoning/comparison.js';
import { timelineOf } from '../../../reasoning/facts/work.js';
import { didYouMean, nearMisses } from '../../../reasoning/lookup.js';
import type { TrialRecord } from '../../../reasoning/trial.js';
import type { Session } from '../session.js';
import { toldApart } from './choice.js';
import { seriesOf } from './series.js';

export interface FigureRequest {
  figure: 'progress' | 'spent' | 'gantt' | 'machines';
  value: string[];
  smooth: number | undefined;
  log: boolean;
  forward: number | undefined;
  last: number | undefined;
}

const foundIn = ({ as_found }: TrialRecord): string[] => (as_found ? ['has values as found'] : []);

const titleOf = (trial: TrialRecord): string =>
  [trial.attempt, `trial ${shortId(trial.id)}`, stateInWords(trial), ...foundIn(trial)].join(SEPARATOR);

async function progressFigure(session: Session, chosen: TrialRecord[], request: FigureRequest): Promise<Figure> {
  const reporting = chosen.filter(({ series, state }) => series || state === 'running');
  const all = reporting.length > 0 ? reporting : chosen;
  const trials = await toldApart(session, all.slice(-MOST_LINES));
  const readers = [];
  for (const { id } of trials) readers.push(await seriesOf(session, id));
  const usual = usualCurves(readers.map(({ series }) => series));
  const names = request.value.length > 0 ? request.value : usual.length > 0 ? usual : valueNames(trials).slice(0, 1);
  const attempts = [...new Set(trials.map(({ attempt }) => attempt))];
  const lines = [];
  for (const [index, trial] of trials.entries()) {
    const words = [
      attempts.length > 1 && trial.attempt,
      firstLine(trial.differs, 40) || shortId(trial.id),
      !trial.comparable && stateInWords(trial),
      ...foundIn(trial),
    ];
    lines.push(await progressOf(words.filter(Boolean).join(' '), readers[index]!, names));
  }
  const count =
    all.length > trials.length ? `the last ${trials.length} of ${all.length} trials` : counted(all.length, 'trial');
  return progress(all.length === 1 ? titleOf(all[0]!) : someOf(attempts) + SEPARATOR + count, lines, request);
}

/** `progress` lays the trials over each other; the other figures are of the last one. It has no panels if they lack the facts. */
export async function figureOf(session: Session, trials: TrialRecord[], request: FigureRequest): Promise<Figure> {
  const { figure, last } = request;
  if (figure === 'progress') return progressFigure(session, trials, request);
  const trial = trials.at(-1)!;
  const reader = await seriesOf(session, trial.id);
  if (figure === 'spent') return spent(titleOf(trial), await reader.nodes(last));
  if (figure === 'machines') return machines(titleOf(trial), await reader.fleet(last));
  // While it runs, the newest forward is still being written, and the one before it is whole.
  const forward = request.forward ?? (trial.state === 'running' ? Math.max(0, (reader.series?.forwards ?? 0) - 2) : 0);
  return gantt(titleOf(trial), forward, timelineOf((await reader.facts(forward)) ?? []));
}

/** Refuses a figure that lacks what was asked for. */
export function checkFigure(
  { panels }: Figure,
  trials: TrialRecord[],
  { figure, value, forward }: FigureRequest,
): void {
  const lacking = (cause: string, hint: string) => new Refusal('nothing-to-plot', cause, hint);
  const missing =
    figure === 'progress'
      ? value.find((name) => !panels.some((panel) => 'lines' in panel && panel.name === name))
      : undefined;
  if (missing !== undefined) {
    const names = valueNames(trials);
    throw lacking(
      `no fact is named ${firstLine(missing)}`,
      didYouMean(nearMisses(missing, names)) ?? `There are: ${someOf(names) || 'none'}`,
    );
  }
  if (panels.length > 0) return;
  const forwards = trials.at(-1)?.series?.forwards ?? 0;
  if (forward !== undefined && forwards > 0 && forward >= forwards) {
    throw lacking(`there is no forward ${forward}`, `They are numbered 0 to ${forwards - 1}.`);
  }
  const example =
    figure === 'progress' ? '{"fact":"loss","value":0.3}' : '{"fact":"ran","node":"embed","began_us":0,"took_us":900}';
  throw lacking(
    `${titleOf(trials.at(-1)!)} reported nothing that ${figure} draws`,
    `Have the program append lines such as ${example} to $SOMATIZE_FACTS.`,
  );
}
