import type { Token } from './tokens.js';

/** A number as it was printed. */
export interface Numeral {
  value: number;
  /** What one in its last digit is worth: 0.01 for `3.14`. */
  step: number;
}

const SMALL = (
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen ' +
  'eighteen nineteen'
).split(' ');
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const WORDS = new Map([
  ...SMALL.map((word, value) => [word, value] as const),
  ...TENS.map((word, index) => [word, 20 + 10 * index] as const),
]);

function wordValue(word: string): number | undefined {
  const hyphen = word.indexOf('-');
  if (hyphen < 0) return WORDS.get(word);
  const [tens = 0, ones = 0] = [WORDS.get(word.slice(0, hyphen)), WORDS.get(word.slice(hyphen + 1))];
  return tens >= 20 && ones >= 1 && ones <= 9 ? tens + ones : undefined;
}

const RAISED = '⁰¹²³⁴⁵⁶⁷⁸⁹';

/** Reads `1,200`, `0,31`, `84,7`, `4e-5`, `1.2 × 10^-5`, `10⁻³` and `2^20`. */
export function readDigits(text: string): Numeral {
  if (/^\d+$/.test(text)) return { value: Number(text), step: 1 };
  const plain = text
    .replace(/(?<=^0),|,(?=\d\d?$)/, '.')
    .replace(/⁻?[⁰¹²³⁴-⁹]+/, (raised) => `^${[...raised].map((c) => (c === '⁻' ? '-' : RAISED.indexOf(c))).join('')}`)
    .replace('−', '-')
    .replace(/[,_\s{}()]/g, '')
    .replace(/[×x*·]10\^|E/, 'e');
  const [base = '', power] = plain.split('^');
  if (power) {
    const value = Number(base) ** Number(power);
    return { value, step: Math.min(value, 1) };
  }
  const [digits = '', exponent = 0] = plain.split('e');
  return { value: Number(plain), step: 10 ** (Number(exponent) - (digits.split('.')[1]?.length ?? 0)) };
}

/** The number that a token spells, in digits or in words. */
export function readNumeral(token: Token | undefined): Numeral | undefined {
  if (token?.kind === 'number') return readDigits(token.text);
  const value = token?.kind === 'word' ? wordValue(token.text) : undefined;
  return value === undefined ? undefined : { value, step: 1 };
}

/** Every number in a scope, an invocation or a key, also those inside names and flags. */
export function numbersIn(text: string): number[] {
  const numbers = [];
  for (const digits of text.match(/(?<![\d.])(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?=\.\d))(?:\.\d+)?(?:e[-+]?\d+)?/gi) ??
    []) {
    numbers.push(readDigits(digits).value);
    // In `--sizes 128,256` the comma may part two numbers.
    if (digits.includes(',')) for (const each of new Set(digits.split(','))) numbers.push(readDigits(each).value);
  }
  return numbers;
}

/** Whether `exact` rounds to what was printed. An exact half goes either way, but to the even one of single digits. */
export function roundsTo(exact: number, { value, step }: Numeral): boolean {
  const off = Math.abs(Math.abs(exact) - Math.abs(value)) / step;
  if (off < 0.5 - 1e-7) return true;
  return off <= 0.5 + 1e-7 && !(step === 1 && Math.abs(value) < 10 && value % 2 !== 0);
}
