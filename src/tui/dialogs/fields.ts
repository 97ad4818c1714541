import { actionFor, TYPING } from '../keys.js';
import { CARET, pad, widthOf } from '../screen/cells.js';
import type { Key } from '../screen/keyboard.js';
import { faint, rowsOf, strong } from '../style.js';
import { topFor } from './dialog.js';
import { Line } from './line.js';

/** One input of a verb, as a form takes it. */
export interface Input {
  /** Nothing while it is empty. */
  readonly value: string | string[] | boolean | undefined;
  press(key: Key): void;
  rows(cells: number, focused: boolean): string[];
}

const MOST_ROWS = 6;

export class TextInput implements Input {
  readonly line: Line;

  constructor(
    text: string,
    private readonly placeholder: string,
    readonly isProse: boolean,
  ) {
    this.line = new Line(text, isProse);
  }

  get value(): string | undefined {
    return this.line.text.trim() || undefined;
  }

  press(key: Key): void {
    this.line.press(key);
  }

  rows(cells: number, focused: boolean): string[] {
    if (this.line.text === '') return [this.line.shown(focused) + faint(this.placeholder)];
    const rows = rowsOf(this.line.shown(focused), cells);
    const typedIn = rows.findIndex((row) => row.includes(CARET));
    const top = topFor(typedIn, rows.length, MOST_ROWS);
    const left = rows.length - MOST_ROWS;
    return [...rows.slice(top, top + MOST_ROWS), ...(left > 0 ? [faint(`(${rows.length} lines in all)`)] : [])];
  }
}

/** None is chosen at first, so that a stray Enter decides nothing. */
export class ChoiceInput implements Input {
  private index: number;

  constructor(private readonly choices: readonly string[]) {
    this.index = choices.length === 1 ? 0 : -1;
  }

  get value(): string | undefined {
    return this.choices[this.index];
  }

  press({ name }: Key): void {
    const { choices, index } = this;
    const action = name === 'Space' ? 'right' : actionFor(TYPING, name);
    const starting = (from: number) => choices.findIndex((choice, at) => at >= from && choice[0] === name);
    if (action === 'right') this.index = (index + 1) % choices.length;
    else if (action === 'left') this.index = (index > 0 ? index : choices.length) - 1;
    else this.index = [starting(index + 1), starting(0)].find((at) => at >= 0) ?? index;
  }

  rows(cells: number, focused: boolean): string[] {
    const rows = [''];
    this.choices.forEach((choice, at) => {
      const caret = focused && at === Math.max(0, this.index) ? CARET : '';
      const word = at === this.index ? strong(`(${caret}•) ${choice}`) : `(${caret} ) ${choice}`;
      if (rows.at(-1) !== '' && widthOf(rows.at(-1) + word) > cells) rows.push('');
      rows[rows.length - 1] += pad(word, widthOf(word) + 2);
    });
    return rows.map((row) => row.trimEnd());
  }
}

export class FlagInput implements Input {
  value: true | undefined;

  constructor(private readonly help: string) {}

  press({ name }: Key): void {
    if (['Space', 'x', 'Left', 'Right'].includes(name)) this.value = this.value ? undefined : true;
  }

  rows(_: number, focused: boolean): string[] {
    return [`[${focused ? CARET : ''}${this.value ? 'x' : ' '}] ${faint(this.help)}`];
  }
}
