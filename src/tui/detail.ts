import type { Paint } from '../drawing/paint.js';
import { harmlessData } from '../format/text.js';
import type { Investigation } from '../reasoning/investigation.js';
import type { Move } from '../reasoning/tables.js';
import { moveReport, moveReportLines } from '../verbs/support/move-report.js';
import type { Session } from '../verbs/support/session.js';
import { joined } from '../verbs/support/verb.js';
import { failureInWords, rowsOf } from './style.js';

/** How many items of each list are shown. */
const MOST_LISTED = 30;

/** What `show` says of the selected move. That may ask git, so it follows the selection and never holds a key up. */
export class Detail {
  title = '';
  scroll = 0;
  private text = '';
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
      // The prose runs on as a paragraph. From the first heading each line is an item, which hangs.
      const sections = /\n\n(?=[^ \n])|$/.exec(this.text)!.index;
      const items = rowsOf(this.text.slice(sections), cells, 2).slice(1);
      this.wrapped = { cells, rows: [...rowsOf(this.text.slice(0, sections), cells), ...items] };
    }
    return this.wrapped.rows;
  }

  private async catchUp(): Promise<void> {
    this.loading = true;
    for (let { wanted } = this; wanted && wanted !== this.shown; { wanted } = this) {
      const text = wanted.move === undefined ? '' : await this.report(wanted.tree, wanted.move);
      // A read meanwhile may have renumbered the moves.
      if (!this.wanted) break;
      const [title = '', ...lines] = text.split('\n');
      if (wanted.move !== this.shown?.move) this.scroll = 0;
      [this.shown, this.title, this.text, this.wrapped] = [wanted, title, lines.join('\n'), undefined];
      this.loaded();
    }
    this.loading = false;
  }

  private report(tree: Investigation, move: Move): Promise<string> {
    return moveReport(this.session, tree, move, MOST_LISTED).then(
      (report) => joined(moveReportLines(harmlessData(report), this.paint)),
      (error) => `\n${failureInWords(error, this.paint)}`,
    );
  }
}
