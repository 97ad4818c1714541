import { setTimeout as sleep } from 'node:timers/promises';
import type { Figure } from '../../../drawing/plot/model.js';
import { plotText } from '../../../drawing/plot/terminal.js';
import type { TrialRecord } from '../../../reasoning/trial.js';
import type { Session } from '../session.js';
import { chooseTrials } from './choice.js';
import { folderOf } from './series.js';

const FASTEST_MS = 200;

export function screenOf({ options, env }: Session, colour: boolean) {
  const { columns, rows } = options.terminal?.streams.stdout ?? {};
  // The last row is left for the prompt, so that nothing scrolls.
  return { columns: Math.min(160, columns || Number(env.COLUMNS) || 80), rows: (rows || 40) - 1, colour };
}

/** Draws over the last frame. Rows are counted, not the screen cleared, so that what was above the figure stays. */
function redrawer(session: Session, colour: boolean): (figure?: Figure) => void {
  const stdout = session.options.terminal?.streams.stdout;
  let drawn = 0;
  return (figure) => {
    if (!stdout?.isTTY) return;
    const screen = screenOf(session, colour);
    const rows = figure
      ? plotText(figure, screen)
          .concat(figure.panels.length > 0 ? [] : 'waiting for facts')
          .slice(0, screen.rows)
      : [];
    stdout.write(`\r${drawn > 0 ? `\x1b[${drawn}A` : ''}${rows.map((row) => `\x1b[2K${row}\n`).join('')}\x1b[J`);
    drawn = rows.length;
  };
}

/** Redraws the figure while any of the trials runs in this repository, and gives them as they ended. */
export async function followTrials(
  session: Session,
  first: TrialRecord[],
  draw: (trials: TrialRecord[]) => Promise<Figure>,
  colour: boolean,
): Promise<TrialRecord[]> {
  const redraw = redrawer(session, colour);
  const ids = first.map(({ id }) => id);
  for (let shown; ;) {
    const began = performance.now();
    const trials = await session.turns.run(() => chooseTrials(session, ids));
    const folders = trials.flatMap(({ id, state }) => (state === 'running' && folderOf(session, id)) || []);
    if (folders.length === 0) {
      redraw();
      return session.turns.run(() => chooseTrials(session, ids));
    }
    const now = JSON.stringify([folders.map(({ size }) => size), screenOf(session, colour)]);
    if (now !== shown) redraw(await session.turns.run(() => draw(trials)));
    shown = now;
    // A long series is drawn less often, so that watching takes at most a fifth of a core from the run.
    await sleep(Math.max(FASTEST_MS, 4 * (performance.now() - began)));
  }
}
