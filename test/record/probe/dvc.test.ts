import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { compareGraphs } from '../../../src/record/diff/graphs.js';
import { parseParams } from '../../../src/record/probe/dvc/documents.js';
import { Hashes } from '../../../src/record/probe/dvc/hashes.js';
import { probeDvc } from '../../../src/record/probe/dvc/probe.js';
import { settingsOf } from '../../../src/record/probe/settings.js';

const md5 = (data) => createHash('md5').update(data).digest('hex');

function probe(files) {
  const blobs = new Map(Object.values(files).map((content) => [md5(content), Buffer.from(content)]));
  const listing = Object.entries(files).map(([path, content]) => ({ path, mode: '100644', id: md5(content) }));
  return probeDvc({ listing, read: async (ids) => ids.map((id) => blobs.get(id)) }, new Hashes());
}

const diff = async (before, after) => compareGraphs(await probe(before), await probe(after));
const findings = async (before, after) =>
  Object.fromEntries((await diff(before, after)).nodes.map(({ node, findings }) => [node, findings.join(' ')]));

// Every lock file in this repository was written by DVC 3.67.0, and each commit's body is what `dvc status` listed.
const folder = mkdtempSync(join(tmpdir(), 'somatize-dvc-'));
afterAll(() => rmSync(folder, { recursive: true }));
const git = (...args) => execFileSync('git', args, { cwd: folder, stdio: 'pipe' });
git('init', '--bare');
git('fetch', resolve('fixtures/dvc/features.bundle'), 'refs/tags/*:refs/tags/*');
const blobs = new Map();
function filesAt(tag) {
  const entries = git('ls-tree', '-rz', tag).toString().split('\0').filter(Boolean);
  return Object.fromEntries(
    entries.map((entry) => {
      const [, , id, path] = entry.split(/[ \t]/);
      if (!blobs.has(id)) blobs.set(id, git('cat-file', 'blob', id).toString());
      return [path, blobs.get(id)];
    }),
  );
}
const base = filesAt('base');

test('stages have the names DVC gives them, and none is stale straight after a run', async () => {
  const { nodes, unreadable } = await probe(base);
  const locked = [...base['dvc.lock'].matchAll(/^ {2}(\S+):$/gm)].map(([, name]) => name);
  expect(nodes.map(({ name }) => name).sort()).toEqual([...locked, 'raw.csv.dvc', 'sub/dvc.yaml:report'].sort());
  expect([unreadable, nodes.flatMap(({ lastRun }) => Object.values(lastRun.outdated))]).toEqual([{}, []]);
});

const report = 'sub/dvc.yaml:report';
const belowPrepare = { prepare: 'STALE', train: 'SUSPECT', evaluate: 'SUSPECT', [report]: 'SUSPECT' };
const fromTrain = { train: 'CHANGED STALE', evaluate: 'DOWNSTREAM SUSPECT', [report]: 'DOWNSTREAM SUSPECT' };
const fromEvaluate = { evaluate: 'CHANGED STALE', [report]: 'DOWNSTREAM SUSPECT' };

test.each([
  ['folder-file', belowPrepare],
  ['folder-added', belowPrepare],
  ['folder-removed', belowPrepare],
  ['folder-ignored', {}],
  ['folder-with-untracked', { evaluate: 'STALE', [report]: 'SUSPECT' }],
  ['unused-params', {}],
  ['merged-param', fromTrain],
  ['templated-param', fromTrain],
  ['toml-param', fromEvaluate],
  ['json-param', fromEvaluate],
  ['python-param', fromEvaluate],
  ['foreach-item', { 'model@deep': 'CHANGED STALE' }],
  ['subfolder', { [report]: 'CHANGED STALE' }],
  ['frozen-code', {}],
  ['undeclared', { loose: 'UNVERSIONED' }],
  ['metric-by-hand', { evaluate: 'STALE', [report]: 'STALE SUSPECT' }],
  ['new-data', { ...fromTrain, 'raw.csv.dvc': 'RESETTLED', prepare: 'DOWNSTREAM STALE', train: 'DOWNSTREAM SUSPECT' }],
  [
    'new-data-rerun',
    {
      'raw.csv.dvc': 'RESETTLED',
      prepare: 'DOWNSTREAM',
      train: 'DOWNSTREAM',
      evaluate: 'DOWNSTREAM',
      [report]: 'DOWNSTREAM',
    },
  ],
  ['partly-rerun', { ...fromEvaluate, 'raw.csv.dvc': 'RESETTLED', prepare: 'DOWNSTREAM', train: 'CHANGED' }],
])('%s is stale exactly where DVC said so', async (tag, expected) => {
  const found = await findings(base, filesAt(tag));
  expect(found).toEqual(expected);
  const listed = git('log', '-1', '--format=%b', tag).toString().replace('dvc status:', '').match(/\S+/g) ?? [];
  expect(
    Object.keys(found)
      .filter((node) => found[node].includes('STALE'))
      .sort(),
  ).toEqual(listed);
});

test('new data is another trial, and an edit is another variant', async () => {
  expect((await diff(base, filesAt('new-data-rerun'))).not_comparable).toEqual([]);
  expect((await diff(base, filesAt('toml-param'))).not_comparable).toEqual(['evaluate', report]);
});

test('what was stale already is a warning, not a finding', async () => {
  const stale = filesAt('folder-file');
  expect(await diff(stale, { ...stale, README: 'More.' })).toMatchObject({
    nodes: [],
    warnings: ['already stale: prepare'],
  });
});

test('files saved with CRLF or a byte order mark read the same', async () => {
  const settings = Object.keys(base).filter((path) => /\.(yaml|lock|toml|dvc)$|^conf|dvcignore/.test(path));
  const saved = Object.fromEntries(settings.map((path) => [path, `\ufeff${base[path].replaceAll('\n', '\r\n')}`]));
  expect(await diff(base, { ...base, ...saved })).toMatchObject({ nodes: [], warnings: [] });
});

describe('with a small pipeline', () => {
  const project = (code, hashed = code, more = '') => ({
    'dvc.yaml': `stages: {s: {cmd: go, deps: [s.py]${more}}}`,
    'dvc.lock': `schema: '2.0'\nstages: {s: {cmd: go, deps: [{path: s.py, md5: '${md5(hashed)}', size: 1}]}}`,
    's.py': code,
  });

  test('a lock written from a checkout with other line endings is not stale', async () => {
    expect(await findings(project('a\n'), project('b\n', 'b\r\n'))).toEqual({ s: 'CHANGED' });
  });

  test('a file in LFS is stale when its pointer moves and the lock does not', async () => {
    const pointer = (oid) => `version https://git-lfs.github.com/spec/v1\noid sha256:${oid}\n`;
    expect(await findings(project(pointer(1), 'one'), project(pointer(2), 'two'))).toEqual({ s: 'CHANGED' });
    expect(await findings(project(pointer(1), 'one'), project(pointer(2), 'one'))).toEqual({ s: 'STALE' });
  });

  test('a stage whose script was deleted is stale', async () => {
    const without = project('a');
    delete without['s.py'];
    expect(await findings(project('a'), without)).toEqual({ s: 'STALE' });
  });

  test('a stage that never ran has nothing to go stale', async () => {
    const unlocked = (code) => ({ ...project(code), 'dvc.lock': '' });
    expect(await findings(unlocked('a'), unlocked('b'))).toEqual({ s: 'CHANGED' });
    expect([await findings({}, unlocked('a')), await findings(unlocked('a'), {})]).toEqual([
      { s: 'ADDED' },
      { s: 'GONE' },
    ]);
  });

  test.each([
    ['stages: [', /line 1/],
    ['stages: {s: {cmd: "go ${lost}"}}', /\$\{lost\} is not defined/],
    [
      `stages: {s: {cmd: go, matrix: {${[...'abcdefghijklmnopqrstuvwxyz'].map((axis) => `${axis}: [1, 2]`)}}}}`,
      /more than 10000/,
    ],
    [
      `a0: &a0 [1]\n${Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join('\n')}`,
      /alias/,
    ],
    ['stages: &loop {s: {cmd: go, deps: [*loop]}}', /./],
  ])('an unreadable pipeline leaves its stages unknown, and says why (%#)', async (text, why) => {
    const { nodes, warnings } = await diff(project('a'), { ...project('a'), 'dvc.yaml': text });
    expect([nodes[0].findings, warnings]).toEqual([['UNKNOWN'], [expect.stringMatching(why)]]);
  });

  test.each(['k: [', 'k: &k {again: *k}'])(
    'parameters that cannot be read (%s) leave the stage unknown',
    async (text) => {
      const withParams = (params) => ({ ...project('a', 'a', ', params: [{p.yaml: [k]}]'), 'p.yaml': params });
      expect(await findings(withParams('other: 1'), withParams(text))).toEqual({ s: 'UNKNOWN' });
    },
  );
});

test('Python settings are the literals that DVC reads', () => {
  expect(settingsOf(parseParams('settings.py', base['conf/settings.py']))).toEqual({
    EPOCHS: '10',
    SHAPE: '[1,2]',
    'NAMES.a': 'null',
    'NAMES.b': '-0.001',
    'Net.width': '4',
    'Net.drop': '0.5',
  });
});

test('no damage to a project stops the probe', async () => {
  const paths = [
    'dvc.yaml',
    'dvc.lock',
    'params.yaml',
    'raw.csv.dvc',
    '.dvcignore',
    'conf/settings.py',
    'conf/eval.toml',
  ];
  const junk = fc.oneof(
    fc.string(),
    fc.constantFrom('', '\n', '${', '[', '"""', ': ', '- ', '*', '../', '__proto__', 'null'),
  );
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...paths), fc.nat(), fc.nat(30), junk, async (path, seed, length, text) => {
      const at = seed % base[path].length;
      const graph = await probe({ ...base, [path]: base[path].slice(0, at) + text + base[path].slice(at + length) });
      expect(compareGraphs(graph, JSON.parse(JSON.stringify(graph))).nodes).toEqual([]);
    }),
    { seed: 1, numRuns: 100 },
  );
});
