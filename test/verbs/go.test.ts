import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { forge } from '../support/forge.js';
import { repository } from '../support/sandbox.js';

/** An attempt at a commit that no branch holds any more. */
function visited() {
  const repo = repository(1);
  repo.git('switch', '-q', '-c', 'side');
  const commit = repo.commit('Try it', { 'conf/train.yaml': 'weight: 0.1\n', 'log.txt': 'side\n' });
  const digest = repo.run(['keep'], { input: 'touch ran; train --weight 0.1\n' }).stdout.trim();
  repo.ok('tried', 'decorr-0.1', '--cites', 'HEAD', '--ran', digest, '-m', 'A little.');
  repo.git('switch', '-q', 'main');
  repo.git('branch', '-q', '-D', 'side');
  return { repo, commit };
}

const place = (repo) => [repo.git('symbolic-ref', '--short', 'HEAD'), repo.git('status', '--porcelain')];
const refusal = (words) => ({ status: 2, stderr: expect.stringContaining(words) });

test('it lands on the cited commit after gc, on a branch of its own, with both halves and nothing run', () => {
  const { repo, commit } = visited();
  repo.git('reflog', 'expire', '--expire=now', '--all');
  repo.git('gc', '-q', '--prune=now');
  const output = repo.ok('go', 'decorr-0.1');
  expect(output).toContain('train --weight 0.1');
  expect(readFileSync(/saved as (.+)/.exec(output)[1], 'utf8')).toBe('touch ran; train --weight 0.1\n');
  expect([repo.git('rev-parse', 'HEAD'), ...place(repo)]).toEqual([commit, 'decorr-0.1', '']);
  expect(repo.ok('here')).toContain('decorr-0.1 · attempt');
  expect(repo.ok('here', 'main')).toContain('no move cites this commit');
});

test('it never takes a branch that exists', () => {
  const { repo } = visited();
  repo.git('branch', 'decorr-0.1');
  expect(repo.run(['go', 'decorr-0.1'])).toMatchObject(refusal('--branch'));
  expect(repo.run(['go', 'decorr-0.1', '--branch', '--force'])).toMatchObject(refusal("cannot be a branch's name"));
  expect(repo.json('go', 'decorr-0.1', '--branch', 'again').branch).toBe('again');
  expect(repo.git('rev-parse', 'refs/heads/decorr-0.1')).toBe(repo.git('rev-parse', 'main'));
});

test('unstaged or staged work is a refusal', () => {
  const { repo } = visited();
  repo.write('log.txt', 'unsaved\n');
  expect(repo.run(['go', 'decorr-0.1'])).toMatchObject(refusal('uncommitted changes to log.txt'));
  repo.git('add', 'log.txt');
  expect(repo.run(['go', 'decorr-0.1'])).toMatchObject(refusal('uncommitted changes to log.txt'));
  expect(place(repo)).toEqual(['main', 'M  log.txt']);
});

test('an untracked file stops it only if it differs from the commit, even when it is ignored', () => {
  const { repo } = visited();
  repo.write('notes.txt', 'mine\n');
  repo.write('.git/info/exclude', 'conf/\n');
  const path = repo.write('conf/train.yaml', 'weight: 9\n');
  expect(repo.run(['go', 'decorr-0.1'])).toMatchObject(refusal('conf/train.yaml'));
  expect([readFileSync(path, 'utf8'), ...place(repo)]).toEqual(['weight: 9\n', 'main', '?? notes.txt']);
  repo.write('conf/train.yaml', 'weight: 0.1\n');
  repo.in('conf').ok('go', 'decorr-0.1');
  expect(place(repo)).toEqual(['decorr-0.1', '?? notes.txt']);
  expect(readFileSync(join(repo.cwd, 'log.txt'), 'utf8')).toBe('side\n');
  repo.git('fsck');
});

test('a move that cites no commit is not guessed at, and a commit that is not here says whom to ask', () => {
  const { repo } = visited();
  repo.ok('found', 'seen', '--under', 'decorr-0.1', '-m', 'It helps.');
  expect(repo.run(['go', 'seen'])).toMatchObject(refusal('seen cites no commit'));
  forge(repo, [
    { kind: 'move', payload: { kind: 'attempt', name: 'theirs', cites: [{ what: 'commit', id: 'e'.repeat(40) }] } },
  ]);
  expect(repo.run(['go', 'theirs'])).toMatchObject(refusal('Stranger'));
  expect(repo.sandbox.clone(repo, 'bare.git', '--mirror').run(['go', 'decorr-0.1'])).toMatchObject(
    refusal('no working tree'),
  );
});

test('it warns of an abandoned line and an invalid commit, and goes all the same', () => {
  const { repo } = visited();
  repo.ok('decide', 'abandon', 'drop', '--about', 'decorr-0.1', '-m', 'It hurt recall.');
  repo.ok('verdict', 'invalid', 'decorr-0.1', '-m', 'The split leaked.');
  const { status, stderr } = repo.run(['go', 'decorr-0.1']);
  expect(status).toBe(0);
  expect(stderr).toMatch(/abandoned by drop: It hurt recall\.\n.*is invalid: The split leaked\./);
});

test('a branch that git could not make beside another is refused before any file changes', () => {
  const { repo } = visited();
  repo.git('branch', 'decorr-0.1/old');
  expect(repo.run(['go', 'decorr-0.1'])).toMatchObject(refusal('the branch decorr-0.1/old already exists'));
  expect(repo.run(['go', 'decorr-0.1', '-b', 'main/again'])).toMatchObject(refusal('the branch main already exists'));
  expect(place(repo)).toEqual(['main', '']);
  expect(repo.json('go', 'decorr-0.1', '-b', 'decorr-0.1/older').branch).toBe('decorr-0.1/older');
});

test('an unfinished merge is not dropped, even if it changes no file', () => {
  const { repo } = visited();
  const other = repo.git('commit-tree', '-p', 'HEAD', '-m', 'Nothing', 'HEAD^{tree}');
  repo.git('merge', '-q', '--no-commit', '--no-ff', other);
  expect(repo.run(['go', 'decorr-0.1'])).toMatchObject(refusal('while merging'));
  expect([repo.git('rev-parse', 'MERGE_HEAD'), ...place(repo)]).toEqual([other, 'main', '']);
});
