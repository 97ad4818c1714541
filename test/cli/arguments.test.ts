import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseArguments } from '../../src/cli/arguments.js';
import { commandOptions } from '../../src/cli/options.js';
import { loadGroups, loadVerb } from '../../src/verbs/registry.js';
import { parseInput } from '../../src/verbs/support/input.js';
import { repository, sandbox } from '../support/sandbox.js';
import { inTerminal } from '../support/terminal.js';

test.each([
  [['0.10', '--under', '1e5', '-m', '007'], { name: '0.10', under: ['1e5'], message: '007' }],
  [['--under', 'a', 'name', '--under=b'], { name: 'name', under: ['a', 'b'] }],
  [['q', '-m', '- bullet'], { name: 'q', message: '- bullet' }],
  [['q', '-m', '--json'], { name: 'q', message: '--json' }],
  [['q', '-m', '-h'], { name: 'q', message: '-h' }],
  [['q', '--message="quoted"'], { name: 'q', message: '"quoted"' }],
  [['q', '-mTouching text'], { name: 'q', message: 'Touching text' }],
  [['q', '-m', 'One.', '-m', 'Two.'], { name: 'q', message: 'One.\n\nTwo.' }],
  [['-5% loss'], { name: '-5% loss' }],
  [['--', '--under is a flag'], { name: '--under is a flag' }],
  [['--json', 'true'], { name: 'true', json: true }],
  [['help'], { name: 'help' }],
])('ask %j is taken as typed', async (words, input) => {
  expect(parseArguments('ask', await loadVerb('ask'), words)).toEqual(input);
});

test("every verb's help shows examples that it accepts", async () => {
  const shell = sandbox().at();
  for (const { name, verb } of (await loadGroups()).flatMap(({ verbs }) => verbs)) {
    expect(shell.ok('help', name)).toContain(`Examples:\n  git somatize ${verb.examples[0]}`);
    for (const example of verb.examples.filter((each) => !/[$|>]/.test(each))) {
      const [command, ...words] = shell
        .exec('sh', ['-c', `printf '%s\\0' ${example}`])
        .stdout.split('\0')
        .slice(0, -1);
      const input = parseArguments(name, verb, words);
      for (const key of Object.keys(commandOptions(verb))) delete input[key];
      expect(command).toBe(name);
      parseInput(name, verb.input, input);
    }
  }
  expect(shell.ok('found', '-h')).toBe(shell.ok('help', 'found'));
  for (const face of ['mcp', 'completion']) expect(shell.ok(face, '-h')).toContain(`usage: git somatize ${face}`);
  expect(shell.ok('-h')).toBe(shell.ok('help'));
});

test('text comes from a file or standard input, and reads the same however it was saved', () => {
  const repo = repository();
  repo.write('saved.txt', '\ufeffFirst line. \r\n\t\r\n# Second.\r\n');
  expect(repo.json('ask', 'a', '-F', 'saved.txt').prose).toBe('First line.\n\n# Second.');
  expect(JSON.parse(repo.run(['ask', 'b', '--json'], { input: 'First line.\n\n# Second.\n' }).stdout).prose).toBe(
    'First line.\n\n# Second.',
  );
});

test('a lone sentence is the text, and gets a free name', () => {
  const repo = repository();
  expect([1, 2, 3].map(() => repo.json('ask', 'Why is it slow?').name)).toEqual([
    'why-slow',
    'why-slow-2',
    'why-slow-3',
  ]);
  expect(repo.json('note', 'Only on Tuesdays.')).toEqual({
    commit: repo.git('rev-parse', 'HEAD'),
    text: 'Only on Tuesdays.',
  });
});

test("at a terminal the text comes from git's editor, and survives a refusal", async () => {
  const repo = repository();
  repo.git('config', 'core.editor', `sh -c '{ printf "# Typed. "; cat "$0"; } >"$0.new" && mv "$0.new" "$0"'`);
  const run = async (...args) => {
    const terminal = inTerminal(repo, 'git', ['somatize', ...args], { cols: 200 });
    await terminal.exited;
    return terminal.screen();
  };
  await run('ask', 'q');
  await run('reword', 'q');
  expect(repo.json('show', 'q').prose).toBe('# Typed. # Typed.');
  const saved = /-F (\S+)/.exec(await run('ask', 'q'))[1];
  expect(repo.json('ask', 'other', '-F', saved).prose).toBe('# Typed.');
});

test('colour is for terminals, and long output is neither cut short nor noisy when its reader leaves', async () => {
  const repo = repository();
  const tree = await repo.open();
  await tree.apply({
    lines: Array.from({ length: 4000 }, (_, n) => ({
      verb: 'ask',
      name: `q${n}`,
      message: 'A question of some length, to fill a pipe.',
    })),
  });
  const piped = repo.exec('sh', ['-c', 'git somatize moves | { sleep 0.3; cat; }']).stdout;
  expect(piped.split('\n')).toHaveLength(4001);
  expect(piped).not.toContain('\x1b');
  expect(repo.exec('sh', ['-c', 'git somatize moves | head -1'])).toMatchObject({
    stderr: '',
    stdout: expect.stringMatching(/^q0 .*\n$/),
  });
  for (const [env, coloured] of [
    [{}, true],
    [{ NO_COLOR: '1' }, false],
  ]) {
    const terminal = inTerminal(repo.with(env), 'git', ['somatize', 'moves', 'q1']);
    await terminal.exited;
    expect(terminal.raw.includes('\x1b[34m')).toBe(coloured);
  }
});

test('only the TUI loads Ink', async () => {
  const repo = repository();
  repo.ok('ask', 'q', '-m', 'Why?');
  const spy = `const fs = require('fs'), read = fs.readFileSync;
    fs.readFileSync = (...given) => {
      const content = read(...given);
      if (String(given[0]).endsWith('.cjs') && content.includes('ink-box')) fs.writeFileSync('../loaded', '');
      return content;
    };`;
  const spied = repo.with({ NODE_OPTIONS: `--require ${JSON.stringify(repo.write('../spy.cjs', spy))}` });
  const loaded = () => existsSync(join(repo.cwd, '../loaded'));
  for (const words of [[], ['status'], ['-h']]) spied.ok(...words);
  expect(loaded()).toBe(false);
  await inTerminal(spied, 'git', ['somatize']).until('1 of 1');
  expect(loaded()).toBe(true);
});
