import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { VERB_NAMES } from '../../src/verbs/registry.js';
import { sandbox } from '../support/sandbox.js';
import { inTerminal } from '../support/terminal.js';
import { investigation, STORY } from '../tui/support.js';

const offers = (repo, ...words) =>
  repo
    .ok('__complete', ...words)
    .split('\n')
    .flatMap((line) => line.split('\t')[0] || []);

test('it offers commands, flags, choices, moves, revisions, trees and files, each in its place', async () => {
  const { repo } = await investigation();
  repo.ok('ask', 'elsewhere', '-m', 'And here?', '--tree', 'side');
  expect(offers(repo, '')).toEqual([...VERB_NAMES, 'mcp', 'completion', 'help']);
  const expected = [
    ['supp', ['suppose']],
    ['help supp', ['suppose']],
    ['completion ', ['bash', 'zsh', 'fish']],
    ['decide --ba', ['--based-on']],
    ['decide ', ['pursue', 'abandon', 'superseded']],
    ['show why', ['why-slow', 'why-recall']],
    ['says --partly short-lost ans', ['answers']],
    ['says short-lost --about both answers why-r', ['why-recall']],
    ['found --validates ', ['ngrams', 'too-strict']],
    ['ask --under=too', ['--under=too-strict']],
    ['ask -m why', []],
    ['ask why', []],
    ['tried --cites c', ['c1', 'c2', 'c3']],
    ['moves --tree ', ['side']],
    ['--tree side go ', ['elsewhere']],
    ['ask -F ', [':files']],
    ['run -- python ', [':files']],
    ['nonsense ', []],
  ];
  expect(expected.map(([line]) => [line, offers(repo, ...line.split(' '))])).toEqual(expected);
  expect(sandbox().at().run(['__complete', 'go', ''])).toEqual({ status: 0, stdout: '', stderr: '' });
});

test('a list that is cut short still starts alike only as far as all the names do', async () => {
  const names = ['run-a', ...Array.from({ length: 500 }, (_, n) => `run-b${n}`)];
  const { repo } = await investigation(names.map((name) => ({ verb: 'ask', name, message: 'Why?' })));
  const offered = offers(repo, 'go', 'r');
  expect(offered.length).toBeLessThan(210);
  expect(offered).toContain('run-a');
});

test('a shell that it has no script for is refused', () => {
  const { status, stderr } = sandbox().at().run(['completion', 'tcsh']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('bash, zsh, fish')]);
});

const GIT_FOR_BASH = '/usr/share/bash-completion/completions/git';
const has = (shell) => spawnSync(shell, ['-c', 'true']).status === 0;

/** Each shell, set up as the help says, and with a prompt that can be waited for. */
const SHELLS = {
  bash(repo, home) {
    const rc = home.write('rc', `source ${GIT_FOR_BASH}\nsource <(git somatize completion bash)\nPS1='ready> '\n`);
    return ['--noprofile', '--rcfile', rc];
  },
  zsh(repo, home) {
    home.write('.zfunc/_git-somatize', repo.ok('completion', 'zsh'));
    home.write('.zshrc', `fpath=(~/.zfunc $fpath)\nautoload -Uz compinit\ncompinit -u\nbindkey -e\nPS1='ready> '\n`);
    return ['-d'];
  },
  fish(repo, home) {
    home.write('.config/fish/conf.d/git-somatize.fish', repo.ok('completion', 'fish'));
    // Or fish would start making completions from every manual page.
    home.write('.local/share/fish/generated_completions/none', '');
    return ['-C', 'function fish_prompt; echo -n "ready> "; end; set fish_autosuggestion_enabled 0'];
  },
};

for (const [shell, setUp] of Object.entries(SHELLS)) {
  test.skipIf(!has(shell) || (shell === 'bash' && !existsSync(GIT_FOR_BASH)))(`Tab completes in ${shell}`, async () => {
    const hostile = { verb: 'ask', name: 'été', message: '$(touch owned) `touch owned` a:b \x1b]0;owned\x07' };
    const { repo } = await investigation([...STORY, hostile]);
    repo.write('notes file.md', '');
    repo.git('branch', 'evil$(touch${IFS}owned)');
    const terminal = inTerminal(repo, shell, setUp(repo, repo.sandbox.at('home')), { cols: 120 });
    await terminal.until('ready>');
    const completed = [
      ['git somatize supp', 'git somatize suppose '],
      ['git-somatize go too-', 'git-somatize go too-strict '],
      ['git somatize go too-', 'git somatize go too-strict '],
      ['git --no-pager somatize show é', 'git --no-pager somatize show été '],
      ['git somatize decide ab', 'git somatize decide abandon '],
      ['git somatize found -m "Two words" --val', 'git somatize found -m "Two words" --validates '],
      ['git somatize ask --under=why-s', 'git somatize ask --under=why-slow '],
      ['git somatize ask --under=both --under why-r', 'git somatize ask --under=both --under why-recall '],
      ['git somatize keep not', 'git somatize keep notes\\ file.md '],
      ['git somatize tried --cites evi', 'git somatize tried --cites evil\\$\\(touch\\$\\{IFS\\}owned\\) '],
    ];
    for (const [typed, line] of completed) {
      terminal.type(`${typed}\tX`);
      await terminal.until(`ready> ${line}X`);
      terminal.type('\x15');
      await terminal.until((screen) => !screen.includes(`${line}X`));
    }
    expect(existsSync(`${repo.cwd}/owned`)).toBe(false);
    expect(terminal.raw).not.toContain('\x1b]0;owned');
  });
}
