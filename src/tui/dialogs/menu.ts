import type { App } from '../app.js';
import { actionFor, IN_MENU, moved } from '../keys.js';
import { fill } from '../screen/cells.js';
import type { Key } from '../screen/keyboard.js';
import type { Size } from '../screen/terminal.js';
import { selected, strong } from '../style.js';
import { type Content, type Dialog, topFor } from './dialog.js';

export interface Item {
  label: string;
  /** Starts a new group above it. */
  heading?: string;
  /** Keys that choose it at once. */
  keys?: readonly string[];
  run?(): void | Promise<void>;
}

export class Menu implements Dialog {
  readonly keys = IN_MENU;
  private page = 1;

  constructor(
    private readonly app: App,
    private readonly title: string,
    private readonly items: Item[],
    private index = 0,
  ) {}

  async press({ name }: Key): Promise<void> {
    const action = actionFor(IN_MENU, name);
    if (action === 'cancel') this.app.dialog = undefined;
    else if (action && action !== 'accept') this.index = moved(action, this.index, this.items.length - 1, this.page);
    else {
      const item = action ? this.items[this.index] : this.items.find(({ keys }) => keys?.includes(name));
      if (!item?.run) return;
      this.app.dialog = undefined;
      await item.run();
    }
  }

  box({ columns, rows: height }: Size): Content {
    this.page = height;
    const rows: string[] = [];
    let chosen = 0;
    this.items.forEach(({ label, heading }, index) => {
      if (heading) rows.push(...(index > 0 ? [''] : []), strong(heading));
      if (index === this.index) chosen = rows.length;
      rows.push(index === this.index ? selected(fill(`> ${label}`, columns)) : `  ${label}`);
    });
    const top = topFor(chosen, rows.length, height);
    return { title: this.title, rows: rows.slice(top, top + height), scroll: { top, total: rows.length } };
  }
}
