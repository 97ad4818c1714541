import { expect, test } from 'vitest';
import { foldName, isStoredName, nameFrom, nameProblem } from '../../src/format/names.js';
import { firstLine, harmless, harmlessData, harmlessJson } from '../../src/format/text.js';

test.each(['decorr-0.10', '1e5', 'größe', '召回率', 'प्रश्न', '_a', 'x'.repeat(80), '𠮷'.repeat(80)])(
  '%s is a name',
  (name) => {
    expect(nameProblem(name)).toBeUndefined();
    expect(isStoredName(name)).toBe(true);
  },
);

test.each([
  '',
  'a b',
  'a/b',
  '..',
  'a..b',
  '.a',
  'a.',
  '-a',
  'a.lock',
  'HEAD',
  'a@b',
  'x'.repeat(81),
  'a\x1b',
  'a\u202e',
  'a\x9b',
])('%j is not', (name) => {
  expect(nameProblem(name)).toBeTypeOf('string');
  expect(isStoredName(name)).toBe(false);
});

test('names are the same whatever their case or composition', () => {
  expect(foldName('Gro\u0308SSE')).toBe(foldName('größe'));
  expect(foldName('ΟΔΟΣ')).toBe(foldName('οδος'));
});

test.each([
  ['What holds recall at 0.61?', 'what-holds-recall-0.61'],
  ["Isn't it the cache?", 'isnt-cache'],
  ['为什么 这么慢', '为什么-这么慢'],
  ['?! ...', 'question'],
])('the name made from %j is %s', (text, name) => expect(nameFrom(text, 'question')).toBe(name));

test('a line is cut between whole characters', () => {
  const family = '👨‍👩‍👧';
  expect(firstLine(family.repeat(5), 3)).toBe(`${family.repeat(3)}…`);
  expect(firstLine('e\u0301'.repeat(5), 2)).toBe('e\u0301e\u0301…');
  expect(firstLine(`${'a'.repeat(64)}\nmore`)).toBe('a'.repeat(64));
  expect(firstLine('a'.repeat(65))).toBe(`${'a'.repeat(64)}…`);
});

test('control codes are written out, and JSON keeps its value', () => {
  const hostile = 'a\x1b[2J\x9b\r\u202e\x07\tb\n';
  expect(harmless(hostile)).toBe('a\\u001b[2J\\u009b\\u000d\\u202e\\u0007\tb\n');
  expect(harmlessJson(hostile)).toMatch(/^[ -~]+$/);
  expect(JSON.parse(harmlessJson(hostile))).toBe(hostile);
});

test('data is copied with every string and key made harmless, whatever its keys are called', () => {
  const hostile = JSON.parse('{"__proto__":{"a":"\\u001b"},"list":[{"\\u0007":["\\u202e",1,null]}]}');
  const before = JSON.stringify(hostile);
  expect(JSON.stringify(harmlessData(hostile))).toBe(before.replace('\u202e', '\\u202e').replaceAll('\\', '\\\\'));
  expect(JSON.stringify(hostile)).toBe(before);
});
