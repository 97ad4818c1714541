import type { Paint } from '../drawing/paint.js';
import { counted, harmless } from '../format/text.js';
import { Queue } from '../journal/queue.js';
import type { Investigation } from '../reasoning/investigation.js';
import type { Move } from '../reasoning/tables.js';
import type { Session } from '../verbs/support/session.js';
import { tell, textOf, type Verb } from '../verbs/support/verb.js';
import { ACTIONS } from './actions.js';
import { arrange, inside, type Pane } from './arrangement.js';
import { Detail } from './detail.js';
import type { Dialog } from './dialogs/dialog.js';
import type { Request } from './dialogs/form.js';
import { Notice } from './dialogs/notice.js';
import { actionFor, BROWSING, moved, type Movement } from './keys.js';
import { Listing } from './listing.js';
import type { Key } from './screen/keyboard.js';
import type { Size, Terminal } from './screen/terminal.js';
import type { Search } from './search.js';
import { failureInWords, rowsOf } from './style.js';

/** In milliseconds: how long something may take before the bottom line says that it is at work. */
const PATIENCE = 200;

interface Surroundings {
  session: Session;
  author: string | undefined;
  terminal: Terminal;
  paint: Paint;
  draw(): void;
  quit(): void;
}

/** All that the TUI knows. Keys and reads take turns, since a read may renumber the moves that a key would act on. */
export class App {
  readonly session: Session;
  readonly terminal: Terminal;
  readonly paint: Paint;

  readonly listing: Listing;
  readonly detail: Detail;
  focus: Pane = 'outline';
  /** Whether the focused pane has the window to itself. */
  alone = false;
  dialog: Dialog | undefined;
  search: Search | undefined;
  /** A few words in the bottom line, and a few lines above it. Both go at the next key. */
  status = '';
  toast = '';
  working = false;
  hasRead = false;
  /** The ids of the moves that jumps began at. */
  readonly jumps: string[] = [];
  /** The text of forms that were cancelled. */
  readonly drafts = new Map<string, string>();
  private readonly turns = new Queue();
  private head: string | undefined;
  private unreadable: string | undefined;
  private stale = false;
  private due: NodeJS.Immediate | undefined;
  private idling: NodeJS.Immediate | undefined;
  private busy = false;
  private hasQuit = false;

  constructor(private readonly around: Surroundings) {
    ({ session: this.session, terminal: this.terminal, paint: this.paint } = around);
    this.listing = new Listing(around.author, this.session.now);
    this.detail = new Detail(this.session, this.paint, () => this.changed());
  }

  /** The first read. If that fails there is nothing to show, so the failure is the caller's. */
  start(): Promise<void> {
    return this.inTurn(() => this.reload());
  }

  /** Keys that were typed after it do nothing. */
  quit(): void {
    this.hasQuit = true;
    this.around.quit();
  }

  press(key: Key): void {
    if (key.name === 'Ctrl-c' && this.working) return this.quit();
    this.attempt(async () => {
      if (this.hasQuit) return;
      const action = actionFor(BROWSING, key.name);
      this.status = this.toast = '';
      if (this.dialog) await this.dialog.press(key.name === 'Ctrl-c' ? { name: 'Esc' } : key);
      else if (action) await this.act(action);
      this.changed();
    });
  }

  async act(action: keyof typeof BROWSING): Promise<void> {
    const plan = ACTIONS[action](this);
    if (typeof plan !== 'string') await plan();
    else if (action !== 'escape') this.status = plan;
  }

  /** Takes in what other processes have written or fetched. A journal that cannot be read is left until it moves. */
  poll(): void {
    if (this.busy) return;
    this.attempt(async () => {
      const { session, listing } = this;
      const tip = (await session.reader.tip()) ?? '';
      if (tip === this.unreadable) return;
      const before = listing.tree.moves.length;
      this.unreadable = tip;
      const tree = await session.read();
      this.unreadable = undefined;
      if (tree === listing.tree && tree.head === this.head) return;
      this.show(tree);
      const added = tree.moves.length - before;
      this.status = added > 0 ? `${counted(added, 'new move')} (@ goes to the newest)` : 'the journal has changed';
    });
  }

  async reload(): Promise<void> {
    this.show(await this.session.read());
    this.unreadable = undefined;
  }

  /** Runs a verb, closes its form, and shows what it says and what it made. */
  async perform(request: Request, verb: Verb, input: unknown): Promise<void> {
    let said = '';
    const run = async () =>
      (said = textOf((await tell(this.session, request.verb, verb, input, this.paint, Infinity)).output));
    try {
      await (request.checksOut ? this.terminal.lend(async (print) => print(await run())) : run());
    } finally {
      await this.reload().catch((error) => this.say(failureInWords(error, this.paint)));
    }
    this.dialog = undefined;
    if (request.followed) this.jump(this.session.findMove(this.listing.tree, '@'));
    this.toast = [said, this.toast].filter(Boolean).join('\n');
  }

  /** A warning or a remark of the core's. */
  notice(text: string): void {
    this.say(harmless(text));
  }

  jump(move: Move | undefined): void {
    if (move === undefined || move < 0) return;
    this.leftFrom(this.listing.anchor);
    this.listing.reveal(move);
  }

  leftFrom(id: string | undefined): void {
    if (id !== undefined) this.jumps.push(id);
  }

  jumpBack(): void {
    const move = this.listing.find(this.jumps.pop());
    if (move !== undefined) this.listing.reveal(move);
  }

  /** The room for text in a pane, or what it would have if it were focused. */
  roomIn(pane: Pane): Size {
    const { size } = this.terminal;
    return inside(arrange(size, this.focus, this.alone).panes[pane] ?? arrange(size, pane, this.alone).panes[pane]!);
  }

  scrollDetail(movement: Movement, pages = 1): void {
    const { columns, rows } = this.roomIn('detail');
    const last = Math.max(0, this.detail.rows(columns).length - rows);
    this.detail.scroll = moved(movement, Math.min(this.detail.scroll, last), last, Math.ceil(rows * pages));
  }

  /** Has the window drawn, once for all the keys that came together. */
  changed(): void {
    this.stale = true;
    this.due ??= setImmediate(() => {
      this.due = undefined;
      if (!this.busy || this.working) this.draw();
    });
  }

  private draw(): void {
    const { columns, rows } = this.terminal.size;
    if (rowsOf(this.toast, columns - 4).length > Math.max(2, rows / 3))
      [this.dialog, this.toast] = [new Notice(this, this.toast), ''];
    this.stale = false;
    this.around.draw();
    if (this.busy) return;
    // What a key can do without starts only now.
    this.dialog?.settle?.();
    this.detail.follow(this.listing.tree, this.listing.move);
  }

  private prepare(): void {
    clearImmediate(this.idling);
    if (this.dialog) this.idling = setImmediate(() => !this.busy && this.dialog?.prepare?.() && this.prepare());
  }

  private show(tree: Investigation): void {
    [this.head, this.hasRead] = [tree.head, true];
    this.listing.load(tree);
    this.detail.forget();
    this.changed();
  }

  private say(text: string): void {
    this.toast = [this.toast, text].filter(Boolean).join('\n');
    this.changed();
  }

  private attempt(task: () => unknown): void {
    this.inTurn(task).catch((error) => this.say(failureInWords(error, this.paint)));
  }

  private inTurn(task: () => unknown): Promise<void> {
    return this.turns.run(async () => {
      this.busy = true;
      const slow = setTimeout(() => {
        this.working = true;
        this.changed();
      }, PATIENCE);
      try {
        await task();
      } finally {
        clearTimeout(slow);
        if (!this.listing.row) this.focus = 'outline';
        if (this.stale || this.working) this.changed();
        this.busy = this.working = false;
        this.prepare();
      }
    });
  }
}
