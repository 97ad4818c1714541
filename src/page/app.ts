import { type Content, markup } from '../drawing/markup.js';
import { SEPARATOR } from '../drawing/words.js';
import { firstLine } from '../format/text.js';
import { foldRoots } from '../reasoning/courses.js';
import { historyRow } from '../reasoning/history.js';
import { shortAuthor } from '../reasoning/policy.js';
import { search } from '../reasoning/search.js';
import type { Move } from '../reasoning/tables.js';
import { Canvas } from './canvas.js';
import { detail } from './detail.js';
import { byId, dataOf, fill, onceAFrame } from './dom.js';
import { actionOf, type KeyAction } from './keys.js';
import { help, overview, type Proof, proof, results } from './overview.js';
import { momentOf } from './parts.js';
import type { Direction, Reader } from './reader.js';
import { plotOf } from './trials.js';

const ZOOM_STEP = 1.4;

/** Ties the controls to a reader, and keeps the figure, the panel and the history showing the same thing. */
export class App {
  private readonly canvas: Canvas;
  private readonly panel = byId('panel');
  private readonly query = byId<HTMLInputElement>('search');
  private readonly slider = byId<HTMLInputElement>('time');
  private found: Move[] | undefined;
  /** What the panel shows in place of the move or the overview. */
  private note: Content;

  private readonly actions: Record<KeyAction | 'proof', (move: Move | undefined) => void> = {
    left: () => this.step('left'),
    right: (move) => (this.reader.closed.has(move!) ? this.actions.close(move) : this.step('right')),
    up: () => this.step('up'),
    down: () => this.step('down'),
    close: (move) => move !== undefined && this.change(() => this.reader.toggleClosed(move), move),
    open: () => this.change(() => this.reader.openAll()),
    line: (move) => move !== undefined && this.change(() => this.reader.toggleLine(move), move),
    lines: () => this.change(() => this.reader.toggleAllLines()),
    search: () => this.query.select(),
    next: (move) => this.found?.length && this.goTo(this.found[(this.found.indexOf(move!) + 1) % this.found.length]),
    in: () => this.canvas.camera.zoomBy(ZOOM_STEP),
    out: () => this.canvas.camera.zoomBy(1 / ZOOM_STEP),
    fit: () => this.canvas.fit(),
    earlier: () => this.travel(this.reader.timeline.position - 1),
    later: () => this.travel(this.reader.timeline.position + 1),
    back: (move) => this.back(move),
    help: () => this.change(() => (this.note = help())),
    proof: () => this.change(() => (this.note = proof(this.checked))),
  };

  constructor(
    private readonly reader: Reader,
    private readonly kept: Map<string, string>,
    private readonly checked: Proof,
  ) {
    this.canvas = new Canvas(reader);
  }

  start(): void {
    const { slider, query } = this;
    slider.max = String(Math.max(0, this.reader.timeline.last));
    slider.addEventListener(
      'input',
      onceAFrame(() => this.travel(slider.valueAsNumber)),
    );
    query.addEventListener('input', () => this.goTo(undefined));
    query.addEventListener('keydown', ({ key }) => key === 'Enter' && this.actions.next(this.reader.selected));
    document.addEventListener('click', (event) => this.click(event));
    document.addEventListener('keydown', (event) => {
      const action = actionOf(event);
      if (!action) return;
      event.preventDefault();
      this.actions[action](this.reader.selected);
    });
    this.showPanel();
    this.showMoment();
    this.canvas.open();
  }

  private click(event: MouseEvent): void {
    const [action, number] = [dataOf(event, 'action'), dataOf(event, 'move')];
    const move = number === undefined ? undefined : Number(number);
    if (action) this.actions[action as KeyAction](move ?? this.reader.selected);
    else if (move !== undefined || event.target === byId('canvas')) this.goTo(move);
  }

  private step(direction: Direction): void {
    this.goTo(this.reader.neighbour(direction));
  }

  private back(selected: Move | undefined): void {
    if (!this.note && (selected === undefined || document.activeElement === this.query)) this.query.value = '';
    byId('canvas').focus();
    this.goTo(this.note ? selected : undefined);
  }

  private goTo(move: Move | undefined): void {
    this.note = undefined;
    this.change(() => this.reader.select(move));
    this.canvas.approach(move);
    this.panel.scrollTop = 0;
  }

  private travel(position: number): void {
    this.change(() => this.reader.travel(position));
    this.showMoment();
    const { selected, touched } = this.reader;
    const card = selected === undefined && this.reader.cardOf(touched);
    if (card) this.canvas.camera.show(card);
  }

  private change(change: () => unknown, anchor = this.reader.selected): void {
    this.canvas.around(anchor, () => {
      change();
      this.found = this.search();
      this.canvas.found = this.found && new Set(this.found);
    });
    this.showPanel();
  }

  /** A move is found by its name and prose, and by the words for how it stands. One of that very name comes first. */
  private search(): Move[] | undefined {
    if (this.query.value.trim() === '') return undefined;
    const textOf = (move: Move) => {
      const { name, prose, kind, standing, course, alarms } = this.reader.scene.account(move);
      return [name, prose, kind, standing, course, ...alarms].join('\n');
    };
    const hits = search(this.query.value, this.reader.tree.moves.length, textOf, Infinity).best;
    return [...new Set([...this.reader.tree.named(this.query.value.trim()), ...hits])];
  }

  private showPanel(): void {
    const { reader, found, note, panel } = this;
    const { selected } = reader;
    const back = markup`<button class="back" data-action="back">‹ ${note && selected !== undefined ? 'Back' : found ? 'Results' : 'Overview'}</button>`;
    if (note) fill(panel, [back, note]);
    else if (selected !== undefined) fill(panel, [back, detail(reader, selected, this.kept)]);
    else fill(panel, found ? results(reader, found) : overview(reader));
    const figure = panel.querySelector('#plot');
    if (figure) void plotOf(reader.tree, selected!, this.kept, figure.clientWidth).then((plot) => fill(figure, plot));
    const lines = byId('lines');
    lines.hidden = foldRoots(reader.tree).size === 0;
    lines.textContent = `${reader.allLines ? 'Fold' : 'Unfold'} abandoned`;
  }

  private showMoment(): void {
    const { tree, timeline } = this.reader;
    if (timeline.event === undefined) return;
    const { kind, when, who, did, text } = historyRow(tree, timeline.event);
    const { isPast } = timeline;
    const { touched } = this.reader;
    const about = kind !== 'move' && touched !== undefined && tree.nameOf(touched);
    const words = [`${about ? `${about}: ` : ''}${did}`, firstLine(text, 80), shortAuthor(who), momentOf(when)]
      .filter(Boolean)
      .join(SEPARATOR);
    this.slider.value = String(timeline.position);
    this.slider.setAttribute('aria-valuetext', words);
    fill(byId('moment'), markup`<b class="${isPast && 'past'}">${isPast ? 'As it was' : 'Latest'}</b> ${words}`);
  }
}
