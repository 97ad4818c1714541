import { describe, expect, it } from 'vitest';
import {
  boundsInWords,
  cleanTrialsFor,
  compareCounts,
  countBounds,
  isCount,
  percent,
} from '../../src/claims/arithmetic.js';

describe('the bounds of a count', () => {
  it.each([
    [1, 10, 0.017876, 0.40415],
    [81, 263, 0.255289, 0.36621],
    [25, 25, 0.887072, 1],
    [0, 3, 0, 0.631597],
    [0, 50, 0, 0.058155],
    [0, 58, 0, 0.050339],
    [0, 59, 0, 0.049508],
    [0, 3000, 0, 0.000998],
  ])('%i of %i', (k, n, lo, hi) => {
    expect(countBounds({ k, n })).toMatchObject({ lo: expect.closeTo(lo, 6), hi: expect.closeTo(hi, 6) });
  });

  it('says how many clean trials a bound takes', () => {
    expect([0.05, 0.01, 0.001].map(cleanTrialsFor)).toEqual([59, 299, 2995]);
  });

  it('counts the exceptions left possible at scale, on either side', () => {
    expect(countBounds({ k: 0, n: 50 }, 200_000).unruled_out).toBe(11_631);
    expect(countBounds({ k: 50, n: 50 }, 200_000).unruled_out).toBe(11_631);
    expect(boundsInWords({ k: 0, n: 3000 }, 1e6)).toBe(
      'at most 0.1% (0 of 3,000, 95%), up to 998 of 1,000,000 not ruled out',
    );
  });

  it('knows what is no count', () => {
    const wrong = [{ k: 3, n: 2 }, { k: 0, n: 0 }, { k: 0.5, n: 2 }, { k: true, n: 2 }, { k: -1, n: 2 }, null, 4];
    expect(wrong.filter(isCount)).toEqual([]);
  });
});

describe('comparing two counts', () => {
  it.each([
    [56, 70, 48, 80, 0.2, 0.052431, 0.333873, 2.6502, 0.008045, 0.211427],
    [305, 600, 291, 600, 0.023333, -0.033154, 0.079611, 0.8083, 0.418913, 0.080873],
    [9, 120, 0, 120, 0.075, 0.028201, 0.136409, 3.0579, 0.002229, 0.068714],
    [0, 40, 0, 40, 0, -0.087622, 0.087622, 0, 1, 0.069601],
  ])('%i of %i against %i of %i', (k1, n1, k2, n2, difference, lo, hi, z, p, detectable) => {
    expect(compareCounts({ k: k1, n: n1 }, { k: k2, n: n2 })).toEqual({
      difference: expect.closeTo(difference, 6),
      lo: expect.closeTo(lo, 6),
      hi: expect.closeTo(hi, 6),
      z: expect.closeTo(z, 4),
      p: expect.closeTo(p, 6),
      detectable: expect.closeTo(detectable, 6),
    });
  });

  it('keeps its relative accuracy far into the tail', () => {
    // All against none gives z = √(2n), so p = erfc(√n). The values are those of C's erfc.
    for (const [n, p] of [
      [1, 0.15729920705028513],
      [4, 0.004677734981047265],
      [100, 2.088487583762545e-45],
    ]) {
      expect(compareCounts({ k: n, n }, { k: 0, n }).p / p).toBeCloseTo(1, 10);
    }
  });
});

it('prints percentages at a precision that suits their size', () => {
  expect([0.1391, 0.058155, 0.000998, 0.0000312, 0.999002, 1, 0].map(percent)).toEqual([
    '14%',
    '5.8%',
    '0.1%',
    '0.0031%',
    '99.9%',
    '100%',
    '0%',
  ]);
});
