import { foldName } from '../format/names.js';
import { EDGE_VERBS } from '../format/vocabulary.js';
import { Dictionary, Keyed } from './store/keyed.js';
import { NONE, Rows } from './store/store.js';

/** A move's position in the order of making. Like an event's, it holds only until the journal is read again. */
export type Move = number;
export type Trial = number;

// Positions in MOVE_KINDS.
export const [QUESTION, HYPOTHESIS, ATTEMPT, FINDING, DECISION] = [0, 1, 2, 3, 4] as const;

/** `beside` places a decision that hangs under nothing next to what it is about. It is derived, never written. */
export const LINK_VERBS = [...EDGE_VERBS, 'under', 'beside'] as const;
export type LinkVerb = (typeof LINK_VERBS)[number];
export const LINK = Object.fromEntries(LINK_VERBS.map((verb, index) => [verb, index])) as Record<LinkVerb, number>;

// Columns named `last…` head a linked list, which goes on through the `earlier…` column of the rows listed.

export class Moves extends Rows {
  readonly kind = this.column();
  readonly naming = this.column();
  /** 1 while another move has the same name. */
  readonly shared = this.column();
  /** The event that holds its text. */
  readonly wording = this.column();
  /** The event that made or last reworded it: what a review is about. */
  readonly version = this.column();
  readonly scope = this.column();
  readonly course = this.column();
  readonly check = this.column();
  /** 1 for an imported result that could not be had. */
  readonly failed = this.column();
  /** Other attempts' trials whose values a finding quotes, as a list. */
  readonly compares = this.column();
  /** The event that withdrew it by hand. */
  readonly withdrawal = this.column();
  readonly lease = this.column();
  readonly lastEvent = this.column();
  readonly lastLinkFrom = this.column();
  readonly lastLinkTo = this.column();
  readonly lastCitation = this.column();
  readonly lastTrial = this.column();
  readonly lastMention = this.column();
}

/** Each time that a decision came to be about a move, or to hang under it. It may have been reworded or moved since. */
export class Mentions extends Rows {
  readonly decision = this.column();
  readonly earlier = this.column();
}

/** Every name that a move has had. */
export class Namings extends Keyed {
  readonly move = this.column();
  readonly name = this.text();

  insert(name: string, move: Move): number {
    const row = this.add();
    this.key.put(row, this.keyOfText(foldName(name)));
    this.move.put(row, move);
    this.name.set(row, name);
    return row;
  }
}

/** One row for each (from, verb, to) that was ever written. */
export class Links extends Keyed {
  readonly from = this.column();
  readonly to = this.column();
  readonly verb = this.column();
  /** The verb while the link holds; none once it is retracted or set aside. */
  readonly live = this.column();
  /** The event that last wrote it. */
  readonly said = this.column();
  /** 1 if it would have closed a cycle. */
  readonly aside = this.column();
  readonly partly = this.column();
  readonly scope = this.column();
  readonly earlierFrom = this.column();
  readonly earlierTo = this.column();

  find(from: Move, verb: number, to: Move): number {
    let row = this.newest(this.keyOfNumbers(from, verb, to));
    while (row !== NONE && (this.from.at(row) !== from || this.verb.at(row) !== verb || this.to.at(row) !== to)) {
      row = this.before(row);
    }
    return row;
  }
}

export class Citations extends Keyed {
  readonly move = this.column();
  readonly what = this.column();
  /** A row of the commits, the trials or the labels, according to `what`. */
  readonly target = this.column();
  readonly earlierOfMove = this.column();
  /** Of the same commit, or the same trial. */
  readonly earlierOfTarget = this.column();

  has(move: Move, what: number, target: number): boolean {
    for (let row = this.newest(this.keyOfNumbers(move, what, target)); row !== NONE; row = this.before(row)) {
      if (this.move.at(row) === move && this.what.at(row) === what && this.target.at(row) === target) return true;
    }
    return false;
  }
}

export class Trials extends Rows {
  readonly attempt = this.column();
  readonly commit = this.column();
  readonly state = this.column();
  /** The event that ended it. */
  readonly outcome = this.column();
  readonly withdrawal = this.column();
  /** The data it read, as a list of labels. */
  readonly uses = this.column();
  /** 1 if it was typed in or imported, not watched. */
  readonly reported = this.column();
  readonly repeats = this.column();
  readonly differs = this.column();
  readonly agrees = this.column();
  readonly lastEvent = this.column();
  readonly lastCitation = this.column();
  readonly earlierOfAttempt = this.column();
  readonly earlierOfCommit = this.column();
}

/** Every commit of the code that an event mentions. */
export class Commits extends Dictionary {
  /** The event of its last verdict, and that verdict. */
  readonly judged = this.column();
  readonly verdict = this.column();
  /** For a snapshot of uncommitted work, the commit it was made on. */
  readonly base = this.column();
  /** The id of its content, as a label, where an event gives it. */
  readonly content = this.column();
  /** The event that removed its pin. */
  readonly unpinned = this.column();
  readonly lastEvent = this.column();
  readonly lastCitation = this.column();
  readonly lastTrial = this.column();
}

export class Rewrites extends Rows {
  readonly from = this.column();
  readonly to = this.column();
}

/** Digests, sources and other strings that rows point to. */
export class Labels extends Dictionary {
  /** For a digest, the event that brought its bytes. */
  readonly kept = this.column();
}

export class Ignored extends Rows {
  readonly reason = this.text();
}

/** Short lists of integers, each stored as its length and then its items. An empty list is no row. */
export class Lists extends Rows {
  readonly value = this.column();

  insert(items: number[]): number {
    if (items.length === 0) return NONE;
    const list = this.length;
    this.value.put(this.add(), items.length);
    for (const value of items) this.value.put(this.add(), value);
    return list;
  }

  items(list: number): number[] {
    const items = [];
    if (list !== NONE)
      for (let index = 1; index <= this.value.at(list); index++) items.push(this.value.at(list + index));
    return items;
  }
}
