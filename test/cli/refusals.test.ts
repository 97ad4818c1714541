import { afterAll, beforeAll, expect, test } from 'vitest';
import { sandbox, Sandbox } from '../support/sandbox.js';

let box, repo, before;

beforeAll(() => {
  box = new Sandbox();
  repo = box.init().history(2);
  repo.ok('ask', 'why-recall', '-m', 'Why?');
  repo.ok('suppose', 'strict', '--under', 'why-recall', '-m', 'Too strict.');
  repo.ok('tried', 'loose', '--under', 'strict', '-m', 'Loosened.');
  repo.ok('found', 'better', '--under', 'loose', '-m', 'Better.');
  repo.ok('decide', 'abandon', 'drop', '--about', 'loose', '-m', 'No.');
  repo.write('huge.txt', 'x'.repeat(64 * 1024 + 1));
  repo.write('wide.txt', 'é'.repeat(33 * 1024));
  repo.write('latin1.txt', Buffer.from('caf\xe9', 'latin1'));
  repo.exec('dd', ['if=/dev/null', 'of=sparse.bin', 'bs=1048576', 'seek=300']);
  before = repo.refs();
});
afterAll(() => box.remove());

const text = ['-m', 'Text.'];

test.each([
  [['suppose', 'h', '--under', 'why-recal', ...text], 'no move named why-recal', 'Did you mean why-recall?'],
  [['ask', 'Why-Recall', ...text], 'is taken by a question', 'another name'],
  [['rename', 'strict', 'LOOSE'], 'is taken by an attempt', 'another name'],
  [['ask', 'a/b', ...text], 'it holds "/"', '1 to 80 letters'],
  [['ask', 'x.lock', ...text], 'branch name', '1 to 80 letters'],
  [['ask', 'two words', ...text], 'it holds " "', 'Give the text with -m'],
  [['hang', 'why-recall', '--under', 'better'], 'cycle', 'retract'],
  [['hang', 'strict', '--under', 'strict'], 'cycle', 'another parent'],
  [['hang', 'loose', '--under', 'drop'], 'cycle', 'another parent'],
  [['reword', 'drop', '--about', 'drop'], 'cycle', 'another parent'],
  [['hang', 'strict', '--under', 'why-recall', '--under', 'loose'], 'cycle', 'retract'],
  [['says', 'better', 'answers', 'strict'], 'strict is a hypothesis', 'from a finding to a question'],
  [['found', 'f', '--validates', 'why-recall', ...text], 'why-recall is a question', 'to a hypothesis'],
  [['found', 'f', '--partly', ...text], 'there is none', '--validates'],
  [['combines', 'loose', 'loose'], 'to itself', 'another move'],
  [['says', 'better', 'validate', 'strict'], 'is not one of', 'Did you mean validates?'],
  [['retract', 'better', 'refutes', 'strict'], 'there is no edge', 'show better'],
  [['reword', 'strict', '--course', 'abandon'], 'has no course', 'Only a decision'],
  [['cite', 'why-recall'], 'cites no commit', 'an attempt or a finding'],
  [['withdraw', 'strict', ...text], 'only a finding, an attempt or a trial', 'decide abandon'],
  [['restore', 'better'], 'is not withdrawn', 'verdict sound'],
  [['decide', 'abandon', 'd', '--under', 'loose', ...text], 'needs --about', '-h'],
  [['decide', 'invalid', 'd', '--about', 'loose', ...text], 'is not one of', 'verdict'],
  [['verdict', 'dead-end'], 'is not one of', 'decide'],
  [['verdict', 'invalid', 'loose'], 'cites no commit', 'cite loose'],
  [['tried', 't', '--cites', 'nowhere', ...text], 'nowhere is not a revision', 'git log'],
  [['tried', 't', '--cites', 'HEAD:log.txt', ...text], 'not a revision that names a commit', 'git log'],
  [['tried', 't', '--cites', '--all', ...text], '--all is not a revision', 'git log'],
  [['tried', 't', '--cites', '@{upstream}', ...text], 'is not a revision', 'git log'],
  [['tried', 't', '--cites', 'c1..c2', ...text], 'is not a revision', 'git log'],
  [['tried', 't', '--ran', 'f'.repeat(64), ...text], 'nothing is kept', 'keep FILE'],
  [['found', 'f', '--in', 'abcdef', ...text], 'there is no trial', 'trials'],
  [['ask', 'q', '-m', ' \n '], 'the text is empty', '-m TEXT'],
  [['ask', 'q'], 'the text is empty', '-m TEXT'],
  [['ask', 'q', '-F', 'huge.txt'], '64 KiB', 'keep'],
  [['ask', 'q', '-F', 'wide.txt'], '64 KiB', 'keep'],
  [['ask', 'q', '-F', '/dev/zero'], '64 KiB', 'keep'],
  [['ask', 'q', '-F', 'latin1.txt'], 'not UTF-8', 'Save it as UTF-8'],
  [['ask', 'q', '-F', 'absent.txt'], 'absent.txt cannot be read', 'Check the path'],
  [['ask', 'q', '-F', 'huge.txt', ...text], 'both give the text', 'one of them'],
  [['ask', 'q', '-m', `Use ghp_${'a1B2'.repeat(9)} to log in.`], 'credential', 'Take it out'],
  [['keep', 'sparse.bin'], '16 MiB', 'summary'],
  [['apply', 'sparse.bin'], '256 MiB', 'Split'],
  [['ask', 'q', '--undr', 'strict', ...text], 'no option --undr', 'Did you mean --under?'],
  [['run', 'a', 'node', '-e', '0'], 'no option -e', 'Put the command after --'],
  [['ask', 'q', '-m'], '-m needs a value', '-h'],
  [['ask', 'what', 'is', 'this'], 'does not expect "is"', 'needs quotes'],
  [['go', 'loose', '--branch', 'a', '--branch', 'b'], 'given twice', '-h'],
  [['search', 'x', '--limit', 'many'], 'must be a number', '-h'],
  [['moves', 'nowhere'], 'no move named', 'moves'],
  [['moves', '--at', 'lunchtime'], 'neither a date', '2026-03-31'],
  [['why', 'absent.py'], 'absent.py', 'git tracks'],
  [['supose', 'h'], 'no command supose', 'Did you mean suppose?'],
  [['help', '__describe'], 'no command', '-h'],
  [['constructor'], 'no command', '-h'],
])('%j is refused with its cause and the way out', (args, cause, wayOut) => {
  const { status, stdout, stderr } = repo.run(args, { input: '' });
  const [error, ...hints] = stderr.trimEnd().split('\n');
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(error).toContain(cause);
  expect(hints.join('\n')).toContain(wayOut);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(repo.refs()).toBe(before);
});

test('with --json, the refusal is also data', () => {
  const { status, stdout } = repo.run(['hang', 'strict', '--under', 'strict', '--json']);
  expect([status, JSON.parse(stdout).error.code]).toEqual([2, 'cycle']);
});

test('with no git identity nothing is written, unless --as gives an author', () => {
  const anonymous = sandbox().init();
  anonymous.git('config', '--global', '--remove-section', 'user');
  anonymous.git('config', 'user.useConfigOnly', 'true');
  expect(anonymous.run(['ask', 'q', ...text])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/no identity[^]*user\.name/),
  });
  expect(anonymous.refs()).toBe('');
  anonymous.ok('ask', 'q', ...text, '--as', 'agent');
  anonymous.git('fsck', '--strict');
});

test('outside a repository, a command says so and the bare one gives help', () => {
  const outside = sandbox().at();
  expect(outside.run(['moves'])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/not a git repository[^]*git init/),
  });
  expect(outside.ok()).toContain('Write the reasoning');
});

test('an ambiguous revision lists the commits that it could mean', () => {
  const many = sandbox().init().history(1500);
  const commits = many.git('rev-list', 'HEAD').split('\n').sort();
  const at = commits.findIndex((commit, index) => commits[index + 1].startsWith(commit.slice(0, 4)));
  const { status, stderr } = many.run(['tried', 't', '--cites', commits[at].slice(0, 4), ...text]);
  expect(status).toBe(2);
  for (const commit of commits.slice(at, at + 2)) expect(stderr).toContain(commit.slice(0, 10));
});
