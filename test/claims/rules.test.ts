import { describe, expect, it } from 'vitest';
import { checkClaim } from '../../src/claims/check.js';
import { of, sentences } from './support.js';

const one = { latency_ms: 45 };
const close = { large: of(164, 200), small: of(158, 200) };
const apart = { tuned: of(431, 500), plain: of(389, 500) };

describe('an empty statement', () => {
  sentences(
    [
      'TBD',
      'n/a',
      'To be determined.',
      'Results pending',
      'TODO: fill in the result',
      'Done.',
      'Does the cache help?',
      'Latency fell to {value} after the change.',
      'Latency fell to $value after the change.',
      'Latency fell to <value> after the change.',
      'The test gives p = some_name here.',
      'The gap is score_diff on this split.',
    ].map((statement) => [statement, one, 'STATEMENT_EMPTY']),
  );
  sentences([
    ['Latency 45', one],
    ['F1 is 0.8.', { f1: 0.8 }],
    ['The placeholder image loads, with writes pending.', one],
    ['The template `{value}` and Vec<T> parse, as does <eos>.', one],
    ['It reads $PATH, and costs $45.', { cost_usd: 45 }],
    ['With init=kaiming_normal and top_p sampling it trains.', one],
    ['The gap is significant, fisher_exact_p = 0.003.', { fisher_exact_p: 0.003 }],
    ['The run ends with retry_count = 4.', { retry_count: 4 }],
    ['The val_loss fell to 0.31.', { val_loss: 0.31 }],
    ['The `val_loss` levels off.', { val_loss: 0.31 }],
    ['The lookup takes latency_ms milliseconds.', one, 'KEY_FOR_NUMBER'],
  ]);
  it('is refused when blank', () => {
    expect(checkClaim({ kind: 'lead', statement: ' ' }).problems).toMatchObject([{ code: 'STATEMENT_EMPTY' }]);
  });
});

describe('measurements', () => {
  const values = { recall: 0.314, slow_over_9s: of(2, 50), write_requests: of(9, 10), broken: 'NaN' };
  const bound = (measurement, codes) => [
    `It holds up ${codes ? 'badly' : 'well'}.`,
    values,
    codes,
    { measure: [measurement] },
  ];
  sentences([
    bound({ name: 'recall' }, 'MEASUREMENT_MALFORMED'),
    bound('broken', 'MEASUREMENT_UNKNOWN_FIELD'),
    bound('constructor', 'MEASUREMENT_UNKNOWN_FIELD'),
    bound('recall=0.31', ''),
    bound('recall=31.4%', ''),
    bound('recall=0.310', 'MEASUREMENT_MISMATCH'),
    bound('slow_over_9s=2/50', ''),
    bound({ key: 'slow_over_9s', k: 0, n: 50 }, 'MEASUREMENT_MISMATCH'),
    bound({ key: 'slow_over_9s', figure: 8 }, 'MEASUREMENT_MISMATCH'),
    bound({ key: 'slow_over_9s', name: 'jobs longer than 9 s' }, ''),
    bound({ key: 'slow_over_9s', name: 'jobs over 5 s' }, 'MEASUREMENT_MISMATCH'),
    bound({ key: 'slow_over_9s', name: 'jobs under 9 s' }, 'MEASUREMENT_MISMATCH'),
    bound({ key: 'slow_over_9s', name: 'jobs of at least 9 s' }, 'MEASUREMENT_MISMATCH'),
    bound({ key: 'write_requests', name: 'read requests' }, 'MEASUREMENT_MISMATCH'),
  ]);
});

describe('targets and conventions', () => {
  const short = { speedup_pct: 9 };
  sentences(
    [
      ['The rewrite meets the 15% target.', short, 'TARGET_NOT_MET'],
      ['The goal of 15% was reached.', short, 'TARGET_NOT_MET'],
      ['The rewrite does not meet the 15% target.', short],
      ['The next rewrite should meet the 15% target.', short],
      ['The rewrite reaches 9% against a 15% target.', short],
      ['The rewrite meets the 15% target.', one],
      ['We probably report the median.', one, 'CONVENTION_HEDGED', { kind: 'convention' }],
      ['Reports may not use the mean.', one, 'CONVENTION_HEDGED', { kind: 'convention' }],
      ['From May we report the median.', {}, '', { kind: 'convention' }],
      ['It might take 30 ms.', {}, 'UNBOUND_NUMBER', { kind: 'lead' }],
    ],
    { scope: 'The agreed target was 15%.' },
  );
});

describe('comparisons', () => {
  const ONE_SIDED = 'COMPARATIVE_WITHOUT_COMPARISON';
  const REVERSED = 'COMPARISON_REVERSED';
  const accuracy = { new_accuracy: 0.68, old_accuracy: 0.73 };
  const error = { new_error: 0.12, old_error: 0.18 };
  sentences([
    ['The new kernel is faster.', one, ONE_SIDED],
    ['The new kernel outperforms the old.', one, ONE_SIDED],
    ['Both kernels improve latency.', one, ONE_SIDED],
    ['It has lower latency than the old one.', one, ONE_SIDED],
    ['The new kernel is better (p = 0.01).', { ...one, p: 0.01 }, ONE_SIDED],
    ['The new kernel is better.', { latency: { value: 45, p: 0.01 } }],
    ['The new kernel is 18% faster.', { speedup_pct: 18 }],
    ['The new kernel is not faster.', one],
    ['We tuned it to improve latency.', one],
    ['Latency is 45 ms (lower is better).', one],
    ['The lookup takes less than 50 ms.', one],
    ['The new 68% beats the old 73%.', accuracy, REVERSED],
    ['The new one (68%) beats the old one (73%).', accuracy, REVERSED],
    ['The old one (73%) beats the new one (68%).', accuracy],
    ['It is significantly better, at 45 ms (p = 0.01).', { ...one, p: 0.01 }],
    ['The new 68% exceeds the old 73%.', accuracy, REVERSED],
    ['The old 73% is worse than the new 68%.', accuracy, REVERSED],
    ['The new 68% does not beat the old 73%.', accuracy],
    ['The new error of 12% beats the old 18%.', error],
    ['The old error of 18% is better than the new 12%.', error, REVERSED],
    ['The first at 12 beats the second at 18.', { first: 12, second: 18 }],
    ['The old one is 5 points higher than the new 68%.', accuracy],
    ['The new 800 ms is faster than the old 250 ms.', { new_ms: 800, old_ms: 250 }, REVERSED],
    ['The new 2 s is longer than the old 250 ms.', { new_s: 2, old_ms: 250 }],
  ]);
});

describe('significance', () => {
  const UNTESTED = 'SIGNIFICANCE_WITHOUT_TEST';
  const NOT_SHOWN = 'SIGNIFICANCE_NOT_SHOWN';
  const CONTRADICTED = 'SIGNIFICANCE_CONTRADICTED';
  const two = { before: 0.7, after: 0.8 };
  const holm = { p_latency: 0.02, p_holm_latency: 0.24 };
  sentences([
    ['The gap is significant.', two, UNTESTED],
    ['It is reliably better.', two, UNTESTED],
    ['There is a measurable difference.', two, UNTESTED],
    ['The gap is significant.', { top_p: 0.01, p_threshold: 0.01 }, UNTESTED],
    ['The gap is significant.', { p: 0.05 }, NOT_SHOWN],
    ['The gap is significant.', { ...two, p: 0.01 }, '', { measure: ['before'] }],
    ['The gain is significant.', { gain: { value: 1.1, lo: 0.4, hi: 1.9 } }],
    ['Without dropout the gap is significant.', close, NOT_SHOWN],
    ['Without dropout the gap is significant.', apart],
    ['It shrinks without a significant loss.', close],
    ['The gap at 82.0% is not, by this test, large.', close],
    ['The gap is not at 82.0% significant.', close],
    ['The gap is statistically insignificant.', close],
    ['The gap is not statistically significant.', close],
    ['The gap is not statistically significant.', apart, CONTRADICTED],
    ['There is no significant difference.', apart, CONTRADICTED],
    ['They are statistically indistinguishable.', apart, CONTRADICTED],
    ['It is unclear whether the gap is significant.', apart],
    ['The least significant bit agrees to three significant digits.', { digits: 3 }],
    ['The gap is not significant after Holm correction.', holm],
    ['No difference survives correction.', holm],
    ['The gap in latency is significant.', holm, 'UNCORRECTED_EFFECT'],
    ['The gap in latency is significant after Holm correction.', holm, NOT_SHOWN],
    ['The gap in latency is nominally significant.', holm],
    ['The scheduler reduces latency, but not after correction (Holm p = 0.24).', holm],
    ['The scheduler reduces memory.', holm],
    ['The scheduler reduces memory.', { p: 0.02, min_adjusted_p: 0.3 }, 'UNCORRECTED_EFFECT', { measure: ['p'] }],
    ['The scheduler reduces memory.', { p: 0.02, n_sig_fdr: 0 }, 'UNCORRECTED_EFFECT', { measure: ['p'] }],
    ['The scheduler reduces memory.', { p: 0.02, bonferroni_p_threshold: 0.1 }],
  ]);
});

describe('findings as people type them', () => {
  const accuracy = { accuracy: 0.847 };
  sentences([
    ['The fix is in train.py:42.', accuracy],
    ['It agrees with [17] (arXiv:2106.09685, pp. 112-119, doi:10.1000/182).', accuracy],
    ['La precisión es del 84,7 %.', accuracy],
    ['Nothing else changed between the runs.', accuracy],
    ['All other settings were kept the same.', accuracy],
    ['Accuracy is 0.847, evaluated every epoch.', accuracy],
    ['No evidence that it is slower than before.', accuracy],
    [
      'It never leaks.',
      Array(60).fill({ leaks: { k: 0, n: 1 } }),
      '',
      { measure: ['leaks'], scope: 'Over 60 restarts.' },
    ],
  ]);
});

describe('causes and absences', () => {
  const CAUSAL = 'CAUSAL_WITHOUT_INTERVENTION';
  const POWER = 'EXCLUSION_WITHOUT_POWER';
  sentences([
    ...[
      'It stalls because of the lock.',
      'The lock led to the stall.',
      'Padding results in a stall.',
      'Contention drives the latency.',
      'The lock is responsible for the stall.',
    ].map((statement) => [statement, one, CAUSAL]),
    ...[
      'The cache has no effect on latency.',
      "The cache doesn't help.",
      'Latency is unrelated to load.',
      'We ruled out clock skew.',
      'The ablation excludes a tokenizer bug.',
      'Warm-up is useless.',
    ].map((statement) => [statement, one, POWER]),
    ...[
      'The disk drives answer in 45 ms.',
      'The causal mask costs 45 ms.',
      'The results in the table show 45 ms.',
      'We used one thread because of memory.',
      'It stalls because the lock is held.',
      'The cause of the stall is unknown.',
      'The stall is not caused by the lock.',
      'The interval excludes 45.',
      'The test rules out chance.',
      'The mean excludes the warm-up.',
      'Clock skew is not ruled out.',
      'We saw no difference, and the gap is not significant.',
    ].map((statement) => [statement, one]),
    ['The cache has no effect on latency.', one, '', { kind: 'inconclusive' }],
  ]);
});

describe('a refusal', () => {
  const scope = 'Red-team prompts.';

  it('gives the words, the sum and a sentence that passes', () => {
    const claim = { statement: 'The model never leaks.', scope, values: { leaks: of(0, 50) }, exposure: 200_000 };
    expect(checkClaim(claim)).toEqual({
      problems: [
        {
          code: 'ABSOLUTE_UNDERPOWERED',
          message: "'never' means at most 5.8% (0 of 50, 95%), up to 11,631 of 200,000 not ruled out for leaks.",
          fix:
            'Give the count, 0 of 50, or run 59 trials to bring the bound under 5%. ' +
            'This would pass: "The model never leaks (0 of 50, 95% upper bound 5.8%)."',
          words: ['never'],
        },
      ],
    });
  });

  it("puts a wrong figure right in the writer's own words", () => {
    const [problem] = checkClaim({
      statement: 'Recall is 41% on short ones.',
      scope,
      values: { recall: 0.312 },
    }).problems;
    expect(problem.fix).toContain('"Recall is 31.2% on short ones."');
  });

  it('names an unknown kind', () => {
    expect(() => checkClaim({ kind: 'hunch', statement: 'It works well.' })).toThrow('hunch is not a kind of claim');
  });
});
