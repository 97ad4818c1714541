/* eslint-disable no-control-regex */
import { ifPossible } from '../../format/possible.js';
import { CARET, widthOf } from './cells.js';

// The alternate screen, no cursor, no wrapping at the edge, and pastes in brackets.
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h';
const LEAVE = '\x1b[0m\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l';
const [HOLD, SHOW] = ['\x1b[?2026h', '\x1b[?2026l'];

export interface Size {
  columns: number;
  rows: number;
}

/** The whole window, while the TUI has it. It rewrites only the lines that changed, and never clears. */
export class Terminal {
  private painted: string[] = [];
  private cursor = '';
  private taken = false;

  constructor(
    private readonly input: NodeJS.ReadStream,
    private readonly output: NodeJS.WriteStream,
  ) {}

  get size(): Size {
    // A terminal that was never told its size reports none.
    return { columns: this.output.columns || 80, rows: this.output.rows || 24 };
  }

  take(): void {
    this.taken = true;
    this.forget();
    this.input.setRawMode(true).resume();
    this.output.write(ENTER);
  }

  giveBack(): void {
    if (!this.taken) return;
    this.taken = false;
    // After a hang-up there is no terminal left to restore.
    ifPossible(() => {
      this.output.write(LEAVE);
      this.input.setRawMode(false).pause();
    });
  }

  /** Lets an editor or git have the terminal as it was. */
  async lend<T>(task: (print: (text: string) => void) => T | Promise<T>): Promise<T> {
    this.giveBack();
    try {
      return await task((text) => this.output.write(`${text}\n`));
    } finally {
      this.take();
    }
  }

  /** Has the next frame painted in full. */
  forget(): void {
    this.painted = [];
  }

  copy(text: string): void {
    this.output.write(`\x1b]52;c;${Buffer.from(text).toString('base64')}\x07`);
  }

  paint(frame: string): void {
    if (!this.taken) return;
    let [changes, cursor] = ['', ''];
    const lines = frame.split('\n').map((marked, row) => {
      const [before, after] = marked.split(CARET) as [string, string?];
      if (after !== undefined)
        cursor = `\x1b[${row + 1};${widthOf(before.replace(/\x1b\[\d*[GK]/g, '')) + 1}H\x1b[?25h`;
      const line = before + (after ?? '');
      if (line !== this.painted[row]) changes += `\x1b[${row + 1}H${line}`;
      return line;
    });
    if (changes !== '' || cursor !== this.cursor) this.output.write(`${HOLD}\x1b[?25l${changes}${cursor}${SHOW}`);
    [this.painted, this.cursor] = [lines, cursor];
  }
}
