import { charactersOf, harmless } from '../../format/text.js';
import { actionFor, TYPING } from '../keys.js';
import { CARET } from '../screen/cells.js';
import type { Key } from '../screen/keyboard.js';

/** More than any one character, so that a long text need not be segmented whole. */
const NEARBY = 64;

/** Text being typed, with the keys of a shell's prompt. */
export class Line {
  private before: string;
  private after = '';

  constructor(
    text = '',
    /** Whether a paste keeps its line breaks. */
    private readonly isProse = false,
  ) {
    this.before = text;
  }

  get text(): string {
    return this.before + this.after;
  }

  set text(text: string) {
    [this.before, this.after] = [text, ''];
  }

  /** Harmless, and with the cursor if it is being typed in. */
  shown(typing: boolean): string {
    return harmless(this.before) + (typing ? CARET : '') + harmless(this.after);
  }

  press({ name, text }: Key): void {
    const action = actionFor(TYPING, name);
    if (text !== undefined) this.before += this.isProse ? text : text.replace(/\s/g, ' ');
    if (!action) return;
    const { before, text: whole } = this;
    const to = before.length + this.reach(action);
    const [low, high] = action.startsWith('erase') ? [before.length, to].sort((a, b) => a - b) : [to, to];
    [this.before, this.after] = [whole.slice(0, low), whole.slice(high)];
  }

  /** How far from the cursor an action reaches. */
  private reach(action: keyof typeof TYPING): number {
    const [behind, ahead] = [this.before.slice(-NEARBY), this.after.slice(0, NEARBY)];
    switch (action) {
      case 'left':
      case 'erase':
        return -(charactersOf(behind).containing(behind.length - 1)?.segment.length ?? 0);
      case 'right':
      case 'eraseNext':
        return charactersOf(ahead).containing(0)?.segment.length ?? 0;
      case 'wordLeft':
      case 'eraseWord':
        return this.before.trimEnd().replace(/\s/g, ' ').lastIndexOf(' ') + 1 - this.before.length;
      case 'wordRight':
        return /^\s*\S*/.exec(this.after)![0].length;
      case 'start':
      case 'eraseToStart':
        return -this.before.length;
      case 'end':
      case 'eraseToEnd':
        return this.after.length;
    }
  }
}
