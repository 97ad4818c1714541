import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PAYLOADS } from '../../src/format/kinds.js';
import { blocksIn, page } from '../support/docs.js';
import { sha, TREE } from '../support/forge.js';
import { repository, root } from '../support/sandbox.js';

test.each(Object.entries(PAYLOADS))('the format page gives every key of a %s event', (kind, { entries }) => {
  const row = page('docs/format.md')
    .split('\n')
    .find((line) => line.startsWith(`| \`${kind}\` |`) && line.split(' | ').length > 2);
  for (const [key, { type }] of Object.entries(entries))
    expect(row).toContain(`\`${key}${type === 'optional' ? '?' : ''}\``);
  expect(row).toBeDefined();
});

test("the format page's example hashes as it says", () => {
  const [event, body] = blocksIn('docs/format.md', 'json')[0].split('\n');
  expect(JSON.parse(event).payload.body_sha).toBe(sha(body));
});

test("a verifier written from the format page alone accepts what the library page's examples write", () => {
  const repo = repository();
  const library = JSON.stringify(join(root, 'dist/lib/index.js'));
  expect(
    repo.exec('node', [repo.write('use.mjs', blocksIn('docs/library.md', 'js')[0].replace("'git-somatize'", library))])
      .stderr,
  ).toBe('');
  repo.ok('apply', repo.write('moves.jsonl', blocksIn('docs/library.md', 'json')[0]));
  const trailerOf = (commit) => repo.git('log', '-1', '--format=%(trailers:key=Somatize-Head,valueonly)', commit);
  for (const [commit, ...parents] of repo
    .git('rev-list', '--parents', TREE)
    .split('\n')
    .map((line) => line.split(' '))) {
    let [expected, event] = [parents.map(trailerOf).sort()];
    for (const line of repo.git('show', `${commit}:events.jsonl`).split('\n')) {
      if (line.startsWith('{"body":')) expect(sha(line)).toBe(event.payload.body_sha);
      else {
        expect((event = JSON.parse(line)).prev).toEqual(expected);
        expected = [sha(line)];
      }
    }
    expect(expected).toEqual([trailerOf(commit)]);
  }
  expect(repo.ok('head')).toBe(trailerOf(TREE));
  expect(repo.json('show', 'cold-cache')).toMatchObject({ standing: 'refuted', pruned: true });
});
