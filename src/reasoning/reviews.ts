import { NEGATIVE_REVIEWS, POSITIVE_REVIEWS, type ReviewVerdict } from '../format/vocabulary.js';
import { derived, type Investigation } from './investigation.js';
import { policyOf, samePerson } from './policy.js';
import { NONE } from './store/store.js';
import type { Move } from './tables.js';

export type ReviewState = 'unchecked' | 'checked' | 'needs_revalidation' | 'contested';

export interface Review {
  event: number;
  who: string;
  verdict: ReviewVerdict;
  /** Whether it is about the move as it is worded now. */
  current: boolean;
  /** Whether it counts: it is not by the move's author, and is by a named reviewer where the policy names any. */
  official: boolean;
}

const isNamedReviewer = (tree: Investigation, who: string): boolean =>
  policyOf(tree).reviewers.some((reviewer) => samePerson(reviewer, who));

/** Whether someone made the move, or wrote that version of it. */
export const isOwnWork = (tree: Investigation, move: Move, version: number, who: string): boolean =>
  samePerson(who, tree.authorOf(move)) || (version !== NONE && samePerson(who, tree.log.actorOf(version)));

export function reviewAt(tree: Investigation, event: number): Review {
  const { log, moves } = tree;
  const move = log.subject.at(event);
  const who = log.actorOf(event);
  const { verdict, on } = log.payloadOf<'review'>(event);
  const onBoard = policyOf(tree).reviewers.length === 0 || isNamedReviewer(tree, who);
  const official = onBoard && !isOwnWork(tree, move, log.find(on), who);
  return { event, who, verdict, current: on === log.hashOf(moves.version.at(move)), official };
}

export const reviewsOf = (tree: Investigation, move: Move): Review[] =>
  tree
    .eventsAbout(move)
    .filter((event) => tree.log.kindOf(event) === 'review')
    .map((event) => reviewAt(tree, event));

const among = (verdicts: readonly string[]) => (review: Review) => verdicts.includes(review.verdict);

function stateFrom(tree: Investigation, reviews: Review[]): ReviewState {
  const objectors = new Set<string>();
  for (const { who, verdict } of reviews) {
    if (verdict === 'objection') objectors.add(who);
    else if (verdict === 'resolved' && isNamedReviewer(tree, who)) objectors.clear();
    else if (verdict === 'resolved') objectors.delete(who);
  }
  const current = reviews.filter((review) => review.current);
  if (objectors.size > 0 || current.some(among(NEGATIVE_REVIEWS))) return 'contested';
  if (current.some(among(POSITIVE_REVIEWS))) return 'checked';
  return reviews.some(among(POSITIVE_REVIEWS)) ? 'needs_revalidation' : 'unchecked';
}

/** The review state of each move that has been reviewed. */
export const reviewStates = derived(
  (tree): Map<Move, ReviewState> => {
    const official = (move: Move) => reviewsOf(tree, move).filter((review) => review.official);
    return new Map(tree.log.subjectsOf('review').map((move) => [move, stateFrom(tree, official(move))]));
  },
  ['review', 'reword', 'policy'],
);

export const reviewStateOf = (tree: Investigation, move: Move): ReviewState =>
  reviewStates(tree).get(move) ?? 'unchecked';
