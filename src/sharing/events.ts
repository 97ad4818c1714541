import { commitsOf } from '../reasoning/citing.js';
import type { Investigation } from '../reasoning/investigation.js';
import { NONE } from '../reasoning/store/store.js';

/** The events that a head does not follow, in order: all of them for a head that is not in the log. */
export function eventsBeyond({ log }: Investigation, head: string | undefined): number[] {
  const [UNREACHED, BEYOND, BEHIND] = [0, 1, 2];
  const marks = new Uint8Array(log.length);
  let pending = 0;
  const mark = (event: number, as: number) => {
    if (event === NONE || marks[event]! >= as) return;
    pending += as === BEYOND ? 1 : marks[event] === UNREACHED ? 0 : -1;
    marks[event] = as;
  };
  mark(log.length - 1, BEYOND);
  mark(log.find(head ?? ''), BEHIND);
  const beyond = [];
  for (let event = log.length - 1; pending > 0; event--) {
    mark(log.prev.at(event), marks[event]!);
    mark(log.otherPrev.at(event), marks[event]!);
    if (marks[event] !== BEYOND) continue;
    beyond.push(event);
    pending--;
  }
  return beyond.reverse();
}

export interface Count {
  events: number;
  moves: number;
}

/** What a remote whose journal ends at `head` lacks, merges aside. */
export function unsentOf(tree: Investigation, head: string | undefined): Count {
  const count = { events: 0, moves: 0 };
  for (const event of eventsBeyond(tree, head)) {
    const kind = tree.log.kindOf(event);
    if (kind !== 'merge') count.events++;
    if (kind === 'move') count.moves++;
  }
  return count;
}

/** The commits about which an event says something that their notes show. */
export function commitsTouchedBy(tree: Investigation, event: number): string[] {
  const { log, commits, moves, trials } = tree;
  const subject = log.subject.at(event);
  switch (log.kindOf(event)) {
    case 'move':
    case 'cite':
    case 'reword':
    case 'rename':
      return commitsOf(tree, subject);
    case 'withdraw':
    case 'restore':
      return log.rowMadeBy(moves, subject) === NONE ? [] : commitsOf(tree, log.rowMadeBy(moves, subject));
    case 'trial':
      return trials.commit.at(subject) === NONE ? [] : [commits.word.at(trials.commit.at(subject))];
    case 'note':
    case 'verdict':
    case 'rewrite':
      return [commits.word.at(subject)];
    default:
      return [];
  }
}

/** Whether one of the last `count` events may have changed a note. */
export function touchesNotes(tree: Investigation, count: number): boolean {
  for (let event = tree.log.length - count; event < tree.log.length; event++) {
    if (commitsTouchedBy(tree, event).length > 0) return true;
  }
  return false;
}
