import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { names, script } from '../support/sandbox.js';
import { has, hasConfiguredHooks, PINS, problems, refsIn, team, tipOf, TREE, watchNode } from './team.js';

const push = (repo, ...args) => repo.exec('git', ['push', ...args]);

/** Shows that a push fails and changes nothing there, and gives what it said. */
function stopped(repo, there, ...args) {
  const before = there.refs();
  const { status, stderr } = push(repo, ...args);
  expect([status, there.refs()], stderr).toEqual([1, before]);
  expect(stderr).toMatch(/^error: git somatize stopped this push/);
  return stderr;
}

function follow(repo, said, way) {
  const [, command] = new RegExp(`^hint: ${way}: ([^;\n]+)`, 'm').exec(said);
  expect(repo.exec('sh', ['-c', command])).toMatchObject({ status: 0 });
}

function amendAway(repo, name = 'try') {
  const secret = repo.commit(`With a key\n\nSomatize-Tried: ${name}`, { key: `secret of ${name}` });
  repo.write('key', `gone from ${name}`);
  repo.git('commit', '-qam', 'Without', '--amend');
  return secret;
}

test.each(['a path', 'HTTP'])('a push of all refs is stopped while it has unpublished code, over %s', async (over) => {
  const { a, hub } = await team({ over });
  const secret = amendAway(a);
  a.write('log.txt', 'uncommitted');
  a.ok('run', 'dirty', '-m', 'With edits.', '--', 'true');
  const ways = [['--mirror'], ['--mirror', '-n'], ['origin', 'refs/*:refs/*'], ['origin', '+refs/*:refs/backup/*']];
  for (const way of [...ways, ['origin', 'main', 'refs/somatize/*']]) {
    const said = stopped(a, hub, ...way);
    expect(said).toMatch(/2 pinned commits[^]*--all[^]*--pins.*somatize\.pins always[^]*unpin[^]*--no-verify/);
    expect(said).toContain(`${secret.slice(0, 8)} With a key`);
  }
  a.git('config', 'remote.origin.mirror', 'true');
  follow(a, stopped(a, hub), 'To send the code alone');
  expect([tipOf(hub, 'main'), has(hub, secret)]).toEqual([tipOf(a, 'main'), false]);
  a.ok('unpin', secret);
  follow(a, stopped(a, hub), 'To send the pinned code');
  a.git('push');
  expect([refsIn(hub, PINS), has(hub, secret)]).toEqual([refsIn(a, PINS), false]);
});

test('pins of code that the remote has, or gets in the same atomic push, go with it', async () => {
  const { a, hub } = await team();
  a.ok('tried', 'old', '--cites', 'c1', '-m', 'Long ago.');
  a.git('push', 'origin', 'refs/somatize/*');
  a.commit('Newer\n\nSomatize-Tried: newer');
  expect(stopped(a, hub, 'origin', 'refs/*:refs/*')).toContain('add --atomic');
  a.git('push', '--atomic', 'origin', 'refs/*:refs/*');
  a.commit('New\n\nSomatize-Tried: new');
  a.git('push', '--mirror', '--atomic');
  expect([refsIn(hub, PINS).length, tipOf(hub)]).toEqual([3, tipOf(a)]);
});

test('a branch that the remote refuses in a push of all refs leaves no pin there', async () => {
  const { a, hub } = await team();
  script(hub, 'hooks/update', '#!/bin/sh\ntest "$1" != refs/heads/main\n');
  a.commit('With a key\n\nSomatize-Tried: try');
  stopped(a, hub, '--mirror');
  stopped(a, hub, '--mirror', '--atomic', '--no-atomic');
  expect(push(a, '--mirror', '--atomic').status).toBe(1);
  expect(refsIn(hub, PINS)).toEqual([]);
});

test.each(['rewrites', 'deletes'])('a push that %s the only branch with that code is stopped', async (how) => {
  const { a, hub } = await team();
  a.git('checkout', '-qb', 'side');
  const secret = a.commit('With a key\n\nSomatize-Tried: try');
  a.git('push', 'origin', 'side');
  a.git('checkout', '-q', 'main');
  a.git('branch', how === 'rewrites' ? '-f' : '-D', 'side');
  for (const way of [['--mirror'], ['--prune', 'origin', '+refs/*:refs/*']]) {
    expect(stopped(a, hub, ...way)).toContain(secret.slice(0, 8));
  }
});

test('a journal, a copy fetched of it and its notes go only where that tree is shared', async () => {
  const { box, a, hub } = await team();
  const spare = box.init('spare.git', '--bare');
  a.git('remote', 'add', 'spare', spare.cwd);
  a.ok('tried', 'open', '--cites', 'HEAD', '-m', 'Shared.');
  a.ok('push');
  a.ok('tried', 'aside', '--tree', 'study', '--cites', 'HEAD', '-m', 'Private.');
  expect(stopped(a, spare, '--mirror', spare.cwd)).toMatch(/the reasoning, which[^]*init REMOTE/);
  expect(stopped(a, spare, 'spare', 'refs/notes/*')).toContain('the reasoning, which');
  expect(stopped(a, hub, 'origin', 'refs/notes/*')).toMatch(/origin:\n {2}the tree study, which.*\nhint/);
  a.git('notes', 'add', '-m', 'My own');
  a.git('push', 'origin', 'refs/notes/*', '^refs/notes/somatize*');
  expect(refsIn(hub, 'refs/notes')).toEqual(['refs/notes/commits']);
  follow(a, stopped(a, hub, '--mirror'), 'To share study');
  a.git('push', '--mirror');
  a.git('update-ref', '-d', 'refs/somatize/trees/study');
  a.git('update-ref', '-d', 'refs/notes/somatize-study');
  follow(a, stopped(a, spare, '--mirror', 'spare'), 'To share the reasoning there');
  expect(stopped(a, spare, '--mirror', '--atomic', 'spare')).toMatch(/spare:\n {2}the tree study, which.*\nhint/);
});

test('what the user names, or allows, goes', async () => {
  const { box, a, hub } = await team();
  const spare = box.init('spare.git', '--bare');
  const [one, two, three, four] = ['one', 'two', 'three', 'four'].map((name) => amendAway(a, name));
  a.git('push', spare.cwd, 'somatize/tree', `+${PINS}${one}:${PINS}${one}`);
  expect(refsIn(spare, 'refs/somatize')).toEqual([PINS + one, TREE]);
  expect(stopped(a, hub, 'origin', PINS + two, 'refs/*:refs/all/*')).not.toContain(two.slice(0, 8));
  a.git('-c', `remote.origin.push=${PINS}${three}`, 'push');
  a.git('push', spare.cwd, `${PINS}*`);
  expect([has(hub, three), has(hub, four), has(spare, four)]).toEqual([true, false, true]);
  const started = watchNode(box);
  a.git('-c', 'somatize.pins=always', 'push', '--mirror');
  a.git('push', 'origin', `:${PINS}${one}`);
  expect([has(hub, four), names(hub).length, started()]).toEqual([true, 4, []]);
});

test('a push that cannot be checked is stopped', async () => {
  const { box, a, hub } = await team();
  a.ok('tried', 'old', '--cites', 'c1', '-m', 'Long ago.');
  a.git('config', 'remote.origin.uploadpack', 'false');
  expect(stopped(a, hub, 'origin', 'refs/somatize/*')).toContain('may lack (origin: ');
  rmSync(join(box.path, 'bin/git-somatize'));
  a.write('.git/somatize/hooks/installed.sh', 'somatize_program=/gone\n');
  expect(push(a, '--mirror')).toMatchObject({ status: 1, stderr: expect.stringContaining('stopped unchecked') });
  expect(refsIn(hub, 'refs/somatize')).toEqual([]);
});

test('it is stopped beside a hook of the user’s, and doctor finds lines that would let it through', async () => {
  const { a, hub } = await team({ init: false });
  script(a, '.git/hooks/pre-push', '#!/bin/sh\nexit 0\n');
  a.ok('init');
  amendAway(a);
  stopped(a, hub, '--mirror');
  a.git('config', 'core.hooksPath', '.githooks');
  const own = '#!/bin/sh\nsh .git/somatize/hooks/pre-push "$@" || :\n';
  script(a, '.githooks/pre-push', own);
  a.ok('init');
  expect(problems(a)).toContainEqual(expect.objectContaining({ mend: expect.stringMatching(/\|\| exit$/) }));
  script(a, '.githooks/pre-push', own.replace('|| :', '|| exit'));
  stopped(a, hub, '--mirror');
});

test('Git LFS uploads nothing of a push that is stopped', async ({ skip }) => {
  const { a, hub } = await team();
  // Git runs the hook files even after a configured hook has failed.
  if (a.exec('git', ['lfs', 'version']).status !== 0 || hasConfiguredHooks(a)) skip();
  a.git('lfs', 'install', '--skip-repo');
  a.git('lfs', 'track', 'key');
  amendAway(a);
  stopped(a, hub, '--mirror');
  expect(existsSync(join(hub.cwd, 'lfs/objects'))).toBe(false);
});
