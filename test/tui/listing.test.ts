import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outline } from '../../src/drawing/outline.js';
import { BROWSING, IN_FORM, IN_MENU, TYPING } from '../../src/tui/keys.js';
import { every, Listing } from '../../src/tui/listing.js';
import { sessionOf } from '../../src/verbs/library.js';
import { seeded } from '../bench/shapes.js';
import { investigation } from './support.js';

/** Mostly a tree, with some second parents, abandoned lines and branches taken up again. */
function tangle(random) {
  const lines = Array.from({ length: 80 }, (_, n) => {
    const parents = n === 0 ? 0 : [0, 1, 1, 1, 1, 1, 1, 2][random(8)];
    return {
      verb: 'ask',
      name: `q${n}`,
      message: 'Why?',
      under: Array.from({ length: parents }, () => `q${random(n)}`),
    };
  });
  const decide = (course) => ({ verb: 'decide', course, about: `q${random(80)}`, message: 'So be it.' });
  return [...lines, ...['abandon', 'pursue'].flatMap((course) => Array.from({ length: 10 }, () => decide(course)))];
}

test.each([1, 2, 3])(
  'after any folding the rows are the outline, and any move can be revealed (seed %i)',
  async (seed) => {
    const tree = await sessionOf((await investigation(tangle(seeded(seed)))).tree).read();
    const step = fc.tuple(fc.constantFrom('closed', 'unfolded', 'reveal', 'close all'), fc.nat(tree.moves.length - 1));
    const property = fc.property(fc.array(step, { minLength: 10 }), (steps) => {
      const listing = new Listing(undefined, Date.now);
      listing.load(tree);
      for (const [action, move] of steps) {
        if (action === 'reveal') listing.reveal(move);
        else if (action === 'close all') listing.change({ closed: every(true) });
        else listing.toggle(action, move);
        expect(listing.rows.slice()).toEqual(
          outline(tree, { closed: listing.isClosed, folds: (root) => !listing.isUnfolded(root) }).slice(),
        );
        if (action === 'reveal') expect(listing.row).toMatchObject({ move, role: 'move' });
      }
    });
    fc.assert(property, { seed, numRuns: 40 });
  },
);

test('no key means two things at once', () => {
  for (const tables of [[BROWSING], [IN_MENU], [IN_FORM, TYPING]]) {
    const keys = tables.flatMap((table) => Object.values(table).flatMap((binding) => binding.keys));
    expect(keys).toEqual([...new Set(keys)]);
  }
});
