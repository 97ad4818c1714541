import { randomBytes } from 'node:crypto';
import { readFileSync, truncateSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { journalCommit, sha, TREE } from '../support/forge.js';
import { repository, Sandbox } from '../support/sandbox.js';

const MiB = 2 ** 20;
/** Node itself, with a small heap. */
const ROOM = 160 * MiB;

/** Runs a shell line with a capped heap. Buffers are outside that, so it also gives the command's peak memory. */
function capped(repo, line) {
  const report = repo.write('../peak', '');
  const probe = repo.write(
    '../peak.cjs',
    `process.on('exit', () => require('fs').writeFileSync(${JSON.stringify(report)}, String(process.resourceUsage().maxRSS)));`,
  );
  const NODE_OPTIONS = `--max-old-space-size=64 --require ${JSON.stringify(probe)}`;
  const ran = repo.with({ NODE_OPTIONS }).exec('sh', ['-c', line]);
  return { ...ran, peak: 1024 * parseInt(readFileSync(report, 'utf8')) };
}

let box, repo, before;

beforeAll(() => {
  box = new Sandbox();
  repo = box.init().history(1);
  repo.ok('ask', 'q', '-m', 'Why?');
  truncateSync(repo.write('../huge', ''), 8192 * MiB);
  repo.write('../line', `{"verb":"ask","name":"long","message":"${'x'.repeat(2 * MiB)}"}\n`);
  repo.write('../text', `{"verb":"ask","name":"long","message":"${'x'.repeat(64 * 1024 + 1)}"}\n`);
  before = repo.refs();
});
afterAll(() => box.remove());

test.each([
  ['git somatize ask long -F ../huge', '64 KiB', 0],
  ['yes | git somatize ask long', '64 KiB', 0],
  ['git somatize apply ../text', '64 KiB', 0],
  ['git somatize apply ../line', '1 MiB', 0],
  ['git somatize keep ../huge', '16 MiB', 0],
  ['yes | git somatize keep', '16 MiB', 16],
  ['git somatize apply ../huge', '256 MiB', 0],
  ['yes | git somatize apply', '256 MiB', 256],
  ['git somatize verify ../huge', '256 MiB', 0],
  ['git somatize import ../huge', '256 MiB', 0],
  ['yes | git somatize import -', '256 MiB', 256],
  ['yes | git somatize check -', '4 MiB', 4],
])('%s is refused at %s, in little memory', (line, limit, piped) => {
  const { status, stderr, peak } = capped(repo, line);
  expect([status, stderr]).toEqual([2, expect.stringContaining(`limit of ${limit}`)]);
  expect(peak).toBeLessThan(ROOM + piped * MiB);
  expect(repo.refs()).toBe(before);
});

test("a probe's endless output is refused at its limit", () => {
  const { status, stderr, peak } = capped(repo, 'git -c somatize.probe=yes somatize diff HEAD');
  expect([status, stderr]).toEqual([2, expect.stringContaining('limit of 64 MiB')]);
  expect(peak).toBeLessThan(ROOM + 128 * MiB);
});

test('a run outlives a metrics file and a line of facts that are past their limits', () => {
  const own = repository(1);
  own.write(
    '../script',
    `dd if=/dev/null of=m.csv bs=${MiB} seek=17
     dd if=/dev/null of="$SOMATIZE_FACTS" bs=${MiB} seek=300
     printf '\\n{"fact":"loss","value":1}\\n' >>"$SOMATIZE_FACTS"`,
  );
  const { status, stderr, peak } = capped(own, 'git somatize run a --metrics m.csv -- sh ../script');
  expect([status, stderr]).toEqual([0, expect.stringMatching(/limit of 16 MiB[^]*skipped 1 line[^]*loss 1/)]);
  expect(peak).toBeLessThan(ROOM);
});

test("an event past its limit in a stranger's journal is refused by a read too", () => {
  const own = repository(1);
  own.git('update-ref', TREE, journalCommit(own, Buffer.alloc(2 * MiB, 'x').fill('\n', 2 * MiB - 1), sha(''), []));
  const { status, stderr, peak } = capped(own, 'git somatize moves');
  expect([status, stderr]).toEqual([2, expect.stringContaining('1 MiB')]);
  expect(peak).toBeLessThan(ROOM);
});

test("reading the journal does not load the project's pack", () => {
  const own = repository(1);
  own.git('config', 'core.compression', '0');
  own.ok('ask', 'q', '-m', 'Why?');
  const cold = () => capped(own, 'rm -rf .git/somatize/cache; git somatize moves');
  const alone = cold().peak;
  own.commit('Data', { data: randomBytes(48 * MiB) });
  own.git('repack', '-adq');
  const { stdout, peak } = cold();
  expect(stdout).toContain('Why?');
  expect(peak - alone).toBeLessThan(16 * MiB);
});
