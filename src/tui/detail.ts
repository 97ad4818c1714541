import type { Paint } from '../drawing/paint.js';
import { harmlessData } from '../format/text.js';
import type { Investigation } from '../reasoning/investigation.js';
import type { Move } from '../reasoning/tables.js';
import { moveReport, moveReportLines } from '../verbs/support/move-report.js';
import type { Session } from '../verbs/support/session.js';
import { joined } from '../verbs/support/verb.js';
import { curveLines } from './curves.js';
import { failureInWords, rowsOf } from './style.js';

/** How many items of each list are shown. */
const MOST_LISTED = 30;

const NOTHING = { title: '', prose: '', sections: '' };

type Report = typeof NOTHING;

/** What `show` says of the selected move. That may ask git, so it follows the selection and never holds a key up. */
export class Detail {
  report = NOTHING;
  scroll = 0;
  private wrapped: { cells: number; rows: string[] } | undefined;
  private wanted: { tree: Investigation; move: Move | undefined } | undefined;
  private shown: Detail['wanted'];
  private loading = false;

  constructor(
    private readonly session: Session,
    private readonly paint: Paint,
    private readonly loaded: () => void,
  ) {}

  /** After the journal has changed. */
  forget(): void {
    this.wanted = undefined;
  }

  follow(tree: Investigation, move: Move | undefined): void {
    if (!this.wanted || this.wanted.move !== move) this.wanted = { tree, move };
    if (!this.loading) void this.catchUp();
  }

  rows(cells: number): string[] {
    if (this.wrapped?.cells !== cells) {
      // The prose runs on as a paragraph. Each line of a section is an item, which hangs.
      this.wrapped = { cells, rows: rowsOf(this.report.prose, cells).concat(rowsOf(this.report.sections, cells, 2)) };
    }
    return this.wrapped.rows;
  }

  private async catchUp(): Promise<void> {
    this.loading = true;
    for (let { wanted } = this; wanted && wanted !== this.shown; { wanted } = this) {
      const report = wanted.move === undefined ? NOTHING : await this.reportOn(wanted.tree, wanted.move);
      // A read meanwhile may have renumbered the moves.
      if (!this.wanted) break;

      if (wanted.move !== this.shown?.move) this.scroll = 0;
      [this.shown, this.report, this.wrapped] = [wanted, report, undefined];
      this.loaded();
    }
    this.loading = false;
  }

  private async reportOn(tree: Investigation, move: Move): Promise<Report> {
    const { session, paint } = this;
    try {
      const report = await moveReport(session, tree, move, MOST_LISTED);
      const text = joined(moveReportLines(harmlessData(report), paint));
      // Only a heading starts at the margin after a blank line.
      const headingAfter = (from: number) => from + text.slice(from).search(/\n\n(?=[^ \n])|$/);
      const [titleEnd, proseEnd] = [text.indexOf('\n'), headingAfter(0)];
      const trialsEnd = headingAfter(Math.max(proseEnd, text.indexOf(`\n\n${paint.strong('Trials')}\n`)) + 1);
      const curves = await curveLines(session, tree, report.trials, paint);
      return {
        title: text.slice(0, titleEnd),
        prose: text.slice(titleEnd + 1, proseEnd),
        sections: joined([text.slice(proseEnd + 1, trialsEnd), curves, text.slice(trialsEnd + 1)]),
      };
    } catch (error) {
      return { ...NOTHING, prose: failureInWords(error, paint) };
    }
  }
}
