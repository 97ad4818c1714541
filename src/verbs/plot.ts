import { PLAIN } from '../drawing/paint.js';
import { harmless } from '../format/text.js';
import { flag, list, number, type Parsed, text } from './support/fields.js';
import { badInput } from './support/input.js';
import { writeOutput } from './support/output-file.js';
import type { Session } from './support/session.js';
import { chooseTrials, noTrials } from './support/trials/choice.js';
import { checkFigure, type FigureRequest, figureOf } from './support/trials/figure.js';
import { folderOf } from './support/trials/series.js';
import { defineVerb } from './support/verb.js';

const FIGURES = ['progress', 'spent', 'gantt', 'machines'] as const;

const input = {
  name: list(`the figure (${FIGURES.join(', ')}), then attempts or trials; the last trial's progress by default`, {
    positional: true,
    value: 'MOVE',
  }),
  value: list('what progress draws; by default the first three curves', { value: 'NAME' }),
  smooth: number('points in the centred rolling mean; 1 for none', { value: 'N' }),
  log: flag('a logarithmic scale'),
  forward: number('the forward that gantt draws; 0 by default', { value: 'N' }),
  last: number('spent and machines count only the last N forwards', { value: 'N' }),
  live: flag('follow a running trial until it ends'),
  output: text('write an SVG file; - is standard output', { short: 'o', value: 'FILE' }),
};

type Input = Parsed<typeof input>;

function checkInput(given: Input): void {
  for (const [key, least] of [
    ['smooth', 0],
    ['forward', 0],
    ['last', 1],
  ] as const) {
    const count = given[key] ?? least;
    if (!Number.isInteger(count) || count < least)
      throw badInput('plot', `--${key} must be a whole number, ${least} or more`);
  }
  if (given.output !== undefined && !/^-$|\.svg$/i.test(given.output)) {
    throw badInput('plot', 'a plot is written as SVG', 'Give -o a name that ends in .svg');
  }
}

async function draw(session: Session, given: Input, colour: boolean) {
  checkInput(given);
  const at = given.name.findIndex((word) => FIGURES.some((figure) => figure === word));
  const words = given.name.filter((_, index) => index !== at);
  const request: FigureRequest = { ...given, figure: (given.name[at] ?? 'progress') as FigureRequest['figure'] };
  let trials = await session.turns.run(() =>
    chooseTrials(session, words, words.length > 0 || given.live ? Infinity : 1),
  );
  if (trials.length === 0) throw noTrials(words);
  if (given.live) {
    const running = trials.filter(({ id, state }) => state === 'running' && folderOf(session, id));
    if (running.length === 0) session.notice('no trial of these is running in this repository');
    if (words.length === 0) trials = running.length > 0 ? running : trials.slice(-1);
    const { followTrials } = await import('./support/trials/live.js');
    trials = await followTrials(session, trials, (now) => figureOf(session, now, request), colour);
  }
  const figure = await session.turns.run(() => figureOf(session, trials, request));
  checkFigure(figure, trials, request);
  if (given.output === undefined) return { figure };
  const svg = (await import('../drawing/plot/svg.js')).plotSvg(figure);
  if (given.output === '-') return { figure, svg };
  writeOutput(session, given.output, svg);
  return { figure, file: given.output };
}

export default defineVerb({
  summary: 'Draw what a trial reported: progress, spent, gantt or machines',
  details:
    'progress lays the curves of several trials over each other, with a centred rolling mean. spent (time by node), ' +
    "gantt (one forward's timeline) and machines (working and waiting) need engine facts, and draw the last trial named.",
  examples: ['plot', 'plot at-2.0 at-3.0 --value recall -o recall.svg', 'plot gantt at-2.0 --forward 3', 'plot --live'],
  input,
  journalOnly: true,
  lasts: true,
  run: (session, given) => draw(session, given, false),
  async print(session, given, paint) {
    const { figure, svg, file } = await draw(session, given, paint !== PLAIN);
    if (given.output !== undefined) return svg ?? harmless(`wrote ${file}`);
    const [{ plotText }, { screenOf }] = await Promise.all([
      import('../drawing/plot/terminal.js'),
      import('./support/trials/live.js'),
    ]);
    return plotText(figure, screenOf(session, paint !== PLAIN)).join('\n');
  },
});
