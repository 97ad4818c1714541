import { editText } from '../../git/editor.js';
import type { Move } from '../../reasoning/tables.js';
import { kebab } from '../../verbs/support/fields.js';
import type { Verb } from '../../verbs/support/verb.js';
import type { App } from '../app.js';
import { inside } from '../arrangement.js';
import { readAhead } from '../finder.js';
import { actionFor, type Bindings, IN_FORM } from '../keys.js';
import { CARET, pad } from '../screen/cells.js';
import type { Key } from '../screen/keyboard.js';
import type { Size } from '../screen/terminal.js';
import { failureInWords, faint, rowsOf, strong } from '../style.js';
import { type Content, type Dialog, topFor } from './dialog.js';
import { ChoiceInput, FlagInput, type Input, TextInput } from './fields.js';
import { Notice } from './notice.js';
import { Picker } from './picker.js';

/** How many rows the fields keep beside a long refusal. One that is longer still is shown by itself first. */
const FEWEST_ROWS = 3;

type Values = Record<string, unknown>;

/** One of a verb's inputs that a form asks for. Its kind and its help come from the verb's declaration. */
export interface Slot {
  key: string;
  /** What it starts with: a text, or the names of moves. */
  given?: string | string[];
  /** In place of the verb's help, where that speaks of the command line. */
  help?: string;
  required?: boolean;
  choices?: readonly string[];
  /** Which moves its picker offers. */
  fits?(move: Move, values: Values): boolean;
}

export interface Request {
  verb: string;
  title: string;
  /** The inputs that the selection settles. */
  fixed?: Values;
  slots: Slot[];
  /** Whether the selection then goes to the move that was made. */
  followed?: boolean;
  /** Git gets the terminal meanwhile, since it may ask for a password, and the result stays in the shell. */
  checksOut?: boolean;
}

interface Row {
  key: string;
  label: string;
  required: boolean;
  input: Input;
}

/** Asks for a verb's inputs and runs it. A refusal is shown in the form, which keeps all that was typed. */
export class Form implements Dialog {
  private readonly fields: Row[];
  private index = 0;
  private failure = '';
  private room: Size;
  /** Where its text waits after a cancel. Text that replaces a move's own is kept for that move alone. */
  private readonly draft: string;

  constructor(
    private readonly app: App,
    private readonly verb: Verb,
    private readonly request: Request,
  ) {
    this.room = inside(app.terminal.size);
    this.draft = JSON.stringify([request.verb, request.fixed, request.slots.find(({ key }) => key === 'message')]);
    this.fields = request.slots.map((slot) => {
      const { prose, required } = verb.input[slot.key]!;
      const label = prose ? 'text' : kebab(slot.key).replace('-', ' ');
      return { key: slot.key, label, required: slot.required ?? required ?? !!prose?.({}), input: this.inputFor(slot) };
    });
    this.focus(0);
  }

  prepare(): boolean {
    return this.picker !== undefined && readAhead(this.app.listing.tree);
  }

  get keys(): Bindings {
    const { accept, editor, nextField, cancel } = IN_FORM;
    const hint = this.picker?.isPicking
      ? 'pick'
      : this.missing >= 0
        ? 'next'
        : this.request.checksOut
          ? 'check out'
          : accept.hint;
    return {
      accept: { ...accept, hint },
      cancel,
      ...(this.fields.length > 1 && { nextField }),
      ...(this.prose && { editor }),
    };
  }

  async press(key: Key): Promise<void> {
    const { picker, prose, app } = this;
    switch (actionFor(IN_FORM, key.name)) {
      case 'accept':
        if (picker?.isPicking) return picker.pick();
        return this.missing >= 0 ? this.focus(this.missing) : this.submit();
      case 'nextField':
        return this.focus(this.index + 1);
      case 'previousField':
        return this.focus(this.index - 1);
      case 'down':
        return picker?.highlight(1) ? undefined : this.focus(this.index + 1);
      case 'up':
        return picker?.highlight(-1) ? undefined : this.focus(this.index - 1);
      case 'editor':
        return prose && this.edit(prose);
      case 'cancel':
        if (prose?.value) app.drafts.set(this.draft, prose.line.text);
        else app.drafts.delete(this.draft);
        app.dialog = undefined;
        return;
      default:
        this.fields[this.index]!.input.press(key);
    }
  }

  box(size: Size): Content {
    const { columns, rows: height } = (this.room = size);
    const margin = Math.max(...this.fields.map(({ label }) => label.length)) + 2;
    const rows = this.fields.flatMap(({ label, input }, index) => {
      const focused = index === this.index;
      const lead = (focused ? strong : faint)(label);
      return input.rows(columns - margin, focused).map((row, at) => pad(at === 0 ? lead : '', margin) + row);
    });
    const failure = this.failureRows(size).slice(0, Math.max(2, height - FEWEST_ROWS));
    const room = Math.max(1, height - failure.length);
    const active = rows.findLastIndex((row) => row.includes(CARET) || row.includes('\x1b[7m'));
    const top = topFor(active, rows.length, room);
    const below = rows.length - top - room;
    return {
      title: this.request.title,
      rows: [...rows.slice(top, top + room), ...failure],
      note: below > 0 ? `${below} more ↓` : '',
    };
  }

  private failureRows({ columns }: Size): string[] {
    return this.failure ? ['', ...rowsOf(this.failure, columns)] : [];
  }

  private get picker(): Picker | undefined {
    const { input } = this.fields[this.index]!;
    return input instanceof Picker ? input : undefined;
  }

  private get prose(): TextInput | undefined {
    const inputs = this.fields.map(({ input }) => input);
    return inputs.find((input): input is TextInput => input instanceof TextInput && input.isProse);
  }

  private get missing(): number {
    return this.fields.findIndex(({ required, input }) => required && input.value === undefined);
  }

  private get values(): Values {
    return { ...this.request.fixed, ...Object.fromEntries(this.fields.map(({ key, input }) => [key, input.value])) };
  }

  private inputFor({ key, given, help, choices, fits }: Slot): Input {
    const field = this.verb.input[key]!;
    const placeholder = help ?? field.help;
    if (field.form === 'flag') return new FlagInput(placeholder);
    if (field.choices) return new ChoiceInput(choices ?? field.choices);
    if (field.value !== 'MOVE') {
      const drafted = field.prose && this.app.drafts.get(this.draft);
      return new TextInput(drafted ?? String(given ?? ''), placeholder, !!field.prose);
    }
    return new Picker(this.app, {
      picked: [given ?? []].flat(),
      several: field.form === 'list',
      placeholder,
      fits: (move) => fits?.(move, this.values) ?? true,
    });
  }

  private focus(index: number): void {
    this.picker?.leave();
    this.index = (index + this.fields.length) % this.fields.length;
    this.picker?.enter(this.missing === this.index);
  }

  private async edit({ line }: TextInput): Promise<void> {
    const { session, terminal } = this.app;
    const { text } = await terminal.lend(() => editText(session.repo, line.text, `git somatize ${this.request.verb}`));
    if (text.trim() !== '') line.text = text.replace(/\r\n?/g, '\n').trim();
  }

  private async submit(): Promise<void> {
    const { app, request } = this;
    const { values } = this;
    // Saying the same again is not nothing: it would void the reviews of the earlier wording.
    if (request.slots.every(({ key, given }) => given !== undefined && given === values[key])) {
      [app.dialog, app.status] = [undefined, 'nothing was changed'];
      return;
    }
    try {
      await app.perform(request, this.verb, values);
      app.drafts.delete(this.draft);
    } catch (error) {
      this.failure = failureInWords(error, app.paint);
      if (this.failureRows(this.room).length > this.room.rows - FEWEST_ROWS) app.dialog = new Notice(app, this.failure);
    }
  }
}
