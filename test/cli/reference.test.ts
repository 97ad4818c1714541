import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { declarations } from '../../scripts/reference/declarations.js';
import { commandsPage, withKeys } from '../../scripts/reference/markdown.js';
import { VERB_NAMES } from '../../src/verbs/registry.js';
import { repository, root } from '../support/sandbox.js';

const page = (name) => readFileSync(join(root, 'docs', name), 'utf8');
const TO_MEND = 'run: node scripts/docs.js';

test('docs/commands.md is what the declarations give', () => {
  expect(page('commands.md'), TO_MEND).toBe(commandsPage(declarations()));
});

test('the keys in docs/tui.md are those of the table', () => {
  expect(page('tui.md'), TO_MEND).toBe(withKeys(page('tui.md'), declarations()));
});

const manual = join(root, 'dist', 'man', 'git-somatize.1');
const hasMan = spawnSync('man', ['--warnings', '-l', manual], { encoding: 'utf8' }).stdout?.includes('SYNOPSIS');

test.skipIf(!hasMan)('git somatize --help opens the manual, once it is installed as doctor says', () => {
  const repo = repository().with({ MANWIDTH: '400', MANPATH: '/nowhere', MANOPT: '--warnings' });
  const [install] = /mkdir -p .*/.exec(repo.run(['doctor']).stdout);
  const { stdout, stderr } = repo.exec('sh', ['-c', `${install} && git somatize --help`]);
  expect(stderr).toBe('');
  for (const name of VERB_NAMES) expect(stdout).toContain(`git somatize ${name} `);
  // Dashes and quotes must come out as they can be pasted.
  for (const example of declarations().groups.flatMap(({ commands }) => commands.flatMap(({ examples }) => examples)))
    expect(stdout).toContain(`git somatize ${example}`);
});
