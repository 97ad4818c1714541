import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { COLOURED } from '../../src/drawing/paint.js';
import Canvas from '../../src/tui/screen/canvas.js';
import { clip, isNarrow, slice, unstyled, widthOf, wrap } from '../../src/tui/screen/cells.js';

const CHARACTERS = ['a', 'm', ' ', 'é', 'e\u0301', 'ж', '│', '漢', '한', '👩‍🔬', '🇯🇵', '❤️', '1️⃣'];
const word = fc.array(fc.constantFrom(...CHARACTERS), { maxLength: 40 }).map((characters) => characters.join(''));
const text = fc
  .array(fc.tuple(word, fc.boolean()), { maxLength: 4 })
  .map((parts) => parts.map(([part, styled]) => (styled ? COLOURED.strong(part) : part)).join(''));
const cells = fc.integer({ min: 4, max: 60 });
const holds = (...args) => fc.assert(fc.property(...args), { seed: 5, numRuns: 300 });
const isWhole = (cut) => [...new Intl.Segmenter().segment(cut)].every(({ segment }) => CHARACTERS.includes(segment));

test('the quick measure agrees with string-width', () => {
  const narrow = Array.from({ length: 0x3000 }, (_, at) => String.fromCharCode(at + 32)).filter(isNarrow);
  expect(narrow.filter((character) => stringWidth(character) !== 1)).toEqual([]);
  holds(text, (line) => widthOf(line) === stringWidth(line));
});

test('a clipped line fits, and is cut between whole characters', () => {
  holds(text, cells, (line, most) => {
    const clipped = clip(line, most);
    expect(stringWidth(clipped)).toBeLessThanOrEqual(most);
    expect(clipped === line).toBe(stringWidth(line) <= most);
    expect(isWhole(unstyled(clipped).replace(/…$/, ''))).toBe(true);
  });
});

test('wrapping loses nothing but the spaces that it breaks at', () => {
  holds(text, cells, (line, most) => {
    const rows = wrap(line, most, 2);
    expect(rows.every((row) => stringWidth(row) <= most && isWhole(unstyled(row)))).toBe(true);
    expect(unstyled(rows.join('')).replaceAll(' ', '')).toBe(unstyled(line).replaceAll(' ', ''));
  });
});

test.each(['\u1100'.repeat(500), `a${'\u0301'.repeat(5000)}`])(
  'a monstrous character does not stop wrapping (%#)',
  (line) => {
    expect(wrap(line, 20).join('')).toBe(line);
  },
);

test('a slice is exactly as wide as asked', () => {
  holds(text, fc.nat(30), cells, (line, start, length) => stringWidth(slice(line, start, start + length)) === length);
});

test('what is drawn later covers what is there, even half of a wide character', () => {
  const canvas = new Canvas({ width: 10, height: 1 });
  canvas.write(0, 0, '漢字漢字', { transformers: [] });
  canvas.write(1, 0, 'abcd', { transformers: [] });
  // eslint-disable-next-line no-control-regex
  expect(canvas.get().output.replace(/\x1b\[\d*[GK]/g, '')).toBe(' abcd 字  ');
});
