import { Refusal } from '../format/refusal.js';
import { NEGATIVE_REVIEWS, REVIEW_VERDICTS } from '../format/vocabulary.js';
import { watchBlast } from '../reasoning/consequences.js';
import { isOwnWork, reviewAt, reviewStateOf } from '../reasoning/reviews.js';
import { choice, message, moveArgument, required } from './support/fields.js';
import { defineWrite } from './support/verb.js';
import { blastLines, indented } from './support/wording.js';
import { proseFrom } from './support/writing.js';

const CONTESTING: string[] = [...NEGATIVE_REVIEWS, 'objection'];

export default defineWrite({
  summary: "Review someone else's move, as it is worded now",
  details:
    'checked, pass, reproduced, replicated, separate_implementation and generalizes count for it. fail, not_reproduced, not_replicated and does_not_generalize contest it until it is reworded, and an objection until it is resolved. inconclusive and comment change nothing.',
  examples: [
    'review short-lost reproduced -m "Same recall on a fresh checkout."',
    'review short-lost objection -m "The split leaks."',
  ],
  input: {
    name: required(moveArgument('the move', { also: ['move'] })),
    verdict: required(choice('what the review found', REVIEW_VERDICTS, { positional: true, value: 'VERDICT' })),
    message: message('what was done, and what it showed'),
  },
  plan(writing, { name: typed, verdict, message }) {
    const { tree, draft } = writing;
    const move = writing.move(typed);
    const [name, version] = [tree.nameOf(move), tree.moves.version.at(move)];
    if (verdict !== 'comment' && isOwnWork(tree, move, version, draft.actor)) {
      throw new Refusal(
        'own-move',
        `${name} is your own work, and nobody reviews their own`,
        'Ask someone else. To answer a review, use the verdict comment.',
      );
    }
    // Only a verdict that contests can bring anything down.
    const blast = CONTESTING.includes(verdict) ? writing.watch(watchBlast) : () => null;
    const was = writing.bulk ? undefined : reviewStateOf(tree, move);
    const on = tree.log.hashOf(version);
    const event = draft.add({
      kind: 'review',
      ref: tree.idOf(move),
      payload: { verdict, on },
      body: { text: proseFrom(message) },
    });
    draft.subject = `review ${name} ${verdict}`;
    return async () => {
      const review = reviewStateOf(tree, move);
      if (verdict === 'resolved' && was === 'contested' && review === 'contested') {
        writing.notices.push(
          'Only its author or a named reviewer resolves an objection, and only a rewording lifts a negative verdict.',
        );
      }
      return {
        name,
        id: tree.idOf(move),
        verdict,
        on,
        official: reviewAt(tree, event).official,
        review,
        blast_radius: await blast(),
      };
    };
  },
  text: ({ name, verdict, official, review, blast_radius }, paint) => [
    `reviewed ${paint.strong(name)}: ${verdict}; it is ${(review === 'contested' ? paint.alarm : paint.strong)(review)}`,
    !official &&
      verdict !== 'comment' &&
      indented('this counts as a comment: the policy does not name you as a reviewer'),
    blast_radius && Object.values(blast_radius).some((moved) => moved.length > 0) && blastLines(blast_radius, paint),
  ],
});
