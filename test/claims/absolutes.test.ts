import { describe } from 'vitest';
import { of, sentences } from './support.js';

const NO_COUNT = 'ABSOLUTE_WITHOUT_COUNT';
const CONTRADICTS = 'COUNT_CONTRADICTS';
const UNRELATED = 'ABSOLUTE_UNRELATED_COUNT';
const loss = { loss: 0.42 };

describe('an absolute needs a count', () => {
  sentences(
    [
      'The parser cannot crash.',
      "The parser can't lose input.",
      'A deadlock is impossible.',
      'This proves the cache is safe.',
      'The run is proof that the cache is safe.',
      'The fix is proven.',
      'It is certain that the cache is safe.',
      'The lock guarantees ordering.',
      'The patch eliminates the race.',
      'The patch solves the race.',
      'The output is completely deterministic.',
      'The solver consistently converges.',
      'The copy is perfect.',
      'There were zero failures.',
      'Nobody lost a session.',
      'No one lost a session.',
      'Every shard loaded.',
      'The suite is all-green.',
      'The migration ran flawlessly.',
      'The migration ran without a single error.',
      'The migration is crash-free.',
      'It converges without exception.',
      'It holds at all temperatures.',
      'All but two shards loaded.',
      'The first try failed and the retry always works.',
      'Without a cache the job always stalls.',
      'It is not only quick, it never stalls.',
    ].map((statement) => [statement, { ...loss, shards: 2 }, NO_COUNT]),
  );
});

describe('wording that only looks absolute', () => {
  sentences(
    [
      'The loss does not move at all.',
      'Above all, the loss is stable.',
      'All told, the loss is stable.',
      'After all that, the loss is stable.',
      'All-cause mortality and all-pairs distance are stable.',
      'The all-reduce dominates the step.',
      'Almost all shards loaded.',
      'All but a few shards loaded.',
      'The copy is near-perfect.',
      'The copy is nearly perfect.',
      'Jobs 1-5 all pass.',
      'The slope differs from zero.',
      'The interval lies entirely above zero.',
      'The gradient is close to zero.',
      'Inputs have zero mean and zero padding.',
      'The index cannot be used here.',
      'We cannot conclude that it helps.',
      'It is impossible to tell which is right.',
      'The crash cannot be reproduced.',
      'Three proof obligations remain.',
      'This is a proof of concept.',
      'A proof was not attempted.',
      'The bound is not yet proven.',
      'The bound has yet to be proven.',
      'Proving the lemma took a while.',
      'The check proved useful.',
      'Certain inputs stall the parser.',
      'It solved 3 problems.',
      'In the end 3 problems were solved.',
      'Each shard has its own cache.',
      'We saw no failures.',
      'The loss is 0.42 averaged over all tasks.',
      'When all workers are busy the loss is 0.42.',
      'With all features enabled the loss is 0.42.',
      'Freezing all layers gives a loss of 0.42.',
      'The loss is logged every 3 steps.',
      'This says nothing about long inputs.',
      'The lookup returns None for a missing key.',
      'The "always" policy gives a loss of 0.42.',
      'With --all the loss is 0.42.',
      'It is unclear whether it always converges.',
      "It doesn't at 0.42 always converge.",
      'It failed to converge on all meshes.',
      'Not every shard loaded.',
      'There is no guarantee of order.',
      'Does it always converge? The loss is 0.42.',
      'The seeds all agree (0.42, 0.42).',
    ].map((statement) => [statement, { ...loss, problems: 3 }]),
  );
  sentences([
    ['The schedule is proven optimal.', { gap: 0 }],
    ['None of these 30 shards stalled.', { shards: 30 }],
    ['All 6 codecs decode the sample.', { audio_codecs: of(6, 6) }],
    ['The job runs at 100% CPU.', { cpu_pct: 100 }],
    ['It passed 25 of 25 (95% CI 88.7% to 100%).', { passed: of(25, 25) }],
    ['19/20 ran flawlessly.', { ran: of(19, 20) }],
    ['The jobs ran flawlessly, with one exception.', { jobs: of(19, 20) }],
    ['It converges on all meshes except the finest.', { converged: of(19, 20) }],
    ['All but one shard loaded.', { loaded: of(31, 32) }],
    ['12% of all requests time out.', { timeouts: of(12, 100) }],
  ]);
});

describe('an absolute and its count', () => {
  const over9 = (k) => ({ jobs_over_9s: of(k, 100) });
  const typed = (op, k) => ({ slow: { ...of(k, 100), op, figure: 9, unit: 's' } });
  const hundred = { scope: '100 jobs of the nightly batch.' };
  sentences([
    ['The linker never crashes (0 of 25).', { crashes: of(0, 25) }],
    ['The linker never had a failure in 25 links.', { failed: of(0, 25) }],
    ['The linker never had a crash in twenty links.', { crashes: of(0, 20) }],
    ['There were zero crashes in 2000 links.', { crashes: of(0, 2000) }],
    ['The filter blocks 100% of 64 attempts.', { blocked: of(64, 64) }],
    ['The filter blocks 100% of attempts.', { blocked: of(12, 12) }, 'ABSOLUTE_UNDERPOWERED'],
    ['It never stalls.', { stalls: of(0, 58) }, 'ABSOLUTE_UNDERPOWERED', { scope: '58 uploads by proxy.' }],
    ['The linker never crashes in 400 links.', { crashes: of(400, 400) }, CONTRADICTS],
    ['The linker never crashes in 400 links.', { crash_free: of(400, 400) }],
    ['The linker never crashes in 400 links.', { crashes: of(3, 400), links: of(400, 400) }, CONTRADICTS],
    ['The solver always converges in 40 starts.', { converged: of(0, 40) }, CONTRADICTS],
    ['The solver never fails to converge in 40 starts.', { converged: of(40, 40) }],
    ['The solver never converged in 40 starts.', { converged: of(0, 40) }],
    ['The upload never times out in 40 tries.', { timeouts: of(0, 40) }],
    ['The upload always succeeds in 40 tries.', { successes: of(40, 40) }],
    ['Accuracy is 100% on the 50 questions.', { correct: of(50, 50) }],
    ['None of these 30 shards stalled.', { stalls: of(3, 100), shards: 30 }, CONTRADICTS],
    ['None of the 3 crashes is in the parser.', { crashes: of(3, 400) }],
    ['The 40 runs all converged.', { converged: of(37, 40) }, CONTRADICTS],
    ['Every request succeeded.', { requests: of(97, 100) }, CONTRADICTS],
    ['All faults recovered (37 of 50).', { recovered: of(37, 50) }, CONTRADICTS],
    ['All write requests succeed.', { write_requests: of(100, 100) }, '', hundred],
    ['All read requests succeed.', { write_requests: of(100, 100) }, UNRELATED, hundred],
    ['All requests succeed.', { write_requests: of(100, 100) }, UNRELATED, hundred],
    ['No job ran longer than 9 s.', { limit_s: 9 }, NO_COUNT],
    ['No job exceeds 9 s.', over9(0), '', hundred],
    ['No job exceeds 9 s.', over9(2), CONTRADICTS, hundred],
    ['No job exceeds 9 s.', over9(100), CONTRADICTS, hundred],
    ['No job exceeds 5 s.', over9(0), UNRELATED, { scope: '100 jobs, limit 5 s.' }],
    ['Jobs always finish within 9 s.', typed('>', 0), '', hundred],
    ['Jobs always finish in under 9 s.', typed('>', 0), UNRELATED, hundred],
    ['No job ran longer than 9 s.', typed('<=', 100), '', hundred],
  ]);
});

describe('a count that is spelled out', () => {
  const recovered = { recovered: of(37, 50) };
  sentences([
    ['It recovered from 45 of 50 faults.', recovered, `${CONTRADICTS} UNBOUND_NUMBER`],
    ['It recovered from 50/50 faults.', recovered, CONTRADICTS],
    ['It recovered from all 50 faults.', recovered, CONTRADICTS],
    ['It recovered from all fifty faults.', recovered, CONTRADICTS],
    ['It recovered from each of the 50 faults.', recovered, CONTRADICTS],
    ['None of the 400 links crashed.', { crashes: of(3, 400) }, CONTRADICTS],
    ['None of the 400 links crashed.', { crashes: of(0, 400) }],
    ['It lost 13 out of 50 uploads.', recovered],
    ['It did not recover from all 50 faults.', recovered],
    ['Across all 50 faults it recovered 37 times.', recovered],
    ['On all 50 faults the recovery rate is 74%.', recovered],
    ['All 50 uploads finished, and 37 recovered.', recovered],
    ['This fault is one of 50 that were injected.', recovered],
    ['It recovered 37 of 50 and retried 9 of 50.', { ...recovered, retried: of(9, 50) }],
    ['It retried 9 of 50.', { ...recovered, retries: 9 }],
    ['It recovered from all but 13 faults.', recovered],
    ['It recovered from all but one fault.', recovered, CONTRADICTS],
  ]);
});

describe('a count that is suggested', () => {
  const over = (k) => ({ jobs_over_9s: of(k, 100), max_s: 7, worst_s: 12, min_s: 1 });
  sentences([
    ['Most requests finish in time.', { finished: of(20, 100) }, CONTRADICTS],
    ['Most requests finish in time.', { finished: of(50, 100) }, CONTRADICTS],
    ['Most requests finish in time.', { finished: of(80, 100) }],
    ['Nearly all requests succeed.', { requests: of(20, 100) }, CONTRADICTS],
    ['A majority of the shards loaded.', { shards_loaded: of(10, 32) }, CONTRADICTS],
    ['Most requests failed.', { requests: of(20, 100) }],
    ['Most requests did not finish.', { finished: of(20, 100) }],
    ['Most requests succeed.', { failed_requests: of(3, 100) }],
    ['Most crashes are in the parser.', { crashes: of(3, 400) }],
    ['The most common result is a pass.', { passed: of(40, 100) }],
    ['Half of the shards loaded.', { loaded: of(27, 32) }, CONTRADICTS],
    ['Half of the shards loaded.', { loaded: of(16, 32) }],
    ['About half of the shards loaded.', { loaded: of(18, 32) }],
    ['More than half of the shards loaded.', { loaded: of(27, 32) }],
    ['The shards loaded in half precision.', { loaded: of(27, 32) }],
    ['Only a few shards loaded.', { loaded: of(27, 32) }, CONTRADICTS],
    ['Only a few shards loaded.', { loaded: of(3, 32) }],
    ['Only a few shards failed to load.', { loaded: of(29, 32) }],
    ['A few shards loaded.', { loaded: of(27, 32) }],
    ['The shards loaded after the restart.', { shards_loaded: of(27, 32) }, CONTRADICTS],
    ['Each shard loaded after the restart.', { shards_loaded: of(27, 32) }, CONTRADICTS],
    ['The shards loaded after the restart.', { shards_loaded: of(32, 32) }],
    ['The shards loaded, but some were late.', { shards_loaded: of(27, 32) }],
    ['Timeouts occur under load.', { timeouts: of(3, 400) }],
    ['It survived hundreds of restarts.', { survived: of(40, 40) }, CONTRADICTS],
    ['It survived dozens of restarts.', { survived: of(40, 40) }],
    ['It survived many restarts.', { survived: of(4, 4) }],
    ['It takes hundreds of milliseconds.', { wait_s: 0.4 }],
    ['The slowest job took 7 s.', over(2), CONTRADICTS],
    ['The slowest job took 7 s.', over(0)],
    ['The slowest job took 12 s.', over(0), CONTRADICTS],
    ['The slowest of 100 jobs took 12 s and the fastest 1 s.', over(2)],
    ['The slowest job did not take 7 s.', over(2)],
  ]);
});
