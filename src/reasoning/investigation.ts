import type { EventKind } from '../format/kinds.js';
import { foldName } from '../format/names.js';
import { type Course, COURSES, MOVE_KINDS, type MoveKind, type TrialState } from '../format/vocabulary.js';
import { Log } from './log.js';
import { listed, NONE, Store } from './store/store.js';
import {
  Citations,
  Commits,
  Ignored,
  Labels,
  LINK,
  LINK_VERBS,
  Links,
  type LinkVerb,
  Lists,
  Mentions,
  type Move,
  Moves,
  Namings,
  Rewrites,
  Trials,
} from './tables.js';

/** How much of its id tells a move from its namesakes. */
const TELLING_DIGITS = 6;

interface Derivation {
  value: unknown;
  spoiledBy: readonly EventKind[] | undefined;
}

/** What a journal says, replayed. Standings, folds and the rest are derived from it and never held in it. */
export class Investigation {
  readonly store = new Store();
  readonly log = new Log(this.store);
  readonly moves = new Moves(this.store);
  readonly namings = new Namings(this.store);
  readonly links = new Links(this.store);
  readonly mentions = new Mentions(this.store);
  readonly citations = new Citations(this.store);
  readonly trials = new Trials(this.store);
  readonly commits = new Commits(this.store);
  readonly rewrites = new Rewrites(this.store);
  readonly labels = new Labels(this.store);
  readonly lists = new Lists(this.store);
  readonly ignored = new Ignored(this.store);
  readonly derivations = new Map<unknown, Derivation>();
  /** How many leading events have stayed in place since this was last set. A cache of no more than these still holds. */
  undisturbed = 0;
  /** Whether this is the view of a seat with a blind order, and not the whole. */
  sealed = false;
  /** By trial id, how the runs ended that nobody is left to record. The journal cannot know this; their machine does. */
  orphans: ReadonlyMap<string, { state: TrialState; why: string }> = new Map();

  /** Keys are hashed from `seed`, or from a random one. */
  constructor(seed?: number) {
    if (seed !== undefined) this.store.seed = seed;
  }

  /** The hash of the last event. */
  get head(): string | undefined {
    return this.log.length > 0 ? this.log.hashOf(this.log.length - 1) : undefined;
  }

  /** Undoes every event but the first `count`. */
  rewind(count: number): void {
    if (count >= this.log.length) return;
    this.store.rewind(count);
    this.derivations.clear();
    this.undisturbed = Math.min(this.undisturbed, count);
  }

  /** Drops what an event of this kind may have changed. */
  spoilDerivations(kind: EventKind): void {
    for (const [key, { spoiledBy }] of this.derivations) {
      if (!spoiledBy || spoiledBy.includes(kind)) this.derivations.delete(key);
    }
  }

  idOf(move: Move): string {
    return this.log.hashOf(this.moves.event.at(move));
  }

  moveWithId(id: string): Move {
    return this.log.rowMadeBy(this.moves, this.log.find(id));
  }

  /** Its name as written, which a merge may have given to another move too. */
  bareNameOf(move: Move): string {
    return this.namings.name.at(this.moves.naming.at(move));
  }

  /** The name that means this move and no other. */
  nameOf(move: Move): string {
    const name = this.bareNameOf(move);
    return this.moves.shared.at(move) === 1 ? `${name}@${this.idOf(move).slice(0, TELLING_DIGITS)}` : name;
  }

  namesOf(moves: Move[]): string[] {
    return moves.map((move) => this.nameOf(move));
  }

  /** The moves that now have the name, ignoring case, newest first. */
  named(name: string, most = Infinity): Move[] {
    const { namings, moves } = this;
    const folded = foldName(name);
    const found = [];
    let row = namings.newest(namings.keyOfText(folded));
    for (; row !== NONE && found.length < most; row = namings.before(row)) {
      const move = namings.move.at(row);
      if (moves.naming.at(move) === row && foldName(namings.name.at(row)) === folded) found.push(move);
    }
    return found;
  }

  kindOf(move: Move): MoveKind {
    return MOVE_KINDS[this.moves.kind.at(move)]!;
  }

  proseOf(move: Move): string {
    return this.log.textOf(this.moves.wording.at(move));
  }

  authorOf(move: Move): string {
    return this.log.actorOf(this.moves.event.at(move));
  }

  /** A decision's own course. */
  courseOf(move: Move): Course | undefined {
    return COURSES[this.moves.course.at(move)];
  }

  scopeOf(move: Move): Move[] {
    return this.lists.items(this.moves.scope.at(move));
  }

  /** The links from the move that hold, in the order they were first written. */
  linksFrom(move: Move): number[] {
    return listed(this.moves.lastLinkFrom.at(move), this.links.earlierFrom).filter((link) => this.holds(link));
  }

  linksTo(move: Move): number[] {
    return listed(this.moves.lastLinkTo.at(move), this.links.earlierTo).filter((link) => this.holds(link));
  }

  verbOf(link: number): LinkVerb {
    return LINK_VERBS[this.links.verb.at(link)]!;
  }

  /** What the move points to with a verb: with `under`, its parents. */
  targetsOf(move: Move, verb: LinkVerb): Move[] {
    const { live, to, earlierFrom } = this.links;
    const targets = [];
    for (let link = this.moves.lastLinkFrom.at(move); link !== NONE; link = earlierFrom.at(link)) {
      if (live.at(link) === LINK[verb]) targets.push(to.at(link));
    }
    return targets.reverse();
  }

  /** What points to the move with a verb, in the order of making: with `under`, its children. */
  sourcesOf(move: Move, verb: LinkVerb): Move[] {
    const { live, from, earlierTo } = this.links;
    const sources = [];
    for (let link = this.moves.lastLinkTo.at(move); link !== NONE; link = earlierTo.at(link)) {
      if (live.at(link) === LINK[verb]) sources.push(from.at(link));
    }
    return sources.sort((a, b) => a - b);
  }

  /** The events about the move, from the one that made it. */
  eventsAbout(move: Move): number[] {
    return listed(this.moves.lastEvent.at(move), this.log.earlier);
  }

  private holds(link: number): boolean {
    return this.links.live.at(link) !== NONE;
  }
}

/**
 * Makes a derivation that is worked out once, and again after the next event (or the next of the kinds given). What it
 * returns is never changed afterwards, so a caller may keep it to compare.
 */
export function derived<T>(derive: (tree: Investigation) => T, spoiledBy?: readonly EventKind[]) {
  return (tree: Investigation): T => {
    let derivation = tree.derivations.get(derive);
    if (!derivation) tree.derivations.set(derive, (derivation = { value: derive(tree), spoiledBy }));
    return derivation.value as T;
  };
}
