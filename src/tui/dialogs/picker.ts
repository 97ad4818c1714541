import { summariser } from '../../drawing/words.js';
import type { Move } from '../../reasoning/tables.js';
import type { App } from '../app.js';
import { matcher, wordsOf } from '../finder.js';
import { actionFor, TYPING } from '../keys.js';
import { lineOf } from '../listing.js';
import { fill, oneLine } from '../screen/cells.js';
import type { Key } from '../screen/keyboard.js';
import { faint, rowsOf, selected, strong } from '../style.js';
import { briefLine } from '../view/rows.js';
import { topFor } from './dialog.js';
import type { Input } from './fields.js';
import { Line } from './line.js';

const MOST_OFFERED = 100;
const MOST_SHOWN = 5;

interface Picking {
  picked: string[];
  several: boolean;
  placeholder: string;
  fits(move: Move): boolean;
}

/** Moves picked by name. It offers those above the selection first, then the newest, and narrows as one types. */
export class Picker implements Input {
  private readonly line = new Line();
  private picked: string[];
  /** Names and lines, which a merge cannot renumber. */
  private offered: { name: string; line: string }[] | undefined;
  private index = -1;

  constructor(
    private readonly app: App,
    private readonly picking: Picking,
  ) {
    this.picked = picking.picked;
  }

  get value(): string | string[] | undefined {
    return this.picking.several && this.picked.length > 0 ? this.picked : this.picked[0];
  }

  /** Whether Enter would pick, instead of going on. */
  get isPicking(): boolean {
    return this.index >= 0 || this.line.text.trim() !== '';
  }

  /** Offers afresh, since what fits may depend on another field. */
  enter(highlighted: boolean): void {
    this.offered = undefined;
    this.index = highlighted && this.offers.length > 0 ? 0 : -1;
  }

  press(key: Key): void {
    if (this.line.text === '' && actionFor(TYPING, key.name) === 'erase') this.picked = this.picked.slice(0, -1);
    this.line.press(key);
    [this.offered, this.index] = [undefined, this.line.text.trim() === '' ? -1 : 0];
  }

  /** Moves the highlight, and says whether there was anywhere to move it. */
  highlight(step: 1 | -1): boolean {
    const index = Math.max(-1, Math.min(this.index + step, this.offers.length - 1));
    const hasMoved = index !== this.index;
    this.index = index;
    return hasMoved || (step > 0 && index >= 0);
  }

  /** Takes the highlighted move or, where none matches, what was typed, for the verb to judge. */
  pick(): void {
    const name = this.offers[this.index]?.name ?? this.line.text.trim();
    this.picked = this.picking.several ? [...new Set([...this.picked, name])] : [name];
    this.line.text = '';
    this.enter(false);
  }

  leave(): void {
    if (this.line.text.trim() !== '') this.pick();
    this.index = -1;
  }

  rows(cells: number, focused: boolean): string[] {
    const names = this.picked.map((name) => strong(oneLine(name)) + (focused ? ' ' : ''));
    const isEmpty = names.length === 0 && this.line.text === '';
    if (isEmpty && !focused) return [faint(this.picking.placeholder)];
    const typed = this.line.shown(focused);
    const rows = isEmpty
      ? [typed + faint(this.picking.placeholder)]
      : rowsOf(names.join(focused ? '' : ' ') + typed, cells);
    if (!focused) return rows;
    const { offers, index } = this;
    const top = topFor(index, offers.length, MOST_SHOWN);
    const shown = offers
      .slice(top, top + MOST_SHOWN)
      .map(({ line }, at) => (top + at === index ? selected(fill(`> ${line}`, cells)) : `  ${line}`));
    return [...rows, ...(shown.length > 0 ? shown : [faint('  no move fits')])];
  }

  private get offers(): { name: string; line: string }[] {
    return (this.offered ??= this.offer());
  }

  private offer(): { name: string; line: string }[] {
    const { listing, session, paint } = this.app;
    const { tree } = listing;
    const rank = matcher(tree, wordsOf(this.line.text));
    const ranked: Move[][] = [[], [], [], []];
    const consider = (move: Move) => {
      const peers = ranked[rank(move)];
      if (peers && peers.length < MOST_OFFERED && this.picking.fits(move)) peers.push(move);
    };
    if (listing.move !== undefined) lineOf(tree, listing.move, MOST_OFFERED).forEach(consider);
    for (let move = tree.moves.length - 1; move >= 0 && ranked[0]!.length < MOST_OFFERED; move--) consider(move);
    const summarise = summariser(tree, session.now());
    return [...new Set(ranked.flat())]
      .slice(0, MOST_OFFERED)
      .map((move) => ({ name: tree.nameOf(move), line: briefLine(summarise(move), paint) }))
      .filter(({ name }) => !this.picked.includes(name));
  }
}
