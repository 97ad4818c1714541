import { forge } from './forge.js';
import { repository } from './sandbox.js';

export const NASTY =
  'a\x1b]0;title\x07\x1b[2J\x9b31m\rb\u202e $(touch pwned) `touch pwned` </script><img src=x onerror=alert(1)>';

/** A stranger's journal, with hostile text wherever the format allows any. */
export function strangers(repo = repository()) {
  const commit = repo.git('rev-parse', 'HEAD');
  const body = { text: NASTY };
  const actor = 'Stranger\x9b2J\u202e <s@example.org>';
  const move =
    (kind, name, more = () => ({})) =>
    (ids) => ({
      kind: 'move',
      payload: { kind, name, ...more(ids) },
      body: { ...body, claim: { holds: NASTY, skipped: [NASTY], values: [{ key: NASTY, value: { k: 0, n: 9 } }] } },
    });
  const file = { path: `../../${NASTY}`, digest: 'f'.repeat(64), size: 1 };
  const events = [
    move('hypothesis', 'h'),
    move('attempt', 'a', ([h]) => ({
      under: [h],
      cites: [
        { what: 'commit', id: commit },
        { what: 'source', id: NASTY },
      ],
    })),
    ([, a]) => ({
      kind: 'trial',
      ref: a,
      payload: { commit },
      body: {
        ...body,
        argv: ['touch', 'pwned', NASTY],
        folder: '../..',
        inputs: [file],
        stamps: { [NASTY]: NASTY },
        left_out: [{ path: NASTY, why: NASTY }],
      },
    }),
    ([, , trial]) => ({
      kind: 'outcome',
      ref: trial,
      payload: { state: 'done' },
      body: { values: { [NASTY]: { value: 1, unit: NASTY } }, why: NASTY, signal: NASTY, outputs: [file] },
    }),
    move('finding', 'f', ([, a, trial]) => ({ under: [a], cites: [{ what: 'trial', id: trial }], check: 'unchecked' })),
    ([h, , , , f]) => ({ kind: 'says', ref: f, payload: { says: 'refutes', to: h } }),
    move('decision', 'd', ([, a, , , f]) => ({ course: 'abandon', scope: [a], based_on: [f] })),
    ([h]) => ({ kind: 'take', ref: h, payload: { until: `Jan 1 2999 (${NASTY.slice(0, 20)})` }, body }),
    ([h]) => ({ kind: 'order', ref: h, payload: { for: NASTY }, body }),
    ([h]) => ({ kind: 'review', ref: h, payload: { verdict: 'objection', on: h }, body }),
    () => ({ kind: 'policy', payload: { reviewers: [NASTY], goal: { [NASTY]: 'min' } } }),
    () => ({ kind: 'note', ref: commit, body }),
    () => ({ kind: 'verdict', ref: commit, payload: { verdict: 'invalid' }, body }),
    () => ({ kind: NASTY }),
    ...['--force', '../../escape', 'a\x1b[2J', 'a b'].map((name) =>
      move('attempt', name, () => ({ cites: [{ what: 'commit', id: commit }] })),
    ),
    ...['--output=pwned', 'HEAD'].map((id) =>
      move('attempt', 'optionlike', () => ({ cites: [{ what: 'commit', id }] })),
    ),
    () => ({ kind: 'rewrite', ref: '--all', payload: { to: commit } }),
    () => ({ kind: 'keep', ref: '../../config', payload: { size: 1 } }),
  ];
  forge(
    repo,
    events.map((event) => (ids) => ({ actor, ...event(ids) })),
  );
  return repo;
}

// eslint-disable-next-line no-control-regex
export const CONTROL = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202e]/;
