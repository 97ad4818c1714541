import { writeSync } from 'node:fs';
import { createInterface, type Key } from 'node:readline';
import { ReadStream, WriteStream } from 'node:tty';
import widthOf from 'string-width';
import type { Paint } from '../../drawing/paint.js';
import { fit } from '../../drawing/plot/fit.js';
import { harmless } from '../../format/text.js';

export interface Choice<T> {
  label: string;
  value: T;
}

export interface Question<T> {
  title: string;
  keys: string;
  /** What the line starts as. */
  typed?: string;
  /** What can be picked, given what is typed. Without this, the line itself is the answer. */
  choices?(typed: string): Choice<T>[];
}

const CURSOR = '> ';
/** Once someone has pressed a key, they are there. */
const PATIENCE = 300_000;
/** Escape also starts the codes of other keys, whose rest comes at once. */
const ESCAPE_WAIT = 50;

/** Asks questions in a few lines beneath git's output, and wipes them afterwards. */
export class Dialogue {
  timedOut = false;
  private readonly input: ReadStream;
  private readonly output: WriteStream;
  /** How many lines of the frame are above the cursor. */
  private above = 0;

  constructor(
    private readonly terminal: number,
    private readonly paint: Paint,
    private patience: number,
  ) {
    this.input = new ReadStream(terminal).setRawMode(true);
    this.output = new WriteStream(terminal);
    process.once('exit', () => this.close());
  }

  /** Nothing if the person skips, or does not answer. */
  ask<T>(question: Question<T>): Promise<{ typed: string; picked: T | undefined } | undefined> {
    const { input } = this;
    // With no output of its own, readline only edits the line, with all its usual keys.
    const editor = createInterface({ input, terminal: true, historySize: 0, escapeCodeTimeout: ESCAPE_WAIT });
    editor.write(question.typed ?? '');
    let [typed, chosen, choices] = [editor.line, 0, question.choices?.(editor.line) ?? []];
    const draw = () => this.draw(question, typed, editor.cursor, choices, chosen);
    return new Promise((resolve) => {
      let timer: NodeJS.Timeout;
      const end = (answer?: { typed: string; picked: T | undefined }) => {
        clearTimeout(timer);
        input.off('keypress', hear).off('error', skip);
        editor.off('close', skip).close();
        this.wipe();
        resolve(answer);
      };
      const wait = () => {
        clearTimeout(timer);
        timer = setTimeout(() => ((this.timedOut = true), end()), this.patience);
      };
      const hear = (_: string, { name, ctrl }: Key) => {
        this.patience = Math.max(this.patience, PATIENCE);
        wait();
        if (name === 'escape') return end();
        if (name === 'return' || name === 'enter') return end({ typed, picked: choices[chosen]?.value });
        if (editor.line !== typed) [typed, chosen, choices] = [editor.line, 0, question.choices?.(editor.line) ?? []];
        const step = name === 'down' || (ctrl && name === 'n') ? 1 : name === 'up' || (ctrl && name === 'p') ? -1 : 0;
        chosen = (chosen + step + choices.length) % (choices.length || 1);
        draw();
      };
      const skip = () => queueMicrotask(end);
      editor.on('SIGINT', skip).on('SIGTSTP', skip).on('close', skip);
      input.on('keypress', hear).once('error', skip);
      wait();
      draw();
    });
  }

  close(): void {
    if (this.input.destroyed) return;
    this.wipe();
    this.input.setRawMode(false).destroy();
  }

  private wipe(then = ''): void {
    writeSync(this.terminal, `${this.above > 0 ? `\x1b[${this.above}A` : ''}\r\x1b[J${then}`);
    this.above = 0;
  }

  private draw<T>({ title, keys }: Question<T>, typed: string, cursor: number, choices: Choice<T>[], chosen: number) {
    const { paint } = this;
    const [columns, rows] = this.output.getWindowSize();
    const room = Math.max(10, (columns || 80) - 1) - CURSOR.length;
    // The line scrolls to keep the cursor in view.
    const before = [...harmless(typed.slice(Math.max(0, cursor - room), cursor))];
    while (widthOf(before.join('')) > room - 1) before.shift();
    const most = Math.max(1, (rows || 24) - 4);
    const first = Math.max(0, chosen - most + 1);
    const lines = [
      paint.strong(fit(title, room)),
      CURSOR + fit(before.join('') + typed.slice(cursor), room),
      ...choices
        .slice(first, first + most)
        .map(({ label }, at) =>
          first + at === chosen ? paint.strong(`→ ${fit(label, room)}`) : `  ${fit(label, room)}`,
        ),
      paint.faint(fit(keys, room)),
    ];
    const column = CURSOR.length + widthOf(before.join('')) + 1;
    this.wipe(`${lines.join('\r\n')}\x1b[${lines.length - 2}A\x1b[${column}G`);
    this.above = 1;
  }
}
