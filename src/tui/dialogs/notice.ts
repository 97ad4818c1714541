import type { App } from '../app.js';
import { actionFor, IN_MENU, moved } from '../keys.js';
import type { Key } from '../screen/keyboard.js';
import type { Size } from '../screen/terminal.js';
import { rowsOf } from '../style.js';
import type { Content, Dialog } from './dialog.js';

/** A text too long to show in passing. It gives way to the dialog that it covered. */
export class Notice implements Dialog {
  readonly keys = IN_MENU;
  private top = 0;
  private last = 0;
  private page = 1;

  constructor(
    private readonly app: App,
    private readonly text: string,
    private readonly covered = app.dialog,
  ) {}

  press({ name }: Key): void {
    const action = actionFor(IN_MENU, name);
    if (action === 'accept' || action === 'cancel') this.app.dialog = this.covered;
    else if (action) this.top = moved(action, this.top, this.last, this.page);
  }

  box({ columns, rows: height }: Size): Content {
    const rows = rowsOf(this.text, columns);
    [this.page, this.last] = [height, Math.max(0, rows.length - height)];
    const top = Math.min(this.top, this.last);
    return { title: '', rows: rows.slice(top, top + height), scroll: { top, total: rows.length } };
  }
}
