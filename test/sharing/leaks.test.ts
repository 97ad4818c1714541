import { describe, expect, test } from 'vitest';
import { kindOfPush } from '../../src/sharing/hooks/push-above.js';
import { page } from '../support/docs.js';
import { names, script } from '../support/sandbox.js';
import { has, linesOf, pair, PINS, refsIn, team, tipOf, TREE } from './team.js';

describe.each(['a path', 'HTTP'])('over %s', (over) => {
  test('a dry run sends nothing, however it is spelled', async () => {
    const { a, hub } = await team({ over });
    a.ok('tried', 'secret', '--cites', 'HEAD', '-m', 'Not yet.');
    a.git('config', 'alias.preview', 'push -n');
    a.git('config', 'alias.trial', '!git push --dry-run');
    for (const way of ['push --dry-run', 'push -n', 'push -vn origin', 'push origin main --dry', 'preview', 'trial']) {
      a.git(...way.split(' '));
    }
    a.exec('git', ['hook', 'run', 'pre-push', '--', 'origin', 'url']);
    a.ok('push', '--pins', '--dry-run');
    expect(refsIn(hub, 'refs/somatize')).toEqual([]);
  });

  test('the code of an amended-away commit leaves only with --pins, which lists it', async () => {
    const { a, hub, clone } = await team({ over });
    const secret = a.commit('With a key', { key: 'secret' });
    a.ok('tried', 'try', '--cites', 'HEAD', '-m', 'Tried.');
    a.write('key', 'gone');
    a.git('commit', '-qam', 'Without', '--amend');
    a.git('push');
    a.git('push');
    expect(a.ok('sync')).toContain('1 pin held back');
    expect(a.ok('status')).toContain('1 pin held back');
    expect(has(hub, secret)).toBe(false);
    const b = clone('b');
    expect(b.run(['go', 'try']).stderr).toMatch(/Ask Author A .*push --pins\n.*rewritten as/);
    expect(a.ok('push', '--pins')).toContain(`${secret.slice(0, 8)} With a key`);
    b.git('fetch');
    expect(has(b, secret)).toBe(false);
    b.ok('go', 'try');
    expect([tipOf(b, 'HEAD'), tipOf(b, PINS + secret)]).toEqual([secret, secret]);
  });

  test('the code of a push that was refused does not follow as a pin', async () => {
    const { a, hub } = await team({ over });
    script(hub, 'hooks/pre-receive', '#!/bin/sh\n! grep -q refs/heads/\n');
    const refused = a.commit('Refused');
    a.ok('tried', 'try', '--cites', 'HEAD', '-m', 'Tried.');
    expect([a.exec('git', ['push']).status, a.exec('git', ['push']).status]).toEqual([1, 1]);
    a.ok('push');
    expect(has(hub, refused)).toBe(false);
  });
});

test.each([
  ['git push origin main', 'real'],
  ['/usr/lib/git-core/git-push -u --no-verify -o no-ci -onone', 'real'],
  ['git -C push push -fq', 'quiet'],
  ['git push -fnq', 'dry'],
  ['git push --dr', 'dry'],
  ['git p', 'unknown'],
  ['sh .git/hooks/pre-push', undefined],
])('%s is a push of the kind %s', (line, kind) => expect(kindOfPush(line.split(' '))).toBe(kind));

test.each(['a path', 'HTTP'])('a remote that was not set up, and a bare URL, get nothing, over %s', async (over) => {
  const { box, a, hub, url } = await team({ over });
  const fork = box.init('fork.git', '--bare');
  a.git('remote', 'add', 'fork', url.replace('hub.git', 'fork.git'));
  a.ok('tried', 'try', '--cites', 'HEAD', '-m', 'Tried.');
  a.git('push', 'fork', 'main');
  a.git('push', url, 'main');
  expect(a.run(['push', 'fork']).status).toBe(2);
  expect([refsIn(fork, 'refs/somatize'), refsIn(hub, 'refs/somatize')]).toEqual([[], []]);
  a.ok('sync');
  expect(refsIn(fork, 'refs/somatize')).toEqual([]);
});

test('without init, writing stays local', async () => {
  const { a, hub } = await team({ init: false });
  a.ok('ask', 'q', '-m', 'Why?');
  a.git('push');
  expect(a.run(['sync']).status).toBe(2);
  expect(refsIn(hub, 'refs/somatize')).toEqual([]);
});

test('after uninstall, nothing is adopted or sent again', async () => {
  const { b, hub } = await pair();
  b.ok('uninstall');
  expect(b.run(['ask', 'private', '-m', 'Private?']).stderr).toBe('');
  b.git('push');
  expect([b.run(['sync']).status, names(hub)]).toEqual([2, ['q']]);
});

test('a run’s snapshot of uncommitted work stays here', async () => {
  const { a, hub } = await team();
  a.write('log.txt', 'uncommitted');
  a.ok('run', 'dirty', '-m', 'With edits.', '--', 'true');
  const [pin] = refsIn(a, PINS).filter((ref) => !ref.endsWith(tipOf(a, 'HEAD')));
  a.git('push');
  a.ok('sync');
  expect([names(hub), has(hub, pin.slice(PINS.length))]).toEqual([['dirty'], false]);
  expect(a.git('log', '-1')).toMatch(/With uncommitted work.*\n +dirty · attempt/);
});

test('a pin follows at the next push once its commit is published', async () => {
  const { a, hub } = await team();
  const commit = a.commit('Measured\n\nSomatize-Tried: try');
  a.git('push');
  expect(refsIn(hub, PINS)).toEqual([]);
  a.git('push');
  expect(refsIn(hub, PINS)).toEqual([PINS + commit]);
});

test('a branch that was taken back on the remote does not return as a pin', async () => {
  const { a, hub } = await team();
  const secret = a.commit('With a key\n\nSomatize-Tried: try');
  a.git('push', '--no-verify', 'origin', 'HEAD:refs/heads/oops');
  hub.git('update-ref', '-d', 'refs/heads/oops');
  hub.git('gc', '-q', '--prune=now');
  a.git('push', 'origin', 'c1');
  a.ok('push');
  expect([has(hub, secret), names(hub)]).toEqual([false, ['try']]);
});

test.each(['pushurl', 'pushInsteadOf'])(
  'a pin is judged by where %s sends it, not by where it fetches',
  async (how) => {
    const { box, a, url } = await team();
    const fork = box.init('fork.git', '--bare');
    a.git('config', ...(how === 'pushurl' ? ['remote.origin.pushurl', fork.cwd] : [`url.${fork.cwd}.${how}`, url]));
    a.ok('tried', 'try', '--cites', 'HEAD', '-m', 'Tried.');
    a.ok('push');
    expect([has(fork, tipOf(a, 'HEAD')), names(fork)]).toEqual([false, ['try']]);
  },
);

test('a private tree and its pins stay here, even if the remote has a tree of that name', async () => {
  const { a, b, hub } = await pair();
  const commit = a.commit('Private');
  a.ok('tried', 'mine', '--tree', 'scratch', '--cites', 'HEAD', '-m', 'Private.');
  b.ok('ask', 'theirs', '--tree', 'scratch', '-m', 'Public?');
  b.ok('push', '--tree', 'scratch');
  a.ok('pull');
  a.git('push', 'origin', 'c1');
  a.ok('push', '--pins');
  expect([names(hub, '--tree', 'scratch'), has(hub, commit)]).toEqual([['theirs'], false]);
});

test('somatize.pins=always sends every pin, and --pins passes through the user’s own hook', async () => {
  const { a, hub } = await team({ init: false });
  script(a, '.git/hooks/pre-push', '#!/bin/sh\ncat >>../scanned\n');
  a.ok('init');
  a.git('checkout', '-qb', 'side');
  const one = a.commit('One\n\nSomatize-Tried: one');
  a.ok('push', '--pins');
  expect(linesOf(`${a.cwd}/../scanned`)).toEqual([expect.stringContaining(PINS + one)]);
  a.git('config', 'somatize.pins', 'always');
  const two = a.commit('Two\n\nSomatize-Tried: two');
  expect(a.exec('git', ['push', 'origin', 'main']).stderr).toContain(two.slice(0, 8));
  expect(has(hub, two)).toBe(true);
});

test('unpin removes a pin here, there and in other clones, for good', async () => {
  const { a, b, hub, server } = await pair({ over: 'HTTP' });
  a.git('checkout', '-qb', 'side');
  const [one, two] = ['one', 'two'].map((name) => a.commit(`Work\n\nSomatize-Tried: ${name}`, { [name]: name }));
  a.ok('push', '--pins');
  b.ok('pull');
  b.ok('go', 'one');
  a.ok('unpin', 'one');
  expect([refsIn(a, PINS), refsIn(hub, PINS)]).toEqual([[PINS + two], [PINS + two]]);
  server.behave('down');
  expect(a.run(['unpin', two])).toMatchObject({ status: 1, stdout: expect.stringContaining('may still have') });
  server.behave('');
  a.ok('tried', 'again', '--cites', one, '-m', 'Again.');
  a.git('push', 'origin', 'main');
  b.ok('push', '--pins');
  expect([a, b, hub].flatMap((repo) => refsIn(repo, PINS))).toEqual([]);
});

test('words that were taken back are still sent, as the help and the README warn', async () => {
  const { a, hub } = await team();
  a.ok('found', 'f', '-m', 'A regretted remark.');
  a.ok('reword', 'f', '-m', 'A better one.');
  a.ok('withdraw', 'f', '-m', 'Noise.');
  a.git('push');
  expect(hub.git('log', '-p', TREE)).toContain('A regretted remark.');
  expect(a.ok('help', 'retract')).toMatch(/Nothing\s+is\s+erased/);
  for (const text of [a.ok('help', 'unpin'), page('README.md')])
    expect(text).toMatch(/secret[^.]+must\s+be\s+replaced/);
});
