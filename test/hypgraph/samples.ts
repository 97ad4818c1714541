import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { FORMAT } from '../../src/hypgraph/bundle.js';
import { verifyBundle } from '../../src/hypgraph/verify/verify.js';
import { BundleWriter } from '../../src/hypgraph/writer.js';
import { sha } from '../support/forge.js';

export const verify = (bundle, trust?) => verifyBundle(JSON.stringify(bundle), trust).report;

/** Third-party files, which are not part of the project. */
export const shared = (path) => [resolve('../shared', path)].find(existsSync);
export const LONDON = shared('cases/hypgraph/london.bundle.json');
export const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

export const bundleOf = (writer, more = {}) =>
  structuredClone({ format: FORMAT, head: writer.head, events: writer.events, ...writer.tables, ...more });

export const by = (name, day = 1) => ({ by: name, at: `2026-03-${String(day).padStart(2, '0')}T10:00:00+00:00` });
const why = 'For the reason given.';

/** Every type of node and every table, in two investigations. */
export function sampleWriter() {
  const writer = new BundleWriter();
  const make = (id, type, body, links = [], stamp = by('author-a')) => {
    writer.create(stamp, id, type, type === 'investigation' ? '' : 'inv-1', body);
    return links.map(([rel, dst, more]) => writer.link(stamp, id, rel, dst, more));
  };
  make('inv-1', 'investigation', { title: 'Leaks', objective: 'Find what leaks.', reviewers: ['reviewer-b'] });
  make('q', 'question', { text: 'Does the pool leak?' });
  make('h', 'hypothesis', { statement: 'Idle handles leak.', predictions: ['Closing helps.'] }, [['answers', 'q']]);
  make(
    'x',
    'experiment',
    { aim: 'Close idle handles.', protocol: 'Run the soak test.', success_criteria: 'No leak at all.' },
    [['tests', 'h', { data: { expected: 'no leak' } }]],
  );
  make('a', 'artifact', { sha256: sha('load'), path: 'load.csv' });
  make(
    'run',
    'run',
    { kind: 'lab', state: 'succeeded', args: ['soak', '--close'] },
    [
      ['executes', 'x'],
      ['uses', 'a', { data: { role: 'data' } }],
    ],
    by('lab'),
  );
  const leaks = { k: 0, n: 50, population: 'soak', property: 'bytes', op: '>', figure: 0 };
  make('rs', 'result', { summary: 'No leak in 50 soaks.', values: { leaks, hours: 4 } }, [], by('lab'));
  writer.link(by('lab'), 'run', 'produced', 'rs');
  make('s', 'source', { citation: 'The manual of the pool.', url: 'https://example.org/pool' });
  make('old', 'claim', { statement: 'The pool may leak.' });
  const typed = {
    measurements: [{ name: 'leaks', result: 'rs', key: 'leaks' }],
    asserts: [{ quantifier: 'none', population: 'soak', property: 'bytes', op: '>', figure: 10, measurement: 0 }],
  };
  make('cl', 'claim', { statement: 'No soak leaked.', ...typed }, [
    ['answers', 'q'],
    ['supports', 'h', { why }],
    ['supersedes', 'old'],
    ['cites', 's'],
  ]);
  writer.link(by('author-a'), 'rs', 'supports', 'cl', { why });
  writer.revise(by('author-a', 2), 'cl', { statement: 'None of 50 soaks leaked.', ...typed }, 'Give the count.');
  writer.review(by('reviewer-b', 3), 'rv', 'cl', {
    verdict: 'checked',
    method: 'Read the logs.',
    notes: 'They agree with it.',
    official: true,
  });
  writer.link(by('reviewer-b', 3), 'rv', 'reviews', 'cl');
  const [wrong] = make('noise', 'claim', { statement: 'One soak leaked.' }, [
    ['challenges', 'h', { why }],
    ['answers', 'q'],
  ]);
  make('d', 'decision', { choice: 'Ship the closing.', reasons: 'It stops the leak.' }, [
    ['based_on', 'cl'],
    ['based_on', 'noise'],
  ]);
  make('t', 'task', { title: 'Soak for longer' }, [['works_on', 'x']]);
  writer.retract(by('author-a', 4), wrong, 'Drawn by mistake.');
  writer.withdraw(by('author-a', 4), 'noise', 'The gauge was broken.');
  writer.lease(by('author-a', 5), 'take', 'q', { expires: by('', 6).at, note: 'Looking again.' });
  writer.lease(by('author-a', 5), 'release', 'q', { note: 'Done.' });
  writer.create(by('author-c', 6), 'inv-2', 'investigation', '', {
    title: 'Speed',
    objective: 'Find what is slow.',
    state: 'archived',
  });
  writer.create(by('author-c', 6), 'q2', 'question', 'inv-2', { text: 'Is the pool slow?' });
  return writer;
}

/** Changes events and chains them again, as a forger or an older HypGraph would have. */
export function rechained(bundle, change) {
  let prev = '0'.repeat(64);
  for (const link of bundle.events) {
    const event = { ...JSON.parse(link.body), prev };
    change(event);
    link.body = JSON.stringify(event);
    prev = bundle.head = link.hash = sha(link.body);
  }
  return bundle;
}

/** As HypGraph wrote events before 0.7.13. */
export const aged = (bundle) =>
  rechained(bundle, ({ kind, payload }) => {
    for (const key of ['reason_sha', 'why_sha', 'note_sha', ...(kind === 'review' ? ['code', 'inv'] : [])])
      delete payload[key];
  });

export function withViews(bundle, lifecycles = { old: 'superseded', noise: 'withdrawn', 'inv-2': 'archived' }) {
  const view = ({ id, type, code, inv, created_by, created_at }) => {
    const { v, body } = bundle.versions.findLast(({ node }) => node === id);
    const { statement, title, text, aim, summary, choice, citation, path, kind, verdict, asserts } = JSON.parse(body);
    const state = { lifecycle: lifecycles[id] ?? 'active', ...(asserts && { assertions: [{ verdict: 'supported' }] }) };
    const shown = statement ?? title ?? text ?? aim ?? summary ?? choice ?? citation ?? path ?? verdict ?? '';
    return {
      id,
      type,
      code,
      inv,
      by: created_by,
      at: created_at,
      v,
      title: [...shown].slice(0, 300).join(''),
      kind: kind ?? verdict ?? '',
      state,
    };
  };
  const investigations = bundle.nodes.filter(({ type }) => type === 'investigation');
  const graph = ({ id }) => {
    const nodes = bundle.nodes.filter((node) => node.id === id || node.inv === id).map(view);
    const ids = new Set(nodes.map((node) => node.id));
    const live = bundle.edges.filter(
      (edge) => ids.has(edge.src) && !bundle.retractions.some((row) => row.edge === edge.id),
    );
    return [id, { subgraph: { nodes, edges: live.map((edge) => ({ ...edge, data: JSON.parse(edge.data) })) } }];
  };
  return {
    ...bundle,
    derived: { investigations: investigations.map(view), by_inv: Object.fromEntries(investigations.map(graph)) },
  };
}

/** The sample with its second investigation redacted. */
export function scopedSample() {
  const bundle = bundleOf(sampleWriter(), { scope: { inv: 'inv-1', title: 'Leaks' } });
  const hidden = bundle.events
    .splice(-2)
    .map(({ seq, hash, body }) => ({ seq, hash, prev: JSON.parse(body).prev, redacted: true }));
  return {
    ...bundle,
    events: [...bundle.events, ...hidden],
    nodes: bundle.nodes.slice(0, -2),
    versions: bundle.versions.slice(0, -2),
  };
}
