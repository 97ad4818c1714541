import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PAYLOADS } from '../../src/format/kinds.js';
import { sha, TREE } from '../support/forge.js';
import { repository, root } from '../support/sandbox.js';

const page = (name) => readFileSync(join(root, 'docs', name), 'utf8');
const blocks = (name, language) =>
  [...page(name).matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, 'gm'))].map((match) => match[1]);

test.each(Object.entries(PAYLOADS))('the format page gives every key of a %s event', (kind, { entries }) => {
  const row = page('format.md')
    .split('\n')
    .find((line) => line.startsWith(`| \`${kind}\` |`) && line.split(' | ').length > 2);
  for (const [key, { type }] of Object.entries(entries))
    expect(row).toContain(`\`${key}${type === 'optional' ? '?' : ''}\``);
  expect(row).toBeDefined();
});

test("the format page's example hashes as it says", () => {
  const [event, body] = blocks('format.md', 'json')[0].split('\n');
  expect(JSON.parse(event).payload.body_sha).toBe(sha(body));
});

test("a verifier written from the format page alone accepts what the library page's examples write", () => {
  const repo = repository();
  const library = JSON.stringify(join(root, 'dist/lib/index.js'));
  expect(
    repo.exec('node', [repo.write('use.mjs', blocks('library.md', 'js')[0].replace("'git-somatize'", library))]).stderr,
  ).toBe('');
  repo.ok('apply', repo.write('moves.jsonl', blocks('library.md', 'json')[0]));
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
