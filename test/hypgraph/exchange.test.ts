import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Draft } from '../../src/journal/draft.js';
import { exportBundle } from '../../src/hypgraph/export/export.js';
import { importRecord } from '../../src/hypgraph/import/import.js';
import { verifyBundle } from '../../src/hypgraph/verify/verify.js';
import { BundleWriter } from '../../src/hypgraph/writer.js';
import { Investigation } from '../../src/reasoning/investigation.js';
import { readBack } from '../../src/reasoning/rows.js';
import { parseArguments } from '../../src/cli/arguments.js';
import { sessionOf } from '../../src/verbs/library.js';
import { loadVerb } from '../../src/verbs/registry.js';
import { jsonLines, repository, sandbox } from '../support/sandbox.js';
import {
  aged,
  bundleOf,
  by,
  LONDON,
  readJson,
  sampleWriter,
  scopedSample,
  shared,
  verify,
  withViews,
} from './samples.js';

const CHECKER = shared('tools/check_hypgraph_bundle.py');

const byName = ({ moves }) => Object.fromEntries(moves.map((move) => [move.name, move]));
const edgesOf = ({ says }) => says.map(({ from, says, to }) => `${from} ${says} ${to}`);

/** All that `moves` says, but for the hashes of events, which are new in each journal. */
const told = ({ moves, says, folded }) =>
  JSON.parse(
    JSON.stringify({ moves, says, folded })
      .replace(/"[0-9a-f]{64}"/g, '"hash"')
      .replace(/trial [0-9a-f]{8}/g, 'trial'),
  );

/** A repository with the bundle imported. */
async function importing(bundle, repo = sandbox().init()) {
  const tree = await repo.open();
  const file = repo.write('in.json', typeof bundle === 'string' ? bundle : JSON.stringify(bundle));
  return { repo, tree, imported: await tree.import({ bundle: file }) };
}

/** Exports, holds the bundle to both verifiers, and checks that an import of it tells the same. */
async function roundTrip(repo, tree) {
  const { content } = await tree.export({ format: 'hypgraph' });
  expect(verifyBundle(content).report).toMatchObject({ ok: true, coverage: 'complete' });
  const file = repo.write('out.json', content);
  const second = CHECKER && repo.exec('python3', [CHECKER, file], { env: process.env });
  if (second && second.status !== null) expect(second.stdout).toMatch(/^ok .*\n$/);
  expect((await tree.import({ bundle: file })).added).toBe(0);
  const copy = await importing(content);
  expect(told(await copy.tree.moves())).toEqual(told(await tree.moves()));
  return { bundle: JSON.parse(content), copy };
}

test.skipIf(!LONDON)('a real bundle imports with the standings it had, and leaves with its head', async () => {
  const { repo, tree } = await importing(readFileSync(LONDON, 'utf8'));
  const { head, standings } = readJson(shared('cases/hypgraph/london.expected.json'));
  const moves = byName(await tree.moves());
  expect(Object.keys(moves)).toEqual(['q1', 'h1', 'cl1', 'rs1']);
  for (const [name, move] of Object.entries(moves)) {
    expect({ ...move, challenges: 0, unsupported: false }).toMatchObject(standings[name.toUpperCase()]);
  }
  expect(moves.cl1).toMatchObject({ who: 'you', when: '1867-03-15T10:00:00.000Z' });
  expect((await roundTrip(repo, tree)).bundle.head).toBe(head);
});

/** The sample, with a claim that rests on the result of a further run. */
async function restingOn(state, outcome) {
  const [writer, stamp] = [sampleWriter(), by('author-a', 7)];
  writer.create(stamp, 'run2', 'run', 'inv-1', { kind: 'agent', state });
  writer.create(stamp, 'rs2', 'result', 'inv-1', { summary: 'The soak stopped early.', outcome });
  writer.link(stamp, 'run2', 'produced', 'rs2');
  writer.create(stamp, 'cl4', 'claim', 'inv-1', { statement: 'Long soaks stop.' });
  writer.link(stamp, 'cl4', 'derived_from', 'rs2');
  return byName(await (await importing(bundleOf(writer))).tree.moves());
}

test('the result of a failed run is at risk, and still evidence', async () => {
  expect((await restingOn('failed', 'negative')).cl4).toMatchObject({
    evidence: 'agent_reported',
    at_risk: [expect.stringMatching(/^trial /)],
  });
});

test('what was derived from a withdrawn source is at risk, also when only a later bundle withdraws it', async () => {
  const [writer, stamp] = [sampleWriter(), by('author-a', 7)];
  writer.link(stamp, 'rs', 'derived_from', 's');
  writer.retract(stamp, writer.link(stamp, 'old', 'derived_from', 's'), 'Drawn by mistake.');
  const { repo, tree } = await importing(bundleOf(writer));
  writer.withdraw(stamp, 's', 'The manual was for another pool.');
  await tree.import({ bundle: repo.write('later.json', JSON.stringify(bundleOf(writer))) });
  expect(byName(await tree.moves())).toMatchObject({
    s1: { lifecycle: 'withdrawn', prose: 'The manual of the pool.' },
    rs1: { at_risk: ['s1'] },
    cl1: { at_risk: [] },
  });
  const whole = await importing(bundleOf(writer));
  await roundTrip(whole.repo, whole.tree);
});

test('a withdrawn review does not count, and one that does not say whether it is official does', async () => {
  const [writer, stamp] = [sampleWriter(), by('operator', 7)];
  writer.withdraw(stamp, 'rv', 'Of the wrong logs.');
  writer.review(stamp, 'rv2', 'h', { verdict: 'fail', method: 'Read the code.', notes: 'They are closed.' });
  writer.link(stamp, 'rv2', 'reviews', 'h');
  const { tree } = await importing(bundleOf(writer));
  expect(byName(await tree.moves())).toMatchObject({ cl2: { review: 'unchecked' }, h1: { review: 'contested' } });
});

test('a failed result has fallen, unless its run succeeded', async () => {
  const { rs2, cl4 } = await restingOn('unknown', 'failed');
  expect(rs2).toMatchObject({ fallen: true, lifecycle: 'active' });
  expect(cl4).toMatchObject({ at_risk: ['rs2'], evidence: 'unverified' });
  expect((await restingOn('succeeded', 'failed')).rs2.fallen).toBe(false);
});

test.each([
  ['a bundle with views', () => withViews(bundleOf(sampleWriter()))],
  ['an older bundle', () => aged(bundleOf(sampleWriter()))],
])('%s of every type imports once, with what has no counterpart listed', async (_, make) => {
  const { repo, tree, imported } = await importing(make());
  const read = await tree.moves();
  expect(byName(read)).toMatchObject({
    q1: { standing: 'answered', who: 'author-a', when: '2026-03-01T10:00:00.000Z', lease: null },
    h1: { standing: 'validated', under: ['q1'], evidence: 'external' },
    x1: { kind: 'attempt', under: ['h1'] },
    rs1: { under: ['x1'], evidence: 'lab_recorded' },
    cl1: { lifecycle: 'superseded' },
    cl2: { prose: 'None of 50 soaks leaked.', review: 'checked', independent_lines: 2, bounds: [{ k: 0, n: 50 }] },
    cl3: { lifecycle: 'withdrawn', fallen: true },
    d1: { based_on: ['cl2', 'cl3'], at_risk: ['cl3'] },
    'inv2-q1': { standing: 'open', who: 'author-c' },
  });
  expect(edgesOf(read)).toEqual([
    'rs1 supports cl2',
    'cl2 answers q1',
    'cl2 validates h1',
    'cl2 supersedes cl1',
    'cl3 answers q1',
  ]);
  expect((await tree.trials()).trials).toMatchObject([
    { attempt: 'x1', state: 'done', argv: ['soak', '--close'], values: { leaks: { k: 0, n: 50 }, hours: 4 } },
  ]);
  expect(imported.no_counterpart.map(({ what, items }) => `${what}: ${items}`)).toEqual([
    'investigation: INV1,INV2',
    'artifact: A1',
    'task: T1',
    'works_on link: T1 → X1',
  ]);
  expect((await tree.show({ name: 'x1' })).imported).toEqual({
    protocol: 'Run the soak test.',
    success_criteria: 'No leak at all.',
  });

  expect((await tree.show({ name: 't1' })).kept).toMatchObject([
    { type: 'task', fields: { title: 'Soak for longer' } },
  ]);

  const refs = repo.refs();
  expect(await tree.import({ bundle: 'in.json' })).toMatchObject({ added: 0, moves: [] });
  expect(repo.refs()).toBe(refs);
  const { bundle } = await roundTrip(repo, tree);
  expect(bundle).toMatchObject(sampleWriter().tables);
});

test('a later bundle of the same record adds only what is new', async () => {
  const writer = sampleWriter();
  const { repo } = await importing(bundleOf(writer));
  writer.revise(by('author-a', 7), 'cl', { statement: 'None of 60 soaks leaked.' }, 'More soaks.');
  writer.retract(by('author-a', 7), writer.tables.edges.find(({ rel }) => rel === 'supersedes').id, 'Both hold.');
  const { tree, imported } = await importing(bundleOf(writer), repo);
  expect(imported).toMatchObject({ added: 2, moves: [] });
  expect(byName(await tree.moves())).toMatchObject({
    cl1: { lifecycle: 'active' },
    cl2: { review: 'needs_revalidation' },
  });
});

test('a redacted bundle gives what it shows, with a warning', async () => {
  const { imported } = await importing(scopedSample());
  expect([imported.moves.length, imported.warning]).toEqual([8, expect.stringContaining('redacted')]);
});

test('an import leaves the work, names and policy of a tree alone', async () => {
  const repo = repository();
  const own = await repo.open();
  await own.ask({ name: 'q1', message: 'Is this mine?' });
  const { tree, imported } = await importing(bundleOf(sampleWriter()), repo);
  expect(imported).toMatchObject({ renamed: [{ from: 'q1', to: 'q1-2' }], reviewers: null });
  await tree.found({ name: 'mine', message: 'It leaks after all.', refutes: 'h1', answers: 'q1' });
  await tree.reword({ name: 'q1-2', message: 'Does the pool still leak?' });
  await tree.retract({ from: 'cl2', says: 'supersedes', to: 'cl1' });
  await tree.withdraw({ name: 'cl2', message: 'The soaks were too short.' });
  expect(byName(await tree.moves())).toMatchObject({ q1: { prose: 'Is this mine?' }, h1: { standing: 'refuted' } });
  const { bundle } = await roundTrip(repo, tree);
  expect([bundle.withdrawals.map(({ node }) => node), bundle.retractions.length]).toEqual([['noise', 'cl'], 2]);
});

test("a stranger's credentials are not imported, and their control codes are not printed", async () => {
  const [writer, token] = [sampleWriter(), `ghp_${'aB3'.repeat(12)}`];
  writer.create(by('\x1b[2J'), 'leak', 'run', 'inv-1', {
    kind: 'agent',
    name: `\x1b[2J with\n${token}`,
    config: { api_key: 'q8Zt4Lp0Xc7Vb2Nm5Rk9' },
  });
  const { repo, imported } = await importing(bundleOf(writer));
  expect(imported.redacted).toContain('a GitHub token');
  expect(repo.git('log', '-p', 'refs/somatize/tree')).not.toMatch(/aB3aB3|q8Zt4/);
  expect(repo.ok('show', 'run2')).toContain('\\u001b[2J with');
});

test('the command verifies outside a repository, and refuses to import what fails', () => {
  const [box, bundle] = [sandbox(), bundleOf(sampleWriter(), { policy: { reviewers: ['b'] } })];
  const [outside, repo] = [box.at(), box.init()];
  const file = outside.write('saved.json', `\ufeff${JSON.stringify(bundle, null, 2).replaceAll('\n', '\r\n')}`);
  expect(outside.json('verify', file, '--head', bundle.head, '--policy', '{"reviewers":["b"]}')).toMatchObject({
    ok: true,
    anchored: true,
  });
  expect(outside.run(['verify', file, '--policy', outside.write('policy.json', '{"importer":"x"}')]).status).toBe(1);
  expect(outside.run(['verify', file, '--policy', '{"reviewer":[]}'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('reviewer'),
  });
  bundle.edges[2].why = 'Edited.';
  const input = JSON.stringify(bundle);
  expect(outside.run(['verify', '-'], { input })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('why of edge 3'),
  });
  expect(repo.run(['import', '-'], { input })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('why of edge 3'),
  });
  expect(repo.refs()).toBe('');
  outside.exec('dd', ['if=/dev/null', 'of=huge.json', 'bs=1', `seek=${2 ** 28 + 1}`]);
  expect(outside.run(['verify', 'huge.json'])).toMatchObject({ status: 2, stderr: expect.stringContaining('256 MiB') });
});

test('every scenario of reasoning comes back from its bundle', async () => {
  const repo = repository(9);
  for (const { id, steps } of jsonLines('fixtures/reasoning.jsonl')) {
    const tree = await repo.open({ tree: id });
    for (const [verb, ...words] of steps.filter((step) => !step.refused))
      await tree[verb](parseArguments(verb, await loadVerb(verb), words));
    const [{ content }, copy] = [await tree.export({ format: 'hypgraph' }), new Investigation()];
    importRecord(new Draft(copy, 'Author A', 0), verifyBundle(content).record);
    expect(told(readBack(copy, id, 0)), id).toEqual(told(await tree.moves()));
    await tree.close();
  }
});

async function everything(repo) {
  const tree = await repo.open();
  const { digest } = await tree.keep({ content: 'threshold: 2\n' });
  const report = (value) => ['sh', '-c', `echo '{"fact":"recall","value":${value}}' >> "$SOMATIZE_FACTS"`];
  await tree.ask({ name: 'q', message: 'Why?' });
  await tree.suppose({ name: 'h', under: 'q', message: `The threshold. ${'😀'.repeat(2000)}` });
  await tree.tried({ name: 'by-hand', under: 'h', cites: 'c1', ran: digest, message: 'Typed in.' });
  await tree.found({ name: 'early', under: 'by-hand', refutes: 'h', message: 'It does not help.' });
  repo.ok('run', 'ran', '--under', 'h', '--input', 'log.txt', '--', ...report(0.5));
  repo.ok('run', 'ran', '--', ...report(0.7));
  await tree.found({
    name: 'f',
    under: 'ran',
    validates: 'h',
    answers: 'q',
    message: 'Recall is 0.6.',
    holds: 'Short documents.',
  });
  await tree.cite({ name: 'f', source: 'https://example.org/paper' });
  await tree.decide({
    course: 'abandon',
    name: 'd',
    about: 'by-hand',
    basedOn: ['f', 'q'],
    message: 'Typed numbers drift.',
  });
  await tree.policy({ reviewer: 'operator' });
  for (const name of ['f', 'q']) repo.ok('review', name, 'checked', '--as', 'operator', '-m', 'Read.');
  await tree.rename({ name: 'ran', to: 'at-2.0' });
  await tree.verdict({ verdict: 'invalid', rev: 'c1', message: 'The split leaks.' });
  await tree.take({ name: 'q' });
  repo.ok('order', 'issue', 'h', '--to', 'checker', '-m', 'Measure again.');
  return tree;
}

test('a journal is written in the vocabulary, and a later bundle extends an earlier one', async () => {
  const repo = repository();
  const tree = await everything(repo);
  const { bundle, copy } = await roundTrip(repo, tree);
  const bodyOf = (code) =>
    JSON.parse(
      bundle.versions.findLast(({ node }) => node === bundle.nodes.find((each) => each.code === code).id).body,
    );
  expect(new Set(bundle.nodes.map(({ type }) => type)).size).toBe(12);
  expect([[...bodyOf('H1').statement].length, bodyOf('CL2').scope, bodyOf('RS2').values]).toEqual([
    1500,
    'Short documents.',
    { recall: 0.7 },
  ]);
  expect([bundle.withdrawals.length, bundle.policy.reviewers]).toEqual([2, ['operator (author)']]);
  expect((await copy.tree.show({ name: 'by-hand' })).invocations[0].text).toBe('threshold: 2\n');
  expect((await copy.tree.export({ format: 'hypgraph' })).head).toBe(bundle.head);

  await tree.note({ rev: 'c2', message: 'Slow.' });
  await tree.policy({ state: 'published' });
  const later = await roundTrip(repo, tree);
  expect(later.bundle.events.slice(0, bundle.events.length)).toEqual(bundle.events);
  expect((await importing(later.bundle, copy.repo)).imported.added).toBe(2);
  expect((await copy.tree.policy()).state).toBe('published');
});

test('what HypGraph adds to our bundle comes back, attached to our moves', async () => {
  const repo = repository();
  const tree = await everything(repo);
  const { events, head, ...tables } = JSON.parse((await tree.export({ format: 'hypgraph' })).content);
  const writer = Object.assign(new BundleWriter(), { events, head, tables });
  const claim = tables.nodes.find(({ code }) => code === 'CL2').id;
  writer.withdraw(by('reader', 9), claim, 'It did not replicate.');
  expect((await importing(bundleOf(writer), repo)).imported.added).toBe(1);
  expect(byName(await tree.moves()).f.withdrawn_by).toContain('It did not replicate.');
  await roundTrip(repo, tree);
});

test('clones that merged export the same bundle, clashes and all', async () => {
  const box = sandbox();
  const [a, b] = await Promise.all(
    ['a', 'b'].map((name) => box.init(name)).map(async (repo) => ({ repo, tree: await repo.open() })),
  );
  const pull = async ({ repo, tree }, from) => {
    repo.git('fetch', '-q', from.repo.cwd, 'refs/somatize/tree');
    await sessionOf(tree).journal.merge(repo.git('rev-parse', 'FETCH_HEAD'));
  };
  for (const name of ['x', 'y']) await a.tree.ask({ name, message: `What of ${name}?` });
  await pull(b, a);
  for (const [{ tree }, child, under] of [
    [a, 'x', 'y'],
    [b, 'y', 'x'],
  ]) {
    await tree.hang({ child, under });
    await tree.suppose({ name: 'same', message: `It is ${child}.` });
  }
  await pull(a, b);
  await a.tree.rename({ name: (await a.tree.moves()).moves[2].name, to: 'first' });
  await pull(b, a);
  expect(b.repo.ok('export', '--format', 'hypgraph')).toBe(a.repo.ok('export', '--format', 'hypgraph'));
  await roundTrip(a.repo, a.tree);
});

test('export writes the other formats, by flag or by extension', () => {
  const repo = repository();
  expect(verify(JSON.parse(repo.ok('export', '--format', 'hypgraph')))).toMatchObject({ ok: true, checked: 0 });
  repo.ok('ask', 'q', '-m', 'What holds recall?');
  repo.ok('export', 'q', '-o', 'report.md');
  expect(readFileSync(join(repo.cwd, 'report.md'), 'utf8')).toContain('What holds recall?');
  expect(repo.ok('export', '--format', 'mermaid')).toContain('flowchart');
  expect(repo.run(['export'])).toMatchObject({ status: 2, stderr: expect.stringContaining('--format') });
});

test('any record that verifies can be imported and exported again', () => {
  const types = 'investigation question hypothesis claim experiment run result artifact source decision task odd'.split(
    ' ',
  );
  const rels =
    'part_of answers tests executes produced uses derived_from supports challenges requires replicates supersedes corrects motivated_by cites based_on works_on odd'.split(
      ' ',
    );
  const keys =
    'statement title kind state values measurements args reviewers assignee url sha256 verdict official scope exposure'.split(
      ' ',
    );
  const body = fc.dictionary(
    fc.constantFrom(...keys),
    fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom('checked', true, 'failed')),
  );
  const action = fc.record({
    kind: fc.nat(9),
    a: fc.nat(),
    b: fc.nat(),
    body,
    who: fc.string(),
    at: fc.constantFrom(by('').at, 'soon'),
  });
  fc.assert(
    fc.property(fc.array(action, { maxLength: 40 }), (actions) => {
      const writer = sampleWriter();
      const { nodes, edges } = writer.tables;
      for (const { kind, a, b, body, who, at } of actions) {
        const [stamp, node, other, id] = [
          { by: who, at },
          nodes[a % nodes.length].id,
          nodes[b % nodes.length].id,
          `n${nodes.length}`,
        ];
        if (kind < 2) writer.create(stamp, id, types[a % types.length], 'inv-1', body, { code: who });
        else if (kind < 5) writer.link(stamp, node, rels[(a + b) % rels.length], other, { data: body });
        else if (kind === 5) writer.revise(stamp, node, body, who);
        else if (kind === 6) writer.review(stamp, id, node, body);
        else if (kind === 7) writer.withdraw(stamp, node, who);
        else if (kind === 8) writer.retract(stamp, (a % edges.length) + 1, who);
        else writer.event(stamp, `odd ${who}`, node, body);
      }
      const [tree, { record }] = [new Investigation(), verifyBundle(JSON.stringify(bundleOf(writer)))];
      importRecord(new Draft(tree, 'Author A', 0), record);
      expect([tree.ignored.length, importRecord(new Draft(tree, 'Author A', 0), record).added]).toEqual([0, 0]);
      expect(readBack(tree, 'tree', 0).moves.length).toBeGreaterThan(8);
      expect(verifyBundle(exportBundle(tree, new Map()).bytes.toString()).report).toMatchObject({
        ok: true,
        nodes: nodes.length,
        edges: edges.length,
      });
    }),
    { seed: 1, numRuns: 150 },
  );
});
