import canonicalize from 'canonicalize';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Chain, lacksBody } from '../../src/format/chain.js';
import { parseCommit } from '../../src/format/commit.js';
import { seal } from '../../src/format/event.js';
import { EVENT_KINDS } from '../../src/format/kinds.js';
import { inOrder } from '../../src/format/order.js';
import { Refusal } from '../../src/format/refusal.js';
import { clashesIn } from '../../src/reasoning/clashes.js';
import { historyRow } from '../../src/reasoning/history.js';
import { replay } from '../../src/reasoning/replay.js';
import { readBack } from '../../src/reasoning/rows.js';
import { sha } from '../support/forge.js';

const sealed = (prev, at, text) =>
  seal(
    { actor: 'A', at, kind: 'note', ref: 'c'.repeat(40), payload: {}, prev, body: { text } },
    sha(text).slice(0, 32),
  );

function journal() {
  const first = sealed([], 1, 'one');
  const second = sealed([first.entry.hash], 2, 'två ✓');
  const third = sealed([second.entry.hash], 3, 'three');
  const commit = (id, parents, events) => ({
    id,
    parents,
    subject: id,
    head: events.at(-1).entry.hash,
    events: Buffer.from(events.map((each) => each.lines).join('')),
  });
  return {
    events: [first, second, third],
    commits: [commit('old', [], [first]), commit('new', ['old'], [second, third])],
  };
}

function check(commits) {
  const chain = new Chain();
  for (const commit of commits) chain.add(commit);
  return chain.finish();
}

function failure(commits) {
  try {
    check(commits);
  } catch (error) {
    return error;
  }
}

test('an event is one line of canonical JSON, hashed without its newline', () => {
  const { entry, lines } = sealed([], 0, 'é');
  const [line, body] = lines.split('\n');
  expect(line).toBe(
    `{"actor":"A","at":"1970-01-01T00:00:00.000Z","kind":"note","payload":{"body_sha":"${sha(body)}"},"prev":[],"ref":"${'c'.repeat(40)}","v":1}`,
  );
  expect(body).toMatch(/^\{"body":\{"text":"é"\},"salt":"[0-9a-f]{32}"\}$/);
  expect(entry.hash).toBe(sha(line));
});

test('every changed byte breaks the chain, and the break names its commit and event', () => {
  const { commits, events } = journal();
  const owners = events.flatMap(({ entry, lines }) => Array(Buffer.byteLength(lines)).fill(entry.hash));
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 255 }), (flip) => {
      let offset = 0;
      for (const commit of commits) {
        for (let at = 0; at < commit.events.length; at++, offset++) {
          const bytes = Buffer.from(commit.events);
          bytes[at] ^= flip;
          const error = failure(commits.map((each) => (each === commit ? { ...commit, events: bytes } : each)));
          expect(error.code).toBe('broken-chain');
          expect(error.details.commit).toBe(commit.id);
          // A changed newline joins two lines, and either may be named.
          if (commit.events[at] !== 10) expect(error.message).toContain(owners[offset]);
        }
      }
    }),
    { seed: 1, numRuns: 6, examples: [[1], [128]] },
  );
});

test('a dropped, reordered or re-hashed event breaks the chain', () => {
  const {
    commits: [old, next],
    events,
  } = journal();
  const bytes = (...some) => Buffer.from(some.map(({ lines }) => lines).join(''));
  const other = sealed([], 1, 'not one');
  for (const commits of [
    [old, { ...next, events: bytes(events[2]) }],
    [old, { ...next, events: bytes(events[2], events[1]) }],
    [old, { ...next, events: bytes(events[1]) }],
    [{ ...old, head: other.entry.hash, events: bytes(other) }, next],
    [{ ...next, parents: [] }],
    [old, { ...next, head: undefined }],
    [old, { ...next, events: undefined }],
    [old, { ...next, parents: ['old', 'old', 'old'] }],
  ]) {
    expect(failure(commits)?.code).toBe('broken-chain');
  }
});

test('the chain holds with a body absent', () => {
  const {
    commits: [old, next],
    events,
  } = journal();
  const entries = check([{ ...old, events: Buffer.from(`${events[0].lines.split('\n')[0]}\n`) }, next]);
  expect(entries.filter(lacksBody).map(({ hash }) => hash)).toEqual([events[0].entry.hash]);
});

test('causes precede effects whatever the clocks say, in any order of arrival', () => {
  const steps = fc.array(fc.tuple(fc.nat(5), fc.nat(), fc.nat()), { minLength: 1, maxLength: 30 });
  fc.assert(
    fc.property(steps, (drawn) => {
      const entries = [];
      for (const [at, a, b] of drawn) {
        const prev = entries.length === 0 ? [] : [...new Set([a, b].map((n) => entries[n % entries.length].hash))];
        entries.push(sealed(prev, at, 'x').entry);
      }
      const order = inOrder(entries, undefined).map(({ hash }) => hash);
      for (const { hash, prev } of entries)
        for (const cause of prev) expect(order.indexOf(cause)).toBeLessThan(order.indexOf(hash));
      expect(inOrder([...entries, ...entries].reverse(), undefined).map(({ hash }) => hash)).toEqual(order);
    }),
    { seed: 2 },
  );
});

test('any bytes are a commit or a refusal, never a crash', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), fc.oneof(fc.json(), fc.string()), (raw, line) => {
      const error = failure([{ ...parseCommit('id', raw), head: sha(line), events: Buffer.from(`${line}\n`) }]);
      expect(error === undefined || error instanceof Refusal).toBe(true);
    }),
    { seed: 3, numRuns: 500 },
  );
});

test('well-chained nonsense is kept, and never stops the read-back', () => {
  const words = [
    'question',
    'hypothesis',
    'attempt',
    'finding',
    'decision',
    'abandon',
    'validates',
    'under',
    'based-on',
    'commit',
    'trial',
    'invalid',
    'done',
    'a',
    'b',
    'c'.repeat(40),
    '__proto__',
    'constructor',
  ];
  const keys = [
    'kind',
    'name',
    'under',
    'scope',
    'course',
    'based_on',
    'cites',
    'says',
    'to',
    'what',
    'id',
    'verdict',
    'commit',
    'repeats',
    'state',
    'on',
    'until',
    'for',
    'order',
    'how',
    'reviewers',
    'goal',
  ];
  // A number stands for the hash of an earlier event.
  const value = fc.oneof(
    { weight: 4, arbitrary: fc.constantFrom(...words) },
    { weight: 3, arbitrary: fc.nat(30) },
    fc.array(fc.nat(30)),
    fc.jsonValue(),
  );
  const move = fc.record({ kind: fc.constantFrom(...words.slice(0, 5)), name: fc.constantFrom('a', 'b', 'c') });
  const event = fc.oneof(fc.record({ kind: fc.constant('move'), ref: value, payload: move, body: fc.jsonValue() }), {
    weight: 3,
    arbitrary: fc.record({
      kind: fc.constantFrom(...EVENT_KINDS, 'toString'),
      ref: value,
      payload: fc.dictionary(fc.constantFrom(...keys), value),
      body: fc.jsonValue(),
    }),
  });
  fc.assert(
    fc.property(fc.array(event, { minLength: 1, maxLength: 60, size: 'max' }), (events) => {
      const hashes = [];
      const linked = (_, each) =>
        typeof each === 'number' && hashes.length > 0 ? hashes[Math.abs(each | 0) % hashes.length] : each;
      const lines = events.flatMap(({ body, ...fields }) => {
        const bodyLine = JSON.stringify({ body, salt: '' });
        const { kind, ref, payload } = JSON.parse(JSON.stringify(fields), linked);
        const line = JSON.stringify({
          actor: 'A',
          at: '2026-01-01T00:00:00.000Z',
          kind,
          payload: { ...payload, body_sha: sha(bodyLine) },
          prev: hashes.slice(-1),
          ref,
          v: 1,
        });
        hashes.push(sha(line));
        return [line, bodyLine];
      });
      const tree = replay(
        check([
          { id: 'id', parents: [], subject: '', head: hashes.at(-1), events: Buffer.from(`${lines.join('\n')}\n`) },
        ]),
      );
      expect(readBack(tree, 'tree', 0).head).toBe(hashes.at(-1));
      clashesIn(tree);
      for (let move = 0; move < tree.moves.length; move++)
        for (const each of tree.eventsAbout(move)) historyRow(tree, each);
      expect(tree.log.length).toBe(events.length);
    }),
    { seed: 4, numRuns: 150 },
  );
});

test('whatever an event holds, its lines are RFC 8785', () => {
  const fields = fc.dictionary(fc.string(), fc.jsonValue());
  fc.assert(
    fc.property(
      fc.string({ unit: 'grapheme' }),
      fc.string({ unit: 'grapheme' }),
      fields,
      fields,
      (actor, ref, payload, body) => {
        const { lines } = seal({ actor, at: 0, kind: 'note', ref, payload, prev: [sha(ref)], body }, 'ab');
        for (const line of lines.trimEnd().split('\n')) expect(line).toBe(canonicalize(JSON.parse(line)));
      },
    ),
    { seed: 5 },
  );
});
